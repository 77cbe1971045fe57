package dev.plumbline.analysis;

import dev.plumbline.estimation.Motion;
import dev.plumbline.estimation.Status;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.geometry.mutable.FrameView;
import dev.plumbline.imu.units.UnbrokenClock;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.output.AttitudeSink;
import dev.plumbline.support.Words;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The few numbers that sum up a replay: its date and length, the share of each status, and its extremes. */
public final class Figures implements AttitudeSink {
    static final List<Status> BEST_FIRST = List.of(Status.OK, Status.DEGRADED, Status.ALIGNING, Status.INVALID);

    /** The least and the most of one quantity, and when they were. NaN until there is a value. */
    static final class Range {
        double least = Double.NaN;
        double most = Double.NaN;
        private double leastAt;
        private double mostAt;

        private void add(double seconds, double value) {
            if (value < least || Double.isNaN(least)) {
                least = value;
                leastAt = seconds;
            }
            if (value > most || Double.isNaN(most)) {
                most = value;
                mostAt = seconds;
            }
        }

        private void describe(Map<String, String> facts, String name, int decimals, Unit unit) {
            describe(facts, name, "%." + decimals + "f " + unit.name(), unit.factor(), "");
        }

        private void describe(Map<String, String> facts, String name, String form, double unit, String remark) {
            if (!Double.isNaN(least)) {
                String end = form + " at %.1f s";
                facts.put(
                        name,
                        Words.format("from " + end + " to " + end, least / unit, leastAt, most / unit, mostAt)
                                + remark);
            }
        }
    }

    final Range bank = new Range();
    final Range pitch = new Range();
    final Range load = new Range();
    final Range groundSpeed = new Range();
    final Range airspeed = new Range();
    final Range altitude = new Range();
    private final Range pressureAltitude = new Range();

    private final FrameView view = FrameView.aviation();
    private final UnbrokenClock clock = new UnbrokenClock();
    private final long[] statusCounts = new long[Status.values().length];
    private final long[] motionCounts = new long[Motion.values().length];
    private long samples;
    private double firstTime = Double.NaN;
    private double seconds;
    private double startUnix = Double.NaN;

    @Override
    public void accept(Estimate e) {
        double time = clock.follow(e.time);
        firstTime = samples++ == 0 ? time : firstTime;
        seconds = time - firstTime;
        statusCounts[e.status().ordinal()]++;
        motionCounts[e.motion.ordinal()]++;
        double unix = UnbrokenClock.isUnix(e.utc()) ? e.utc() : e.time;
        if (Double.isNaN(startUnix) && UnbrokenClock.isUnix(unix)) {
            startUnix = unix - seconds;
        }
        groundSpeed.add(seconds, e.instruments.fix.groundSpeed());
        airspeed.add(seconds, e.instruments.airspeed);
        altitude.add(seconds, e.instruments.fix.altitude());
        pressureAltitude.add(seconds, e.instruments.pressureAltitude);
        if (e.status().isUsable()) {
            view.show(e.nedFromBody);
            pitch.add(seconds, view.pitchDegrees);
            bank.add(seconds, Math.abs(view.pitchDegrees) < Comparison.STEEPEST_PITCH ? view.rollDegrees : Double.NaN);
            load.add(seconds, e.loadFactor());
        }
    }

    long samples() {
        return samples;
    }

    /** From the first estimate to the last so far. */
    double seconds() {
        return seconds;
    }

    double firstTime() {
        return firstTime;
    }

    /** By the receiver's clock, or by the log's if that is Unix time. */
    Optional<Instant> start() {
        return Double.isNaN(startUnix) ? Optional.empty() : Optional.of(Instant.ofEpochSecond(Math.round(startUnix)));
    }

    double percent(Motion kind) {
        return 100.0 * motionCounts[kind.ordinal()] / samples;
    }

    double percent(Status status) {
        return 100.0 * statusCounts[status.ordinal()] / samples;
    }

    /** Whether the horizon was sound, in a sentence. Aligning is no fault. */
    String verdict() {
        double aligned = 100 - percent(Status.ALIGNING);
        double invalid = 100 * percent(Status.INVALID) / aligned;
        double degraded = 100 * percent(Status.DEGRADED) / aligned;
        return aligned == 0
                ? "There was never a horizon: the log ends while it is still aligning."
                : invalid + degraded == 0
                        ? "The horizon was sound throughout."
                        : Words.format(
                                "The horizon was sound for %.1f %% of the time, uncertain for %.1f %%, and withheld for %.1f %%; the findings say why.",
                                Math.floor(10 * (100 - invalid - degraded)) / 10, degraded, invalid);
    }

    String statuses() {
        return BEST_FIRST.stream()
                .map(status -> Words.format("%s %.1f %%", status.word(), percent(status)))
                .collect(Collectors.joining(", "));
    }

    /** What the motion seemed to be for longest; {@link Motion#AUTO} if it never showed. */
    Motion seemed() {
        return Stream.of(Motion.values())
                .filter(kind -> kind != Motion.AUTO && motionCounts[kind.ordinal()] > 0)
                .max(Comparator.comparingLong(kind -> motionCounts[kind.ordinal()]))
                .orElse(Motion.AUTO);
    }

    /** Names and values, in plain words, of the quantities that the log has. */
    Map<String, String> extremes(ReportUnits units) {
        Map<String, String> facts = new LinkedHashMap<>();
        bank.describe(facts, "Bank", "%.1f°", 1, " (right is positive)");
        pitch.describe(facts, "Pitch", "%.1f°", 1, " (nose up is positive)");
        load.describe(facts, "Load", "%.2f g", 1, "");
        groundSpeed.describe(facts, "Ground speed", 1, units.speed);
        airspeed.describe(facts, "Airspeed", 1, units.speed);
        altitude.describe(facts, "Altitude", 0, units.height);
        pressureAltitude.describe(facts, "Pressure altitude", 0, units.height);
        return facts;
    }
}

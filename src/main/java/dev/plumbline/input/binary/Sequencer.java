package dev.plumbline.input.binary;

import dev.plumbline.input.DecoderOutput;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.support.Notices;
import dev.plumbline.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes readings in the order of the file, and gives out one IMU's samples with each event before its sample.
 *
 * <p>Samples are held back for a while. At the start, that shows which devices the log has, without a second pass that a
 * pipe would not allow. Afterwards it lets topics that were written late catch up.
 */
public final class Sequencer {
    private static final double HELD_SECONDS = 30;
    private static final int MOST_SERIES = 48;

    /** A few samples with odd times at the start must not hurry the choice. */
    private static final int SAMPLES_TO_CHOOSE = 64;

    /** An event this much older than its sample no longer tells of the present. */
    private static final double STALE_SECONDS = 1;

    /** Two topics whose delays to the logger differ by more are stamped by different clocks. */
    private static final double SAME_CLOCK_SECONDS = 2;

    private final ReadingOptions options;
    private final Notices notices;
    private final Supplier<LogFacts> facts;
    private final Function<ReadingPlan, DecoderOutput> begin;
    private final List<Series> begun = new ArrayList<>();
    private final List<Series> companions = new ArrayList<>();
    private @Nullable Series imu;
    private @Nullable Delivery delivery;
    private boolean hasCandidate;
    private boolean saidCrowded;
    private double firstTime = Double.NaN;
    private double lastTime = Double.NaN;

    /** The time of the newest event that was lost for lying too far from its sample in the file. */
    private double lostUntil = Double.NEGATIVE_INFINITY;

    /** {@code begin} is called once, before the first sample, and says where the samples go. */
    public Sequencer(
            ReadingOptions options,
            Notices notices,
            Supplier<LogFacts> facts,
            Function<ReadingPlan, DecoderOutput> begin) {
        this.options = options;
        this.notices = notices;
        this.facts = facts;
        this.begin = begin;
    }

    /** The reading is copied. */
    public void add(Series series, LogMessage reading) {
        double time = reading.values[LogMessage.TIME];
        if (!Double.isFinite(time) || !(series.begun || admit(series))) {
            return;
        }
        boolean isImu = series.kind == Series.Kind.IMU;
        int size = series.size();
        boolean restarts = isImu && size > 0 && time < series.time(size - 1) - Series.DISORDER_SECONDS;
        if (imu == null && hasCandidate) {
            boolean seenEnough =
                    isImu && size >= SAMPLES_TO_CHOOSE && (restarts || time - series.time(0) > HELD_SECONDS);
            if (seenEnough || size == Series.CAPACITY) {
                choose();
            }
        }
        Series chosen = imu;
        if (chosen != null && series != chosen && !companions.contains(series)) {
            return;
        }
        while (chosen != null
                && chosen.size() > 0
                && (restarts || series.size() == Series.CAPACITY || (isImu && time - chosen.time(0) > HELD_SECONDS))) {
            release(chosen);
        }
        if (restarts) {
            companions.forEach(Series::clear);
        }
        if (series.size() == Series.CAPACITY) {
            lostUntil = isImu ? lostUntil : Math.max(lostUntil, series.time(0));
            series.dropOldest();
        }
        series.add(reading);
    }

    /** The log has ended. */
    public void finish(Damage damage) {
        damage.tell(notices);
        Series chosen = imu != null ? imu : choose();
        while (chosen.size() > 0) {
            release(chosen);
        }
        Objects.requireNonNull(delivery).countDamage(damage.places());
        if (lostUntil > firstTime && lostUntil < lastTime) {
            notices.say("some readings lie too far from the samples of their time in the file, and were left out; "
                    + "write the log in the order of time");
        }
    }

    /** A series has had its first reading. Returns false if there is no room for it. */
    private boolean admit(Series series) {
        if (begun.size() == MOST_SERIES) {
            if (!saidCrowded) {
                notices.say("only the first " + MOST_SERIES + " sensors are considered; filter the log to read others");
            }
            saidCrowded = true;
            return false;
        }
        series.begun = true;
        begun.add(series);
        String sensor = options.sensor();
        if (series.kind == Series.Kind.IMU) {
            boolean wanted = sensor == null || Choice.isNamed(series, sensor);
            hasCandidate |= wanted;
            if (imu != null && wanted && !facts.get().isAutopilot()) {
                throw Choice.several(List.of(imu, series));
            }
        } else if (imu != null && companions.stream().noneMatch(other -> other.kind == series.kind)) {
            if (Choice.suits(series, imu)) {
                companions.add(series);
                notices.say("also reading " + series.source());
            } else {
                sayUnsuited(series);
            }
        }
        return true;
    }

    private Series choose() {
        LogFacts known = facts.get();
        List<Series> imus =
                begun.stream().filter(series -> series.kind == Series.Kind.IMU).toList();
        Series chosen = Choice.imu(imus, options.sensor(), known);
        Stream.of(Series.Kind.values())
                .filter(kind -> kind != Series.Kind.IMU)
                .forEach(kind -> Choice.companion(begun, kind, chosen).ifPresent(companions::add));
        ImuReading how = ImuReading.of(chosen, known, options);
        delivery = new Delivery(begin.apply(how.plan(chosen, imus, companions, known)), known, how, options);
        if (companions.stream().noneMatch(series -> series.kind == Series.Kind.COMPASS)) {
            begun.stream().filter(series -> !Choice.suits(series, chosen)).forEach(this::sayUnsuited);
        }
        imu = chosen;
        return chosen;
    }

    private void sayUnsuited(Series compass) {
        notices.say("the " + compass.source() + " is left out, since its frame " + Words.quote(compass.frame)
                + " is not the IMU's; give both the same frame_id if they share their axes");
    }

    /** Delivers the oldest sample, after the events that are due. */
    private void release(Series samples) {
        Delivery to = Objects.requireNonNull(delivery);
        double time = samples.time(0);
        for (int i = 0; i < companions.size(); i++) {
            releaseEvents(companions.get(i), time, samples.get(0, LogMessage.LOGGED), to);
        }
        to.deliver(samples, time);
        samples.dropOldest();
        firstTime = Double.isNaN(firstTime) ? time : firstTime;
        lastTime = time;
    }

    private void releaseEvents(Series events, double time, double logged, Delivery to) {
        while (events.size() > 0) {
            double age = time - events.time(0);
            double loggedAge = logged - events.get(0, LogMessage.LOGGED);
            boolean sameClock = Math.abs(age - loggedAge) < SAME_CLOCK_SECONDS;
            if (sameClock ? age < 0 : loggedAge <= 0) {
                // One wild time must not hold up the events behind it.
                if (events.size() == 1 || events.time(0) - events.time(1) < Series.DISORDER_SECONDS) {
                    return;
                }
            } else if ((sameClock ? age : loggedAge) < STALE_SECONDS) {
                to.deliver(events, sameClock ? events.time(0) : Double.NaN);
            } else if (events.time(0) < lastTime) {
                lostUntil = Math.max(lostUntil, events.time(0));
            }
            events.dropOldest();
        }
    }
}

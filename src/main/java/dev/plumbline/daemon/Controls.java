package dev.plumbline.daemon;

import dev.plumbline.calibration.Coverage;
import dev.plumbline.calibration.Fit;
import dev.plumbline.calibration.LevelFit;
import dev.plumbline.calibration.MagFit;
import dev.plumbline.calibration.Readings;
import dev.plumbline.calibration.Stretch;
import dev.plumbline.estimation.Aid;
import dev.plumbline.estimation.Filter;
import dev.plumbline.estimation.Outcome;
import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.Status;
import dev.plumbline.estimation.core.Estimate;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.correction.Calibration;
import dev.plumbline.log.SafeFile;
import dev.plumbline.pipeline.Intake;
import dev.plumbline.pipeline.LatestAttitude;
import dev.plumbline.protocol.Board;
import dev.plumbline.protocol.ReadingPlan;
import dev.plumbline.settings.PipelineSettings;
import dev.plumbline.settings.Profile;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The page's calibration buttons. The reader's thread shows it the raw samples and collects its decisions; the fits and
 * the writing of the profile happen on the web server's threads, so they never delay an attitude.
 */
public final class Controls implements Intake.Listener {
    private static final double STILL_SECONDS = 2;

    /** Samples are kept at up to this rate, for this many of them: ten minutes of turning for the compass. */
    private static final double KEPT_STEP = 0.019;

    private static final int MOST_COMPASS_SAMPLES = 30_000;
    private static final int RECENT = 128;

    private final PipelineSettings settings;
    private final @Nullable Path file;
    private final LatestAttitude latest;
    private final Notices notices;
    private final ImuSample[] recent =
            Stream.generate(ImuSample::new).limit(RECENT).toArray(ImuSample[]::new);
    private final ImuSample newest = new ImuSample();
    private final AtomicReference<@Nullable Profile> decided = new AtomicReference<>();
    private final Object acting = new Object();
    private volatile Profile profile;
    private volatile Mounting rough = Mounting.FLU;
    private volatile String chip = "";
    private @Nullable List<ImuSample> compass;
    private int next;
    private double keptAt;

    /** Changes are saved to {@code file}; without one they last until the program ends. */
    public Controls(PipelineSettings settings, @Nullable Path file, LatestAttitude latest, Notices notices) {
        this.settings = settings;
        this.file = file;
        this.latest = latest;
        this.notices = notices;
        profile = settings.profile();
    }

    @Override
    public void onPlan(ReadingPlan plan) {
        rough = plan.mounting();
    }

    @Override
    public void onBoard(Board board) {
        chip = board.chip();
    }

    @Override
    public synchronized void onSample(ImuSample s) {
        if (s.hasMag()) {
            newest.copyFrom(s);
        }
        if (Math.abs(s.time() - keptAt) >= KEPT_STEP) {
            keptAt = s.time();
            recent[next].copyFrom(s);
            next = (next + 1) % RECENT;
            if (compass != null && compass.size() < MOST_COMPASS_SAMPLES && newest.hasMag()) {
                compass.add(new ImuSample().copyFrom(newest));
            }
            newest.at(Double.NaN);
        }
    }

    /** The profile to start afresh with, once, after a button has been pressed. */
    @Nullable
    Profile collect() {
        return decided.get() == null ? null : decided.getAndSet(null);
    }

    /** Each answers in words, or throws a {@link Failure} that says why not. */
    Map<String, Supplier<String>> actions() {
        return Map.of(
                "level", () -> change("Levelled", known -> LevelFit.relevel(known, rough, still().accel())),
                "zero-gyro",
                        () -> change(
                                "The gyro is zeroed",
                                known -> known.withGyroBias(still().gyro(), still().temperature())),
                "reset", this::reset,
                "compass/start",
                        () -> gather(
                                new ArrayList<>(),
                                "Turn the board slowly every way, or keep it level and go round twice."),
                "compass/cancel", () -> gather(null, "The compass is as it was."),
                "compass/finish", this::finishCompass);
    }

    private String reset() {
        decided.set(profile);
        notices.say("reset from the page");
        return "Aligning again.";
    }

    private synchronized String gather(@Nullable List<ImuSample> into, String answer) {
        compass = into;
        return answer;
    }

    private synchronized Optional<List<ImuSample>> gathered() {
        return Optional.ofNullable(compass).map(List::copyOf);
    }

    /** Empty unless a compass calibration is under way. */
    Optional<Coverage> coverage() {
        return gathered().map(samples -> MagFit.coverage(readings(samples)));
    }

    private String finishCompass() {
        Fit fit = MagFit.fit(
                readings(gathered()
                        .orElseThrow(() -> Failure.of("no compass calibration is under way; start one first"))),
                profile.calibration());
        return gather(
                null,
                change(
                        String.join(". ", fit.lines()),
                        known -> known.withMag(
                                Objects.requireNonNull(fit.calibration().mag()))));
    }

    private static Readings readings(List<ImuSample> samples) {
        Readings readings = new Readings();
        samples.forEach(readings::add);
        return readings;
    }

    private synchronized List<ImuSample> lastSeconds() {
        return IntStream.range(0, RECENT)
                .mapToObj(i -> new ImuSample().copyFrom(recent[(next + i) % RECENT]))
                .filter(s -> keptAt - s.time() >= 0 && keptAt - s.time() < STILL_SECONDS)
                .toList();
    }

    /** Steady readings are not enough: a steady turn and smooth cruise have those, so the estimator must agree. */
    private Stretch still() {
        Estimate e = latest.read(new Estimate());
        if (e.has(Reason.NO_DATA)) {
            throw Failure.of("refused, as no samples are coming; check the board's cable");
        }
        boolean resting = settings.estimator().filter() == Filter.CLASSIC
                ? e.dampedRate.norm() < Math.toRadians(2)
                : e.outcome(Aid.REST) == Outcome.FUSED;
        if (!resting
                || e.status() == Status.INVALID
                || Stretch.poses(readings(lastSeconds())).size() != 1) {
            throw Failure.of(
                    "refused while moving; keep still for a few seconds, and if it is still, press Reset first");
        }
        return Stretch.all(readings(lastSeconds()));
    }

    private String change(String done, UnaryOperator<Calibration> how) {
        synchronized (acting) {
            Calibration changed = how.apply(profile.calibration());
            Profile result = profile.with(chip.isEmpty() ? changed : changed.withChip(chip));
            if (file != null) {
                SafeFile.replace(file, result.toml(), true);
            }
            profile = result;
            decided.set(result);
            String answer = done
                    + (file == null
                            ? ". This lasts until Plumbline stops; to keep it, run with --state DIR or --calibration FILE."
                            : ". Saved.");
            notices.say(answer);
            return answer;
        }
    }
}

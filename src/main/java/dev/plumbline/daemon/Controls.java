package dev.plumbline.daemon;

import dev.plumbline.calibration.Fit;
import dev.plumbline.calibration.LevelFit;
import dev.plumbline.calibration.MagFit;
import dev.plumbline.calibration.MagGuide;
import dev.plumbline.calibration.Profile;
import dev.plumbline.calibration.Readings;
import dev.plumbline.calibration.Rocking;
import dev.plumbline.calibration.live.CompassSamples;
import dev.plumbline.calibration.live.FirstRate;
import dev.plumbline.calibration.live.MountingSearch;
import dev.plumbline.calibration.live.RecentSamples;
import dev.plumbline.calibration.live.RecentWaves;
import dev.plumbline.calibration.live.RestJudge;
import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.imu.event.Event;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.input.Board;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.input.SampleSink;
import dev.plumbline.output.LatestAttitude;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The page's calibration buttons. The reader's thread shows it the raw samples and collects its decisions; the fits and
 * the writing of the profile happen on the web server's threads, so they never delay an attitude.
 */
public final class Controls implements SampleSink {
    /** In m/s: more than a parked receiver's noise, and more than the wind on a parked aircraft. */
    private static final double LEAST_GROUND_SPEED = 2;

    private static final double LEAST_AIRSPEED = 20;
    private static final double SPEED_LASTS_SECONDS = 3;

    private final boolean simulated;
    private final ProfileStore profile;
    private final RestJudge judge;
    private final LatestAttitude latest;
    private final Notices notices;
    private final RecentSamples recent = new RecentSamples();
    private final RecentWaves waves = new RecentWaves();
    private final FirstRate firstRate = new FirstRate();
    private final AtomicReference<@Nullable Profile> decided = new AtomicReference<>();
    private final Object acting = new Object();
    private volatile Mounting rough = Mounting.FLU;
    private volatile Board board = new Board("", 0, 0, false, false);
    private volatile @Nullable CompassSamples compass;
    private volatile @Nullable MountingSearch search;
    private double speed;
    private double speedAt = Double.NaN;

    /** Changes are saved to the instance's profile file; without one they last until the program ends. */
    public Controls(Instance instance, LatestAttitude latest, Notices notices) {
        this.latest = latest;
        this.notices = notices;
        simulated = instance.kind() == Instance.Kind.SIMULATION;
        profile = new ProfileStore(instance.settings().profile(), instance.profileFile());
        judge = new RestJudge(instance.estimator().filter());
    }

    @Override
    public void onPlan(ReadingPlan plan) {
        rough = plan.mounting();
    }

    @Override
    public synchronized void onBoard(Board named) {
        if (!named.chip().equals(board.chip()) || named.serial() != board.serial()) {
            firstRate.clear();
        }
        board = named;
    }

    @Override
    public void accept(Event event) {
        if (event instanceof GnssFix fix) {
            noteSpeed(fix.groundSpeed(), LEAST_GROUND_SPEED);
        } else if (event instanceof AirData air) {
            noteSpeed(air.airspeed(), LEAST_AIRSPEED);
        }
    }

    private synchronized void noteSpeed(double value, double least) {
        if (value > least) {
            speed = value;
            speedAt = recent.newest().time();
        }
    }

    @Override
    public synchronized void onSample(ImuSample s) {
        if (recent.add(s)) {
            ImuSample step = recent.newest();
            firstRate.add(step);
            waves.add(step);
            MountingSearch searching = search;
            if (searching != null) {
                searching.add(step);
            }
            CompassSamples gathering = compass;
            if (gathering != null && step.hasMag()) {
                gathering.add(step);
            }
        }
    }

    /** The profile to go on with, once, after a button has been pressed. */
    @Nullable
    Profile collect() {
        return decided.get() == null ? null : decided.getAndSet(null);
    }

    /** Each answers in words, or throws a {@link Failure} that says why not. */
    Map<String, Supplier<String>> actions() {
        return Map.of(
                "level",
                inTurn(this::level),
                "mounting/level",
                inTurn(this::noteLevel),
                "mounting/nose-up",
                inTurn(this::findMounting),
                "zero-gyro",
                inTurn(this::zeroGyro),
                "reset",
                inTurn(this::reset),
                "compass/start",
                inTurn(this::startCompass),
                "compass/cancel",
                inTurn(this::cancelCompass),
                "compass/finish",
                inTurn(this::finishCompass));
    }

    private Supplier<String> inTurn(Supplier<String> action) {
        return () -> {
            synchronized (acting) {
                return action.get();
            }
        };
    }

    private String level() {
        Vector3 up;
        try {
            up = rest().accel();
        } catch (Failure moving) {
            Rocking rocking = rocking().orElseThrow(() -> moving);
            return levelOn(rocking.up(), rocking.words());
        }
        return levelOn(up, "Levelled");
    }

    private String levelOn(Vector3 up, String words) {
        change(known -> {
            if (simulated && !LevelFit.isNearLevel(known, rough, up)) {
                throw Failure.of("refused, as the simulated board is far from level; wait until it is level");
            }
            return LevelFit.relevel(known, rough, up);
        });
        return done(words);
    }

    private synchronized Optional<Rocking> rocking() {
        Calibration known = profile.inForce().calibration();
        return waves.span()
                .flatMap(span -> RestJudge.rocking(scene(), span, liveEstimate(), known, known.mounting(rough)));
    }

    private String noteLevel() {
        search = new MountingSearch(rest());
        return "Now raise the nose by 10 degrees or more, wings level, and hold it still."
                + " Or drive off briskly, forwards and straight, and stop again.";
    }

    /** Answers with the three letters, which the page then saves as a setting. */
    private String findMounting() {
        return Optional.ofNullable(search)
                .orElseThrow(() -> Failure.of("hold it level first"))
                .letters(() -> rest().accel());
    }

    /** What the buttons have made of the profile so far. */
    Profile profile() {
        return profile.inForce();
    }

    private String zeroGyro() {
        RestJudge.MeanReadings rest = rest();
        change(known -> known.withGyroBias(rest.gyro(), rest.temperature()));
        return done("The gyro is zeroed");
    }

    private String reset() {
        Estimate estimate = liveEstimate();
        if (estimate.travelling) {
            throw Failure.of("refused under way, where aligning again could take a turn for level flight; stop first");
        }
        judge.refuseClassicTurn(scene(), estimate, profile.inForce().calibration());
        decided.set(profile.inForce());
        notices.say("reset from the page");
        return "Aligning again.";
    }

    private String startCompass() {
        if (compass != null) {
            return "A compass calibration is already under way; carry on, or press Cancel to drop it.";
        }
        liveEstimate();
        if (!hasCompass()) {
            throw Failure.of(
                    "refused, as the board sends no compass readings; an MPU-6050 has none, and for another board see what 'plumbline inspect' says");
        }
        compass = new CompassSamples();
        return MagGuide.START;
    }

    private synchronized boolean hasCompass() {
        return recent.hasCompass();
    }

    private String cancelCompass() {
        compass = null;
        return "The compass is as it was.";
    }

    /** Empty unless a compass calibration is under way. */
    Optional<MagGuide> guide() {
        return Optional.ofNullable(compass)
                .map(samples ->
                        MagFit.guide(samples.readings(), profile.inForce().calibration()));
    }

    private String finishCompass() {
        Readings readings = Optional.ofNullable(compass)
                .orElseThrow(() -> Failure.of("no compass calibration is under way; start one first"))
                .readings();
        if (readings.size() < MagFit.FEWEST_POINTS) {
            throw Failure.of("refused, as there are too few compass readings yet. " + MagGuide.START);
        }
        List<String> lines = new ArrayList<>();
        change(known -> {
            Fit fit = MagFit.fit(readings, known);
            lines.addAll(fit.lines());
            return fit.calibration();
        });
        compass = null;
        return done(String.join(". ", lines));
    }

    private Estimate liveEstimate() {
        Estimate estimate = latest.read(new Estimate());
        if (estimate.has(Reason.NO_DATA)) {
            throw Failure.of("refused, as no samples are coming; check the board's cable");
        }
        return estimate;
    }

    private RestJudge.MeanReadings rest() {
        return judge.judge(scene(), liveEstimate(), profile.inForce().calibration());
    }

    private synchronized RestJudge.Scene scene() {
        boolean underWay = Math.abs(recent.newest().time() - speedAt) < SPEED_LASTS_SECONDS;
        return new RestJudge.Scene(recent.window(), firstRate.rate(), firstRate.isUnmoved(), underWay ? speed : 0);
    }

    private void change(UnaryOperator<Calibration> how) {
        decided.set(profile.change(board.chip(), how));
    }

    private String done(String what) {
        String answer = what
                + (profile.saves()
                        ? ". Saved."
                        : simulated
                                ? ". This lasts until the demo stops."
                                : ". This lasts until Plumbline stops; to keep it, run with --state DIR or --calibration FILE.");
        notices.say(answer);
        return answer;
    }
}

package dev.plumbline.pipeline;

import dev.plumbline.calibration.Profile;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Filter;
import dev.plumbline.estimation.Learned;
import dev.plumbline.estimation.Motion;
import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.estimation.smoothing.Smoother;
import dev.plumbline.estimation.tracking.Tracker;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.SensorModel;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.imu.event.Event;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.imu.sensor.Corrector;
import dev.plumbline.imu.units.StandardAtmosphere;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Board;
import dev.plumbline.input.DecoderOutput;
import dev.plumbline.input.LogReceiver;
import dev.plumbline.input.Origin;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.input.Recogniser;
import dev.plumbline.input.SampleSink;
import dev.plumbline.input.Tally;
import dev.plumbline.output.AttitudeSink;
import dev.plumbline.support.Notices;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;
import dev.plumbline.support.Words;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Bytes in, estimates out: the one path that live runs and replays share. One thread feeds it. */
public final class Pipeline implements LogReceiver, Stateful {

    private static final Board UNNAMED = new Board("", 0, 0, false, false);

    /** Without its factory trim, an MPU-6050's accelerometer is off by about this on each axis, m/s². */
    private static final double UNTRIMMED_OFFSET = 5;

    private final PipelineSettings settings;
    private final Origin origin;
    private final Notices notices;
    private final Advice advice;
    private final CompassAxes compassAxes;
    private final AttitudeSink sink;
    private final Tally tally;
    private final Intake intake;
    private final Estimate late = new Estimate();
    private SampleSink tap = SampleSink.NONE;
    private Profile profile;
    private volatile String boardKey = "";
    private String reading = "";
    private String identity = "";
    private boolean distrustsMemory;
    private Corrector corrector;
    private Mounting formatMounting = Mounting.FLU;
    private double qnh;
    private Motion motion;
    private Board board = UNNAMED;
    private boolean zeroesGyro;
    private boolean declaresRanges;
    private boolean untrimmed;
    private @Nullable Tracker tracker;
    private @Nullable Smoother smoother;

    public Pipeline(PipelineSettings settings, Origin origin, Tally tally, Notices notices, AttitudeSink sink) {
        this.settings = settings;
        this.origin = origin;
        qnh = settings.qnh();
        this.notices = notices;
        motion = settings.estimator().motion();
        advice = new Advice(settings.estimator(), notices);
        compassAxes = new CompassAxes(notices);
        this.sink = sink;
        this.tally = tally;
        profile = settings.profile();
        corrector = new Corrector(profile.calibration());
        intake = new Intake(settings.reading(), origin, tally, notices, new Estimating());
    }

    /** The listener also gets each sample and event, as it was read. */
    public void tap(SampleSink listener) {
        tap = listener;
    }

    @Override
    public void accept(byte[] bytes, int length, double arrival) {
        intake.accept(bytes, 0, length, arrival);
    }

    @Override
    public ReadingOptions options() {
        return intake.options();
    }

    @Override
    public void sensorChosen() {
        intake.sensorChosen();
    }

    /** A log that states its kind of vehicle supplies {@code --motion}, unless the user has. */
    @Override
    public DecoderOutput begin(ReadingPlan plan) {
        DecoderOutput output = intake.begin(plan);
        boolean open = motion == Motion.AUTO
                && !settings.named().contains(PipelineSettings.Named.MOTION)
                && settings.estimator().filter() == Filter.ADAPTIVE;
        if (open && plan.motion() != Motion.AUTO) {
            motion = plan.motion();
            notices.say("the log states its kind of vehicle, so --motion " + Words.of(motion)
                    + " is assumed; --motion auto undoes that");
        }
        return output;
    }

    /** The altimeter setting in Pa; NaN for none. */
    public double qnh() {
        return qnh;
    }

    public void setAltimeter(double pascals) {
        qnh = pascals;
    }

    /** See {@link Intake#receive}. */
    public void receive(Event event) {
        intake.receive(event);
    }

    /**
     * A button has been pressed. A new calibration carries the estimate over. The same one again is Reset, which starts
     * afresh, but not while travelling: a fresh start in a steady turn cannot find the bank.
     */
    public void restart(Profile value) {
        Calibration was = profile.calibration();
        Calibration now = value.calibration();
        EstimatorSettings before = mounted();
        Vector3 offset = corrector.gyroOffset();
        profile = value;
        distrustsMemory = true;
        corrector = corrector.with(now);
        EstimatorSettings after = mounted();
        Vector3 moreOffset = corrector.gyroOffset().minus(offset);
        boolean moved = moreOffset.norm() > 0 || !after.mounting().equals(before.mounting());
        boolean sameSensors = before.sensor().equals(after.sensor()) && was.hasSameScales(now);
        // The classic filter knows nothing that it does not find again in a second; a smoother needs fixed axes.
        boolean canCarry = sameSensors && after.filter() == Filter.ADAPTIVE && !(moved && smoother != null);
        if (tracker == null || !canCarry || (was.equals(now) && !tracker.isTravelling())) {
            endEstimate();
            return;
        }
        if (moved) {
            tracker.recalibrate(after.mounting(), moreOffset);
        }
        now.levelForce().ifPresent(tracker::holdLevel);
        if (!Objects.equals(was.mag(), now.mag())) {
            tracker.trustCompass();
        }
        boardKey = BoardKey.of(board, identity, after.mounting(), now);
    }

    @Override
    public long progress() {
        return intake.progress();
    }

    @Override
    public boolean isRecognised() {
        return intake.isRecognised();
    }

    /** Whether bytes must be read as soon as they come: they are timed by their arrival, or are behind. */
    public boolean isInHaste() {
        return intake.isTimedByArrival() || intake.isLate() || intake.mayBeLate();
    }

    /** What was learned about the sensor carries over to the next stream. */
    @Override
    public void finish() {
        intake.finish();
        if (smoother != null) {
            smoother.finish();
        }
        if (origin == Origin.LOG) {
            advice.onEndOfLog();
        }
        if (untrimmed) {
            // The next stream may be another board's, and a sketch that erases the trim says so at each start.
            untrimmed = false;
            endEstimate();
        }
    }

    /** See {@link BoardKey}. Any thread may ask. */
    public String boardKey() {
        return boardKey;
    }

    public Profile profile() {
        return profile;
    }

    public void head(Recogniser.Taker taker) {
        intake.head(taker);
    }

    public void quietly(Runnable job) {
        intake.quietly(job);
    }

    public void tolerateAnyClock() {
        intake.tolerateAnyClock();
    }

    public void skipAhead() {
        intake.skipAhead();
    }

    /** All that changes ahead of the estimator, but for what {@link #head} and {@link #profile} rebuild. */
    @Override
    public void transfer(StateTransfer state) {
        state.part("intake", intake);
        state.part("corrector", corrector);
        reading = state.value("reading", reading);
        identity = state.value("identity", identity);
        distrustsMemory = state.value("distrusts memory", distrustsMemory);
        zeroesGyro = state.value("zeroes gyro", zeroesGyro);
        untrimmed = state.value("untrimmed", untrimmed);
        formatMounting = Mounting.parse(
                state.value("format mounting", formatMounting.letters().orElseThrow()));
        board = new Board(
                state.value("chip", board.chip()),
                state.value("serial", board.serial()),
                state.value("hertz", board.hertz()),
                state.value("chip's clock", board.chipsClock()),
                state.value("compass axes unknown", board.compassAxesUnknown()));
    }

    /** The estimator is built for the board and mounting, so {@link #transfer} must come first. */
    public void transferEstimator(StateTransfer state) {
        declaresRanges = state.value("declares ranges", declaresRanges);
        if (state.value("under way", tracker != null)) {
            state.part("tracker", tracker());
        }
    }

    public Optional<Learned> learned() {
        return Optional.ofNullable(tracker).flatMap(Tracker::learned);
    }

    /** Begins the estimate from this, unless one is under way. */
    public void recall(Learned learned) {
        if (tracker == null) {
            tracker = beginEstimate();
            tracker.recall(learned);
        }
    }

    public void endEstimate() {
        if (smoother != null) {
            smoother.finish();
        }
        tracker = null;
    }

    /** As the user or the format gives it, before any levelling. */
    private Mounting roughMounting() {
        return Objects.requireNonNullElse(settings.mounting(), formatMounting);
    }

    /** The estimator, begun if need be. When smoothing, it is the smoother's forward pass. */
    private Tracker tracker() {
        if (tracker == null) {
            tracker = beginEstimate();
        }
        return tracker;
    }

    private EstimatorSettings mounted() {
        Calibration calibration = profile.calibration();
        SensorModel sensor = calibration.model(Chip.find(board.chip().isEmpty() ? calibration.chip() : board.chip()));
        if (untrimmed && calibration.accel() == null) {
            sensor = new SensorModel(
                    sensor.gyroNoise(), sensor.gyroScale(), sensor.accelNoise(), UNTRIMMED_OFFSET, sensor.accelScale());
        }
        return settings.estimator()
                .withMotion(motion)
                .withMounting(calibration.mounting(roughMounting()))
                .withSensor(sensor);
    }

    private Tracker beginEstimate() {
        EstimatorSettings mounted = mounted();
        smoother = settings.smooth() ? new Smoother(mounted, this::deliver) : null;
        Tracker fresh = smoother != null ? smoother.tracker() : new Tracker(mounted);
        boardKey = BoardKey.of(board, identity, mounted.mounting(), profile.calibration());
        profile.calibration().levelForce().ifPresent(fresh::holdLevel);
        if (profile.calibration().mag() != null) {
            fresh.trustCompass();
        }
        Learned learned = settings.learned().get(boardKey);
        if (learned == null && board.chip().isEmpty()) {
            learned = settings.learned().get(BoardKey.former(reading, mounted.mounting(), profile.calibration()));
        }
        if (learned != null && !distrustsMemory) {
            fresh.recall(learned);
        }
        return fresh;
    }

    private final class Estimating implements SampleSink {
        @Override
        public void onPlan(ReadingPlan plan) {
            Mounting wanted = Objects.requireNonNullElse(settings.mounting(), plan.mounting());
            tap.onPlan(plan.mounted(wanted));
            if (!wanted.equals(roughMounting())) {
                endEstimate();
            }
            formatMounting = plan.mounting();
            compassAxes.onPlan(plan, profile.calibration());
            reading = plan.description();
            identity = plan.identity();
            declaresRanges = plan.traits().contains(ReadingPlan.Trait.DECLARES_RANGES);
            zeroesGyro = plan.traits().contains(ReadingPlan.Trait.ZEROES_GYRO);
        }

        @Override
        public void onBoard(Board named) {
            profile.requireChip(named.chip());
            tap.onBoard(named);
            if (!named.chip().equals(board.chip()) || named.serial() != board.serial()) {
                endEstimate();
            }
            compassAxes.onBoard(board, named, profile.calibration());
            board = named;
        }

        @Override
        public void onGyroUnit(Unit unit) {
            // Nothing that was learned in the wrong unit is worth keeping.
            identity += " " + unit;
            distrustsMemory = true;
            endEstimate();
        }

        @Override
        public void onUntrimmed() {
            untrimmed = true;
            endEstimate();
        }

        @Override
        public void accept(Event event) {
            tap.accept(event);
            tracker().accept(event);
            if (event instanceof AirData air) {
                advice.on(air);
            }
        }

        @Override
        public void onSample(ImuSample sample) {
            if (CompassAxes.hides(board, profile.calibration())) {
                sample.mag(Double.NaN, Double.NaN, Double.NaN);
            }
            tap.onSample(sample);
            compassAxes.turn(sample, profile.calibration());
            corrector.correct(sample);
            Tracker tracker = tracker();
            tracker.scaleTime(intake.clockScale());
            if (zeroesGyro) {
                tracker.expectZeroedGyro();
            }
            if (declaresRanges) {
                tracker.trustClipMarks();
            }
            if (smoother != null) {
                smoother.accept(sample);
            } else {
                Estimate estimate = tracker.update(sample);
                deliver(intake.isLate() || (intake.mayBeLate() && estimate.aligned) ? late(estimate) : estimate);
            }
            advice.on(tracker.earthField());
            tally.countClips(tracker.isGyroClipped(), tracker.isAccelClipped());
        }
    }

    private Estimate late(Estimate estimate) {
        late.copyFrom(estimate).flag(Reason.LATE, true);
        late.instruments.clear();
        return late;
    }

    private void deliver(Estimate estimate) {
        // An altimeter's knob only shifts its scale.
        estimate.instruments.indicatedAltitude = Double.isNaN(qnh)
                ? Double.NaN
                : estimate.instruments.pressureAltitude - StandardAtmosphere.altitude(qnh);
        sink.accept(estimate);
        advice.on(estimate);
    }
}

package dev.plumbline.pipeline;

import dev.plumbline.protocol.Board;
import dev.plumbline.imu.correction.Calibration;
import dev.plumbline.imu.chip.Chip;
import dev.plumbline.imu.correction.Corrector;
import dev.plumbline.estimation.core.Estimate;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.estimation.Motion;
import dev.plumbline.imu.Mounting;
import dev.plumbline.support.Notices;
import org.jspecify.annotations.Nullable;
import java.util.Objects;
import dev.plumbline.settings.PipelineSettings;
import dev.plumbline.settings.Profile;
import dev.plumbline.protocol.ReadingPlan;
import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.smoothing.Smoother;
import dev.plumbline.estimation.core.Tracker;
import dev.plumbline.support.Words;

/** Bytes in, estimates out: the one path that live runs and replays share. One thread feeds it. */
public final class Pipeline implements Receiver {
    private static final double FLYING_SPEED = 10;
    private static final Board UNNAMED = new Board("", 0, 0);

    private final PipelineSettings settings;
    private final Notices notices;
    private final AttitudeSink sink;
    private final Intake intake;
    private final ImuSample fix = new ImuSample();
    private Intake.@Nullable Listener tap;
    private Profile profile;
    private Corrector corrector;
    private Mounting rough = Mounting.FLU;
    private Board board = UNNAMED;
    private boolean zeroesGyro;
    private @Nullable Tracker tracker;
    private @Nullable Smoother smoother;
    private boolean hinted;
    private int explainedReasons;

    public Pipeline(PipelineSettings settings, Source source, Tally tally, Notices notices, AttitudeSink sink) {
        this.settings = settings;
        this.notices = notices;
        this.sink = sink;
        profile = settings.profile();
        corrector = new Corrector(profile.calibration());
        intake = new Intake(settings.reading(), source, tally, notices, new Estimating());
    }

    /** The listener also gets each sample, as it was read. */
    public void tap(Intake.Listener listener) {
        tap = listener;
    }

    @Override
    public void accept(byte[] bytes, int length, double arrival) {
        intake.accept(bytes, 0, length, arrival);
    }

    /** A fix from a receiver of its own, in m/s and radians. It goes with the next sample. */
    public void gnss(double groundSpeed, double track, double variation) {
        fix.groundSpeed(groundSpeed).track(track).variation(variation);
    }

    /** Starts the estimate afresh, with this calibration. */
    public void restart(Profile value) {
        profile = value;
        corrector = new Corrector(value.calibration());
        endEstimate();
    }

    @Override
    public long progress() {
        return intake.progress();
    }

    @Override
    public boolean isRecognised() {
        return intake.isRecognised();
    }

    /** What was learned about the sensor carries over to the next stream. */
    @Override
    public void finish() {
        intake.finish();
        if (smoother != null) {
            smoother.finish();
        }
    }

    private void endEstimate() {
        if (smoother != null) {
            smoother.finish();
        }
        tracker = null;
    }

    private Tracker beginEstimate() {
        Calibration calibration = profile.calibration();
        EstimatorSettings mounted = settings.estimator()
                .withMounting(calibration.mounting(rough))
                .withSensor(calibration.model(Chip.find(board.chip().isEmpty() ? calibration.chip() : board.chip())));
        smoother = settings.smooth() ? new Smoother(mounted, this::deliver) : null;
        return smoother != null ? smoother.tracker() : new Tracker(mounted);
    }

    private final class Estimating implements Intake.Listener {
        @Override
        public void onPlan(ReadingPlan plan) {
            if (tap != null) {
                tap.onPlan(plan);
            }
            Mounting wanted = Objects.requireNonNullElse(settings.mounting(), plan.mounting());
            if (!wanted.equals(rough)) {
                endEstimate();
            }
            rough = wanted;
            zeroesGyro = plan.traits().contains(ReadingPlan.Trait.ZEROES_GYRO);
        }

        @Override
        public void onBoard(Board named) {
            profile.requireChip(named.chip());
            if (tap != null) {
                tap.onBoard(named);
            }
            if (!named.chip().equals(board.chip()) || named.serial() != board.serial()) {
                endEstimate();
            }
            board = named;
        }

        @Override
        public void onSample(ImuSample sample) {
            if (!Double.isNaN(fix.groundSpeed())) {
                sample.groundSpeed(fix.groundSpeed()).track(fix.track()).variation(fix.variation());
                fix.at(Double.NaN);
            }
            if (tap != null) {
                tap.onSample(sample);
            }
            corrector.correct(sample);
            tracker = tracker == null ? beginEstimate() : tracker;
            tracker.scaleTime(intake.clockScale());
            if (zeroesGyro) {
                tracker.expectZeroedGyro();
            }
            if (smoother != null) {
                smoother.accept(sample);
            } else {
                deliver(tracker.update(sample));
            }
            if (!hinted && sample.airspeed() > FLYING_SPEED && settings.estimator().motion() != Motion.AIRCRAFT) {
                hinted = true;
                notices.say("the input has airspeed, which only --motion aircraft uses; add that flag");
            }
        }
    }

    private void deliver(Estimate estimate) {
        sink.accept(estimate);
        if ((estimate.reasonBits & ~explainedReasons) != 0) {
            for (Reason reason : estimate.reasons()) {
                if ((explainedReasons & Estimate.bit(reason)) == 0) {
                    notices.say(Words.format("%s at t=%.2f: %s", reason.word(), estimate.time, reason.explanation()));
                }
            }
            explainedReasons |= estimate.reasonBits;
        }
    }
}

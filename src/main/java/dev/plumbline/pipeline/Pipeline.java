package dev.plumbline.pipeline;

import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Motion;
import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.core.Estimate;
import dev.plumbline.estimation.core.Tracker;
import dev.plumbline.estimation.smoothing.Smoother;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Mounting;
import dev.plumbline.protocol.Decoder;
import dev.plumbline.protocol.ReadingPlan;
import dev.plumbline.settings.PipelineSettings;
import dev.plumbline.support.Notices;
import dev.plumbline.support.Words;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Bytes in, estimates out: the one path that live runs and replays share. One thread feeds it. */
public final class Pipeline implements Receiver {
    private static final double FLYING_SPEED = 10;

    private final PipelineSettings settings;
    private final Notices notices;
    private final AttitudeSink sink;
    private final Intake intake;
    private final ImuSample fix = new ImuSample();
    private Intake.@Nullable Listener tap;
    private @Nullable Tracker tracker;
    private @Nullable Smoother smoother;
    private boolean hinted;
    private @Nullable Mounting mounting;
    private int explainedReasons;

    public Pipeline(PipelineSettings settings, Source source, Tally tally, Notices notices, AttitudeSink sink) {
        this.settings = settings;
        this.notices = notices;
        this.sink = sink;
        intake = new Intake(settings.reading(), source, tally, notices, new Estimating());
    }

    /** The listener also gets each sample, as it was read. */
    public void tap(Intake.Listener listener) {
        tap = listener;
    }

    @Override
    public void accept(byte[] bytes, int length, double arrival) {
        accept(bytes, 0, length, arrival);
    }

    @Override
    public long progress() {
        return intake.progress();
    }

    /** {@code arrival} is in seconds on a monotonic clock; it matters only for a live source. */
    public void accept(byte[] bytes, int offset, int length, double arrival) {
        intake.accept(bytes, offset, length, arrival);
    }

    /** A fix from a receiver of its own, in m/s and radians. It goes with the next sample. */
    public void gnss(double groundSpeed, double track, double variation) {
        fix.groundSpeed(groundSpeed).track(track).variation(variation);
    }

    @Override
    public boolean isRecognised() {
        return intake.isRecognised();
    }

    /** Ends this stream. More bytes begin a new one, and what was learned about the sensor carries over. */
    @Override
    public void finish() {
        intake.finish();
        if (smoother != null) {
            smoother.finish();
        }
    }

    private final class Estimating implements Intake.Listener {
        @Override
        public void onPlan(ReadingPlan plan) {
            if (tap != null) {
                tap.onPlan(plan);
            }
            Mounting wanted = Objects.requireNonNullElse(settings.mounting(), plan.mounting());
            if (!wanted.equals(mounting)) {
                mounting = wanted;
                EstimatorSettings mounted = settings.estimator().withMounting(wanted);
                smoother = settings.smooth() ? new Smoother(mounted, Pipeline.this::deliver) : null;
                tracker = smoother != null ? smoother.tracker() : new Tracker(mounted);
            }
            if (plan.traits().contains(ReadingPlan.Trait.ZEROES_GYRO)) {
                Objects.requireNonNull(tracker).expectZeroedGyro();
            }
        }

        @Override
        public void onSample(ImuSample sample) {
            if (tap != null) {
                tap.onSample(sample);
            }
            if (!Double.isNaN(fix.groundSpeed())) {
                sample.groundSpeed(fix.groundSpeed()).track(fix.track()).variation(fix.variation());
                fix.at(Double.NaN);
            }
            Objects.requireNonNull(tracker).scaleTime(intake.clockScale());
            if (smoother != null) {
                smoother.accept(sample);
            } else {
                deliver(tracker.update(sample));
            }
            if (!hinted
                    && sample.airspeed() > FLYING_SPEED
                    && settings.estimator().motion() != Motion.AIRCRAFT) {
                hinted = true;
                notices.say("the input has airspeed, which only --motion aircraft uses; add that flag");
            }
        }
    }

    private void deliver(Estimate estimate) {
        sink.accept(estimate);
        if ((estimate.reasonBits & ~explainedReasons) != 0) {
            explainOnce(estimate);
        }
    }

    private void explainOnce(Estimate estimate) {
        for (Reason reason : estimate.reasons()) {
            if ((explainedReasons & Estimate.bit(reason)) == 0) {
                notices.say(Words.format("%s at t=%.2f: %s", reason.word(), estimate.time, reason.explanation()));
            }
        }
        explainedReasons |= estimate.reasonBits;
    }
}

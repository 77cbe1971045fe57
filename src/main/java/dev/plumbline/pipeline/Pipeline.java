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
public final class Pipeline implements Decoder {
    private static final double FLYING_SPEED = 10;

    private final PipelineSettings settings;
    private final Notices notices;
    private final AttitudeSink sink;
    private final Intake intake;
    private Consumer<ImuSample> estimator = sample -> {};
    private Runnable flush = () -> {};
    private boolean hinted;
    private @Nullable Mounting mounting;
    private int explainedReasons;

    public Pipeline(PipelineSettings settings, boolean live, Tally tally, Notices notices, AttitudeSink sink) {
        this.settings = settings;
        this.notices = notices;
        this.sink = sink;
        intake = new Intake(settings.reading(), live, tally, notices, new Estimating());
    }

    @Override
    public void accept(byte[] bytes, int offset, int length) {
        intake.accept(bytes, offset, length);
    }

    /** Ends this stream. More bytes begin a new one, and what was learned about the sensor carries over. */
    @Override
    public void finish() {
        intake.finish();
        flush.run();
    }

    private final class Estimating implements Intake.Listener {
        @Override
        public void onPlan(ReadingPlan plan) {
            Mounting wanted = Objects.requireNonNullElse(settings.mounting(), plan.mounting());
            if (!wanted.equals(mounting)) {
                mounting = wanted;
                start(settings.estimator().withMounting(wanted));
            }
        }

        @Override
        public void onSample(ImuSample sample) {
            estimator.accept(sample);
            if (!hinted
                    && sample.airspeed() > FLYING_SPEED
                    && settings.estimator().motion() != Motion.AIRCRAFT) {
                hinted = true;
                notices.say("the input has airspeed, which only --motion aircraft uses; add that flag");
            }
        }
    }

    private void start(EstimatorSettings mounted) {
        if (settings.smooth()) {
            Smoother smoother = new Smoother(mounted, this::deliver);
            estimator = smoother::accept;
            flush = smoother::finish;
        } else {
            Tracker tracker = new Tracker(mounted);
            estimator = sample -> deliver(tracker.update(sample));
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

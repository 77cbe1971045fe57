package dev.plumbline.pipeline;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.clock.Timeline;
import dev.plumbline.protocol.Decoder;
import dev.plumbline.protocol.DecoderOutput;
import dev.plumbline.protocol.Fault;
import dev.plumbline.protocol.ReadingOptions;
import dev.plumbline.protocol.ReadingPlan;
import dev.plumbline.support.Ascii;
import dev.plumbline.support.Notices;

/** From bytes to plausible samples in time order. One thread feeds it. */
public final class Intake implements Decoder {
    /** Where the samples go. */
    public interface Listener {
        /** Called before the first sample of each stream. */
        void onPlan(ReadingPlan plan);

        /** The sample is overwritten after this returns. */
        void onSample(ImuSample sample);
    }

    private final ReadingOptions options;
    private final boolean live;
    private final Notices notices;
    private final Listener listener;
    private final Tally tally;
    private final Timeline timeline = new Timeline(new Timely());
    private Recogniser stream;
    private long untimedSamples;
    private boolean restarted;

    public Intake(ReadingOptions options, boolean live, Tally tally, Notices notices, Listener listener) {
        this.options = options;
        this.live = live;
        this.tally = tally;
        this.notices = notices;
        this.listener = listener;
        stream = new Recogniser(options, live, notices, this::start);
    }

    @Override
    public void accept(byte[] bytes, int offset, int length) {
        stream.accept(bytes, offset, length);
    }

    /** Ends this stream. More bytes begin a new one, as from a port that was plugged in again. */
    @Override
    public void finish() {
        stream.finish();
        timeline.finish();
        stream = new Recogniser(options, live, notices, this::start);
    }

    private Decoder start(ReadingPlan plan) {
        notices.say("reading " + plan.description());
        tally.reading(plan.description());
        listener.onPlan(plan);
        return plan.decoder().apply(new Decoded());
    }

    private final class Decoded implements DecoderOutput {
        @Override
        public void sample(ImuSample sample) {
            Double hertz = options.hertz();
            if (hertz != null) {
                sample.time(untimedSamples++ / hertz);
            }
            if (sample.isPlausible()) {
                timeline.accept(sample);
            } else if (count(Fault.BAD_VALUE, 1)) {
                say("skipped a sample at t=" + new Ascii(32).seconds(sample.time()) + " whose gyro or accelerometer is "
                        + "missing, NaN or beyond any sensor; if there are many, check --gyro-unit and --accel-unit");
            }
        }

        @Override
        public boolean count(Fault fault, long times) {
            return tally.count(fault, times);
        }

        @Override
        public void say(String line) {
            notices.say(line);
        }
    }

    private final class Timely implements Timeline.Listener {
        @Override
        public void onTimely(ImuSample sample) {
            tally.countSample();
            listener.onSample(sample);
        }

        @Override
        public void onBadTime(double time) {
            if (tally.count(Fault.BAD_TIME, 1)) {
                notices.say("skipped a sample whose time, " + new Ascii(32).seconds(time)
                        + ", repeats or is out of order; if the clock is too coarse, give --rate HZ");
            }
        }

        @Override
        public void onRestart(double from, double to) {
            if (!restarted) {
                notices.say("time goes back from " + new Ascii(32).seconds(from) + " to " + new Ascii(32).seconds(to)
                        + ", as after a restart; aligning again");
            }
            restarted = true;
        }
    }
}

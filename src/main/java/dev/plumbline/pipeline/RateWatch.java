package dev.plumbline.pipeline;

import dev.plumbline.estimation.result.Instruments;
import dev.plumbline.support.Notices;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;
import dev.plumbline.support.Words;

/** Says so if most of a stream's samples are too far apart to follow brisk motion. */
final class RateWatch implements Stateful {
    private static final double SLOW_HERTZ = 19;

    /** Somebody is waiting at a port. A log is judged whole. */
    private static final int SAMPLES_TO_JUDGE = 8;

    private final boolean live;
    private final Notices notices;
    private String cure = "";
    private long samples;
    private long slowSteps;
    private double slowSeconds;

    RateWatch(boolean live, Notices notices) {
        this.live = live;
        this.notices = notices;
    }

    /** A stream begins. {@code faster} tells its user how to raise the rate. */
    void begin(String faster) {
        cure = faster;
        samples = slowSteps = 0;
        slowSeconds = 0;
    }

    /** Takes the seconds since the sample before. */
    void add(double step) {
        if (samples++ > 0 && step > 1 / SLOW_HERTZ) {
            slowSteps++;
            slowSeconds += Math.min(step, Instruments.FRESH_SECONDS);
        }
        if (live && samples == SAMPLES_TO_JUDGE + 1) {
            judge();
        }
    }

    void finish() {
        if (!live) {
            judge();
        }
    }

    private void judge() {
        if (2 * slowSteps > samples && samples > SAMPLES_TO_JUDGE) {
            notices.say(Words.format(
                    "%.1f samples a second is too slow to follow brisk motion; %s", slowSteps / slowSeconds, cure));
        }
    }

    @Override
    public void transfer(StateTransfer state) {
        cure = state.value("cure", cure);
        samples = state.value("samples", samples);
        slowSteps = state.value("slow steps", slowSteps);
        slowSeconds = state.value("slow seconds", slowSeconds);
    }
}

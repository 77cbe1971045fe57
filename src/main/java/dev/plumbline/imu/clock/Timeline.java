package dev.plumbline.imu.clock;

import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * Keeps bad times away from the estimator, without mistaking a real gap or restart for one.
 *
 * <p>A sample whose time jumps is held back until the next one shows which it was: if that carries on from the held
 * time, the clock really jumped; if not, the held sample had a bad time and is dropped.
 */
public final class Timeline implements Stateful {
    /** Runs on the caller's thread. The sample is overwritten afterwards. */
    public interface Listener {
        void onTimely(SampleWithEvents next);

        /** A sample was dropped: its time repeated, or fitted neither the samples before nor those after. */
        void onBadTime(double time);

        /** The clock really went back: a board restarted, or another run follows in the log. */
        void onRestart(double from, double to);
    }

    private static final double SHORTEST_JUMP_SECONDS = 1;
    private static final double JUMP_IN_STEPS = 10;

    /** A step back of up to this many samples is a few rows out of order, not a new start. */
    private static final double DISORDER_IN_STEPS = 5;

    /** Live, so is one of up to this long, since a datagram that was overtaken may hold many samples. */
    public static final double LIVE_DISORDER_SECONDS = 0.5;

    private final Listener listener;
    private final double disorderSeconds;
    private final SampleWithEvents held = new SampleWithEvents();
    private boolean holding;
    private double last = Double.NaN;
    private double usualStep;

    public Timeline(Listener listener, boolean live) {
        disorderSeconds = live ? LIVE_DISORDER_SECONDS : 0;
        this.listener = listener;
    }

    public void accept(SampleWithEvents next) {
        double time = next.time();
        if (holding) {
            holding = false;
            if (time > held.time() && !follows(time) && (held.time() > last || time < last)) {
                release();
            } else {
                listener.onBadTime(held.time());
            }
        }
        if (Double.isNaN(last) || follows(time)) {
            pass(next);
        } else if (time <= last && last - time <= Math.max(disorderSeconds, DISORDER_IN_STEPS * usualStep)) {
            listener.onBadTime(time);
        } else {
            held.copyFrom(next);
            holding = true;
        }
    }

    /** The input has ended, so nothing will confirm or refute a held sample. */
    public void finish() {
        if (holding && held.time() > last) {
            release();
        } else if (holding) {
            listener.onBadTime(held.time());
        }
        holding = false;
    }

    /** Takes the next sample as the first, whatever its time. */
    public void forget() {
        holding = false;
        last = Double.NaN;
    }

    private boolean follows(double time) {
        return time > last && time - last <= Math.max(SHORTEST_JUMP_SECONDS, JUMP_IN_STEPS * usualStep);
    }

    private void release() {
        if (held.time() < last) {
            listener.onRestart(last, held.time());
        }
        pass(held);
    }

    private void pass(SampleWithEvents next) {
        if (follows(next.time())) {
            double step = next.time() - last;
            usualStep = usualStep == 0 ? step : usualStep + 0.05 * (step - usualStep);
        }
        last = next.time();
        listener.onTimely(next);
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("held", held);
        holding = state.value("holding", holding);
        last = state.value("last", last);
        usualStep = state.value("usual step", usualStep);
    }
}

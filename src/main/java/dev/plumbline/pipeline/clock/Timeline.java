package dev.plumbline.pipeline.clock;

import dev.plumbline.input.WrappingCounter;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;
import java.util.ArrayList;
import java.util.List;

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

    /** Live, a clock that went back is believed once the old one has been silent for this long, or this many samples. */
    private static final double RESTART_SECONDS = 0.25;

    private static final int MOST_HELD = 1024;

    private final Listener listener;
    private final boolean live;

    /** The first {@link #holding} are in use. It grows only when a live clock goes back. */
    private final List<SampleWithEvents> held = new ArrayList<>(List.of(new SampleWithEvents()));

    private int holding;
    private double heldSince;
    private double last = Double.NaN;
    private double usualStep;

    public Timeline(Listener listener, boolean live) {
        this.live = live;
        this.listener = listener;
    }

    /** The arrival matters only for a live stream. */
    public void accept(SampleWithEvents next, double arrival) {
        double time = next.time();
        if (holding > 0) {
            double newest = held.get(holding - 1).time();
            if (!(time > newest && !follows(time) && (newest > last || time < last))) {
                dropHeld();
            } else if (live && time < last && arrival - heldSince < RESTART_SECONDS && holding < MOST_HELD) {
                // So far it may be an old datagram that came again.
                hold(next);
                return;
            } else {
                release();
            }
        }
        if (Double.isNaN(last) || follows(time)) {
            pass(next);
        } else if (time <= last
                && last - time
                        <= Math.max(live ? WrappingCounter.LIVE_DISORDER_SECONDS : 0, DISORDER_IN_STEPS * usualStep)) {
            listener.onBadTime(time);
        } else {
            heldSince = arrival;
            hold(next);
        }
    }

    /** The input has ended, so nothing will confirm or refute a held sample. */
    public void finish() {
        if (holding > 1 || (holding == 1 && held.get(0).time() > last)) {
            release();
        } else {
            dropHeld();
        }
    }

    /** Takes the next sample as the first, whatever its time. */
    public void forget() {
        holding = 0;
        last = Double.NaN;
    }

    private void hold(SampleWithEvents next) {
        slot(holding++).copyFrom(next);
    }

    private SampleWithEvents slot(int place) {
        if (place == held.size()) {
            held.add(new SampleWithEvents());
        }
        return held.get(place);
    }

    private void dropHeld() {
        for (int i = 0; i < holding; i++) {
            listener.onBadTime(held.get(i).time());
        }
        holding = 0;
    }

    private boolean follows(double time) {
        return time > last && time - last <= Math.max(SHORTEST_JUMP_SECONDS, JUMP_IN_STEPS * usualStep);
    }

    private void release() {
        if (held.get(0).time() < last) {
            listener.onRestart(last, held.get(0).time());
        }
        for (int i = 0; i < holding; i++) {
            pass(held.get(i));
        }
        holding = 0;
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
        int first = state.value("holding", holding > 0) ? 1 : 0;
        holding = first + state.count("holding more", Math.max(0, holding - 1), MOST_HELD - 1);
        for (int i = 0; i < holding; i++) {
            state.part("held", slot(i));
        }
        heldSince = state.value("held since", heldSince);
        last = state.value("last", last);
        usualStep = state.value("usual step", usualStep);
    }
}

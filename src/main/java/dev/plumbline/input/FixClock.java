package dev.plumbline.input;

import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** Tells a receiver's new reports from those that it, or something on the way, repeats. */
public final class FixClock implements Stateful {
    /** A time that is further back than this is a receiver that has been set, or midnight. */
    private static final double LONGEST_REPEAT_SECONDS = 10;

    private double newest = Double.NaN;

    /** Takes a report's own time in seconds. One with none cannot be judged, and passes. */
    public boolean advances(double time) {
        if (time <= newest && time > newest - LONGEST_REPEAT_SECONDS) {
            return false;
        }
        newest = Double.isNaN(time) ? newest : time;
        return true;
    }

    @Override
    public void transfer(StateTransfer state) {
        newest = state.value("newest", newest);
    }
}

package dev.plumbline.estimation.integrity;

import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * Tells whether one sensor's noise is below its rounding, so that it repeats itself while it lives. Such a sensor
 * rests between changes, and each change is about one count: the least change that it makes.
 */
final class FrozenOrQuiet implements Stateful {
    /** In squared counts. With larger changes, all three axes seldom repeat. */
    private static final double QUIET_CHANGE = 4;

    /** One large change ends the quiet, and half a dozen small ones bring it back. */
    private static final double LARGE_CHANGE = 16;

    private static final double SHARE = 0.25;

    /** The count grows by this at each change, so that a change of range or of calibration is followed. */
    private static final double FORGETTING = 1.02;

    private final double coarsestSquared;
    private double countSquared = Double.POSITIVE_INFINITY;
    private double usualChange = 1;
    private boolean repeated;
    private boolean resumed;

    /** No sensor's count is larger than {@code coarsest}, in the reading's units. */
    FrozenOrQuiet(double coarsest) {
        coarsestSquared = coarsest * coarsest;
    }

    /** Takes the square of the reading's change. */
    void watch(double changeSquared) {
        if (changeSquared == 0) {
            repeated = true;
            return;
        }
        resumed = repeated;
        countSquared = Math.min(FORGETTING * countSquared, changeSquared);
        usualChange += SHARE * (Math.min(LARGE_CHANGE, changeSquared / countSquared) - usualChange);
    }

    boolean hasChanged() {
        return countSquared < Double.POSITIVE_INFINITY;
    }

    boolean isQuiet() {
        return resumed && countSquared <= coarsestSquared && usualChange <= QUIET_CHANGE;
    }

    @Override
    public void transfer(StateTransfer state) {
        countSquared = state.value("count squared", countSquared);
        usualChange = state.value("usual change", usualChange);
        repeated = state.value("repeated", repeated);
        resumed = state.value("resumed", resumed);
    }
}

package dev.plumbline.estimation.integrity;

import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** Notices times that cannot be a sensor's: frozen, or leaping at every sample, as when they are not in seconds. */
public final class ClockWatch implements Stateful {
    /** A time that repeats more often than this, beyond twice the last batch of equal times, has frozen. */
    private static final int MOST_REPEATS = 4;

    private static final int LONGEST_BATCH = 50;

    /** One leap is a gap or a restart. */
    private static final int MOST_LEAPS = 2;

    private int repeats;
    private int lastBatch;
    private int leaps;

    /** The time has not moved. Returns whether it has frozen. */
    public boolean repeat() {
        repeats = Math.min(repeats + 1, Integer.MAX_VALUE - 1);
        return isFrozen();
    }

    /** The time has moved by that step. Returns whether it had frozen until now, so that motion has been missed. */
    public boolean advance(double step) {
        // The first batch shows how long a batch is.
        boolean thawed = isFrozen() && (leaps == 0 || repeats > LONGEST_BATCH);
        lastBatch = repeats > LONGEST_BATCH ? 0 : repeats;
        repeats = 0;
        leaps = SensorWatch.isBridged(step) ? 0 : Math.min(leaps + 1, MOST_LEAPS + 1);
        return thawed;
    }

    private boolean isFrozen() {
        return repeats > MOST_REPEATS + 2 * lastBatch;
    }

    public boolean isLeaping() {
        return leaps > MOST_LEAPS;
    }

    @Override
    public void transfer(StateTransfer state) {
        repeats = state.value("repeats", repeats);
        lastBatch = state.value("last batch", lastBatch);
        leaps = state.value("leaps", leaps);
    }
}

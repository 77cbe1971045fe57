package dev.plumbline.estimation.integrity;

import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.core.Estimate;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** Learns the usual time between samples, and tells a gap from it. */
public final class StepWatch implements Stateful {
    /** A step this many times the usual one, and at least this long, is a gap. */
    private static final double GAP_IN_STEPS = 3.5;

    private static final double SHORTEST_GAP_SECONDS = 0.05;
    private static final double GAP_REASON_SECONDS = 1;
    /** Batches that come less often than corrections do are as bad as gaps. */
    private static final double LONGEST_BATCH_SECONDS = 0.1;
    /** The usual step is a mean over about twenty. */
    private static final double STEP_SHARE = 0.05;
    /** Slower than about 8 Hz, the gyro misses too much. */
    private static final double SLOWEST_STEP = 0.125;

    private double usualStep;
    /** The time that the samples of this batch stand for, beyond what their stamps say. */
    private double batched;

    private double sinceGap = GAP_REASON_SECONDS;

    /** Takes a step, and whether the sensor was blind before it. Returns whether motion may have been missed. */
    public boolean isGap(double step, boolean blind) {
        double longest = GAP_IN_STEPS * usualStep;
        double unexplained = step - batched;
        boolean gap = blind || (unexplained > SHORTEST_GAP_SECONDS && unexplained > longest && usualStep > 0);
        sinceGap = gap ? 0 : sinceGap + step;
        // Samples that are stamped in batches come too soon, and the long step to the next batch makes up for it.
        batched = step * GAP_IN_STEPS < usualStep ? Math.min(LONGEST_BATCH_SECONDS, batched + usualStep - step) : 0;
        double counted = step < LONGEST_BATCH_SECONDS ? step : Math.min(step, Math.max(LONGEST_BATCH_SECONDS, longest));
        usualStep = usualStep == 0 ? step : usualStep + STEP_SHARE * (counted - usualStep);
        return gap;
    }

    void describe(Estimate estimate) {
        estimate.flag(Reason.GAP, sinceGap < GAP_REASON_SECONDS);
        estimate.flag(Reason.LOW_RATE, usualStep > SLOWEST_STEP);
    }

    @Override
    public void transfer(StateTransfer state) {
        usualStep = state.value("usual step", usualStep);
        batched = state.value("batched", batched);
        sinceGap = state.value("since gap", sinceGap);
    }
}

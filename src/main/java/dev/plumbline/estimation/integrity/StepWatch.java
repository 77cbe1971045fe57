package dev.plumbline.estimation.integrity;

import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.constants.Policy;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** Learns the usual time between samples, and tells a gap from it. */
public final class StepWatch implements Stateful {
    private double usualStep;
    /** The time that the samples of this batch stand for, beyond what their stamps say. */
    private double batched;

    private double sinceGap = Policy.GAP_REASON_SECONDS;

    /** Takes a step, and whether the sensor was blind before it. Returns whether motion may have been missed. */
    public boolean isGap(double step, boolean blind) {
        double longest = Policy.GAP_IN_STEPS * usualStep;
        double unexplained = step - batched;
        boolean gap = blind || (unexplained > Policy.SHORTEST_GAP_SECONDS && unexplained > longest && usualStep > 0);
        sinceGap = gap ? 0 : sinceGap + step;
        // Samples that are stamped in batches come too soon, and the long step to the next batch makes up for it.
        batched = step * Policy.GAP_IN_STEPS < usualStep
                ? Math.min(Policy.LONGEST_BATCH_SECONDS, batched + usualStep - step)
                : 0;
        double counted = step < Policy.LONGEST_BATCH_SECONDS
                ? step
                : Math.min(step, Math.max(Policy.LONGEST_BATCH_SECONDS, longest));
        usualStep = usualStep == 0 ? step : usualStep + Policy.USUAL_STEP_SHARE * (counted - usualStep);
        return gap;
    }

    void describe(Estimate estimate) {
        estimate.flag(Reason.GAP, sinceGap < Policy.GAP_REASON_SECONDS);
        estimate.flag(Reason.LOW_RATE, usualStep > Policy.SLOWEST_STEP);
    }

    @Override
    public void transfer(StateTransfer state) {
        usualStep = state.value("usual step", usualStep);
        batched = state.value("batched", batched);
        sinceGap = state.value("since gap", sinceGap);
    }
}

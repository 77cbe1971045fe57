package dev.plumbline.estimation.aiding;

import dev.plumbline.estimation.Outcome;
import dev.plumbline.estimation.constants.Policy;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** The history of an input that comes slowly, and may go wrong or stop. */
public final class Feed implements Stateful {
    private boolean everFused;
    private double sinceReading = Double.POSITIVE_INFINITY;
    private double sinceFused = Double.POSITIVE_INFINITY;
    private double interval;

    public void restart() {
        everFused = false;
        sinceReading = sinceFused = Double.POSITIVE_INFINITY;
    }

    /** Lets an epoch pass, and returns whether it brought a reading. */
    public boolean pass(double seconds, boolean reading) {
        sinceReading += seconds;
        sinceFused += seconds;
        if (reading) {
            interval = Math.min(Policy.INDEPENDENT_SECONDS, sinceReading);
            sinceReading = 0;
        }
        return reading;
    }

    /** The time that the latest reading stands for: a noise density squared, over this, is its variance. */
    public double interval() {
        return interval;
    }

    public void fused() {
        everFused = true;
        sinceFused = 0;
    }

    public boolean everFused() {
        return everFused;
    }

    public double secondsUnused() {
        return sinceFused;
    }

    public boolean isInUse() {
        return sinceFused < Policy.AID_LOST_SECONDS;
    }

    /** Whether it has stopped coming, or was in use and is no longer. */
    public boolean isLost() {
        return everFused ? !isInUse() : sinceReading >= Policy.AID_LOST_SECONDS && Double.isFinite(sinceReading);
    }

    public Outcome outcome() {
        if (sinceReading >= Policy.AID_LOST_SECONDS) {
            return Outcome.ABSENT;
        }
        return sinceFused == sinceReading ? Outcome.FUSED : Outcome.REJECTED;
    }

    @Override
    public void transfer(StateTransfer state) {
        everFused = state.value("ever fused", everFused);
        sinceReading = state.value("since reading", sinceReading);
        sinceFused = state.value("since fused", sinceFused);
        interval = state.value("interval", interval);
    }
}

package dev.plumbline.input;

import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** Extends a device's clock past the point where its counter wraps, and tells that from a restart. */
public final class WrappingCounter implements Stateful {
    /** Live, a step back of up to this long is disorder, since a datagram that was overtaken may hold many samples. */
    public static final double LIVE_DISORDER_SECONDS = 0.5;

    private final double longestStep;
    private final double disorder;
    private final double[] moduli;
    private double previous = Double.NaN;
    private double offset;

    /** Those two before the last restart, which may prove to have been an old datagram that came again. */
    private double formerTicks = Double.NaN;

    private double formerOffset;

    /** A fall counts as a wrap when, at one of these moduli, it is a step forwards of at most {@code longestSeconds}. */
    public WrappingCounter(double ticksPerSecond, double longestSeconds, double... moduli) {
        longestStep = longestSeconds * ticksPerSecond;
        disorder = LIVE_DISORDER_SECONDS * ticksPerSecond;
        this.moduli = moduli.clone();
    }

    /** The count with earlier wraps added. After a restart it is the device's own count again. */
    public double extend(double ticks) {
        // A small fall is only a sample out of order, and so is a rise to just before the last wrap.
        for (double modulus : moduli) {
            double rise = ticks - previous;
            if (offset > 0
                    && offset % modulus == 0
                    && rise < modulus
                    && modulus - rise <= Math.min(disorder, modulus / 50)) {
                return ticks + offset - modulus;
            }
        }
        if (Math.abs(ticks - previous) > disorder && ticks > formerTicks && ticks - formerTicks <= longestStep) {
            offset = formerOffset;
            formerTicks = Double.NaN;
        } else if (ticks < previous) {
            double after = offsetAfterFall(previous - ticks);
            if (after < offset) {
                formerTicks = previous;
                formerOffset = offset;
            }
            offset = after;
        }
        previous = ticks;
        return ticks + offset;
    }

    /** The count with the wraps so far added, for a reading that must not move the clock. */
    public double peek(double ticks) {
        return ticks + offset;
    }

    private double offsetAfterFall(double fall) {
        for (double modulus : moduli) {
            if (modulus > fall && modulus - fall <= Math.min(longestStep, modulus / 50)) {
                return offset + modulus;
            }
        }
        return fall > disorder ? 0 : offset;
    }

    @Override
    public void transfer(StateTransfer state) {
        previous = state.value("previous", previous);
        formerTicks = state.value("former ticks", formerTicks);
        formerOffset = state.value("former offset", formerOffset);
        offset = state.value("offset", offset);
    }
}

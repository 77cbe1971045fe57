package dev.plumbline.imu.clock;

/** Extends a device's clock past the point where its counter wraps, and tells that from a restart. */
public final class WrappingCounter {
    private final double modulus;
    private final double longestStep;
    private double previous = Double.NaN;
    private double offset;

    /** A fall counts as a wrap when it is really a step forwards of at most {@code longestStep} ticks. */
    public WrappingCounter(double modulus, double longestStep) {
        this.modulus = modulus;
        this.longestStep = longestStep;
    }

    /** The count with earlier wraps added. After a restart it is the device's own count again. */
    public double extend(double ticks) {
        if (ticks < previous) {
            double forwards = ticks + modulus - previous;
            if (forwards > 0 && forwards <= longestStep) {
                offset += modulus;
            } else if (previous - ticks > longestStep / 1000) {
                // A tiny fall is only a sample out of order.
                offset = 0;
            }
        }
        previous = ticks;
        return ticks + offset;
    }
}

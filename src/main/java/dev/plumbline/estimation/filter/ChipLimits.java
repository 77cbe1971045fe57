package dev.plumbline.estimation.filter;

import dev.plumbline.estimation.constants.DataSheet;

/** Holds what a filter has learned of its sensor against what such a chip can have. */
public final class ChipLimits {
    private ChipLimits() {}

    /**
     * The sum of the squares of what each learned error exceeds its limit by, as a share of that limit. It is 0 inside
     * the data sheet and grows smoothly. Errors far outside say that the filter's account of the motion is wrong.
     */
    public static double excessSquared(Kalman kalman) {
        return beyond(kalman.x, States.GYRO_BIAS, 3, DataSheet.MOST_GYRO_BIAS)
                + beyond(kalman.x, States.ACCEL_BIAS, 3, DataSheet.MOST_ACCEL_BIAS)
                + beyond(kalman.x, States.GYRO_GAIN, 9, DataSheet.MOST_GAIN)
                + beyond(kalman.x, States.ACCEL_GAIN, 3, DataSheet.MOST_GAIN);
    }

    private static double beyond(double[] x, int first, int count, double limit) {
        double sum = 0;
        for (int i = first; i < first + count; i++) {
            double excess = Math.max(0, Math.abs(x[i]) / limit - 1);
            sum += excess * excess;
        }
        return sum;
    }
}

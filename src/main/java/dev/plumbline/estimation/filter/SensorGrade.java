package dev.plumbline.estimation.filter;

import static dev.plumbline.estimation.filter.States.ACCEL_BIAS;
import static dev.plumbline.estimation.filter.States.ACCEL_GAIN;
import static dev.plumbline.estimation.filter.States.GYRO_BIAS;
import static dev.plumbline.estimation.filter.States.GYRO_GAIN;
import static dev.plumbline.estimation.filter.States.GYRO_SLOPE;

import dev.plumbline.estimation.constants.FittedModel;
import dev.plumbline.imu.SensorModel;
import java.util.List;

/**
 * How wrong a sensor may be at the start, as standard deviations. Wide priors cost accuracy on a good sensor and narrow
 * ones on a cheap one, so the bank tries both.
 */
public enum SensorGrade {
    /** Calibrated by its maker or its owner. */
    GOOD(0.004, 7.5e-5, 0.009, 0.05, 3e-5),

    /** An MPU-6050 as bought: about half the limits of its data sheet. */
    STOCK(0.105, 4.5e-4, 0.012, 0.3, 1.2e-4);

    public static final List<SensorGrade> ALL = List.of(values());

    /** In rad/s. */
    public final double gyroBias;

    /** In rad/s per °C. */
    private final double gyroSlope;

    /** Of either sensor's scale, as a share. A stock gyro's axes are as much askew, and a good one's half. */
    private final double scale;

    /** In m/s². */
    public final double accelBias;

    /** How the gyro's bias wanders when there is no thermometer, rad/s/√s. */
    final double blindWalk;

    SensorGrade(double gyroBias, double gyroSlope, double scale, double accelBias, double blindWalk) {
        this.gyroBias = gyroBias;
        this.gyroSlope = gyroSlope;
        this.scale = scale;
        this.accelBias = accelBias;
        this.blindWalk = blindWalk;
    }

    /** Starts the sensor's states from this grade, or from what is known of the chip where that is worse. */
    void reset(Kalman kalman, SensorModel known) {
        double gyroScale = Math.max(scale, known.gyroScale());
        double accelScale = Math.max(scale, known.accelScale());
        double offset = Math.max(accelBias, Math.min(known.accelBias(), FittedModel.MOST_LEARNABLE_OFFSET));
        kalman.reset(GYRO_BIAS, 3, 0, gyroBias * gyroBias);
        kalman.reset(GYRO_SLOPE, 3, 0, gyroSlope * gyroSlope);
        for (int i = 0; i < 9; i++) {
            kalman.reset(GYRO_GAIN + i, 1, 0, gyroScale * gyroScale * (i % 4 == 0 || this == STOCK ? 1 : 0.25));
        }
        kalman.reset(ACCEL_BIAS, 3, 0, offset * offset);
        kalman.reset(ACCEL_GAIN, 3, 0, accelScale * accelScale);
    }
}

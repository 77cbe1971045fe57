package dev.plumbline.imu;

import java.util.stream.DoubleStream;

/**
 * How wrong a sensor is expected to be: densities of its noise, and standard deviations of the errors that are left
 * after any calibration. Zero says that nothing is known beyond what the estimator assumes of a good sensor.
 *
 * @param gyroNoise rad/s/√Hz
 * @param gyroScale as a fraction
 * @param accelNoise m/s²/√Hz
 * @param accelBias m/s²
 * @param accelScale as a fraction
 */
public record SensorModel(double gyroNoise, double gyroScale, double accelNoise, double accelBias, double accelScale) {
    public static final SensorModel UNKNOWN = new SensorModel(0, 0, 0, 0, 0);

    public SensorModel {
        if (!DoubleStream.of(gyroNoise, gyroScale, accelNoise, accelBias, accelScale)
                .allMatch(v -> v >= 0 && v < 10)) {
            throw new IllegalArgumentException("a sensor's errors must be from 0 to 10, in SI units");
        }
    }
}

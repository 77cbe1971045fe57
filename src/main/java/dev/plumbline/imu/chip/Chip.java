package dev.plumbline.imu.chip;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.support.Words;
import java.util.List;
import java.util.Locale;

/**
 * The errors of one kind of chip as it leaves the factory. Limits are the datasheet's tolerances, in SI units.
 *
 * @param gyroNoise density, rad/s/√Hz
 * @param gyroBias limit, rad/s
 * @param gyroScale limit, as a fraction
 * @param accelNoise density, m/s²/√Hz
 * @param accelBias limit, m/s²
 * @param accelScale limit, as a fraction
 * @param crossAxis limit, as a fraction
 */
public record Chip(
        String name,
        double gyroNoise,
        double gyroBias,
        double gyroScale,
        double accelNoise,
        double accelBias,
        double accelScale,
        double crossAxis,
        boolean hasCompass) {
    private static final double MILLI_G = ImuSample.GRAVITY / 1000;

    public static final Chip MPU_6050 = new Chip(
            "MPU-6050",
            Math.toRadians(0.005),
            Math.toRadians(20),
            0.03,
            0.4 * MILLI_G,
            50 * MILLI_G,
            0.03,
            0.02,
            false);
    public static final Chip MPU_9250 = new Chip(
            "MPU-9250", Math.toRadians(0.01), Math.toRadians(5), 0.03, 0.3 * MILLI_G, 60 * MILLI_G, 0.03, 0.02, true);
    public static final Chip ICM_20948 = new Chip(
            "ICM-20948",
            Math.toRadians(0.015),
            Math.toRadians(5),
            0.015,
            0.23 * MILLI_G,
            50 * MILLI_G,
            0.005,
            0.02,
            true);

    public static final List<Chip> ALL = List.of(MPU_6050, MPU_9250, ICM_20948);

    /** The chip of that name, in any case and with or without its hyphen. */
    public static Chip named(String name) {
        return Words.choose(ALL, chip -> chip.name.replace("-", "").toLowerCase(Locale.ROOT), name.replace("-", ""));
    }
}

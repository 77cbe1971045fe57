package dev.plumbline.imu.sensor;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.support.Resources;
import dev.plumbline.support.Words;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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

    public static final Chip MPU_6050 = load("mpu6050");
    public static final Chip MPU_9250 = load("mpu9250");
    public static final Chip ICM_20948 = load("icm20948");
    public static final List<Chip> ALL = List.of(
            MPU_6050, MPU_9250, ICM_20948, load("icm42688p"), load("lsm6ds3"), load("lsm6dso"), load("ism330dhcx"));

    /** What to do about a look-alike whose accelerometer does not show gravity at the scale that it was set to. */
    public static final String WRONG_SCALE_CURE =
            "hold it still, and if that does not help replace it, as it does not keep to an MPU's ranges";

    /** The rest of a sentence about a chip whose identity register has that value. */
    public static String unknownIdentity(String value) {
        return "answers with the unknown identity " + value
                + ", so the wires are good; use an MPU-6050, 6500 or 9250, an ICM-20948 or 42688-P, an LSM6DS3 or DSO, or an ISM330DHCX";
    }

    /** The chip of that name, in any case and with or without its hyphen. */
    public static Chip named(String name) {
        return Words.choose(ALL, chip -> key(chip.name), key(name));
    }

    /** A look-alike has no data sheet, and is expected to be no better than the chip that it is sold as. */
    public static Optional<Chip> find(String name) {
        if (key(name).startsWith("mpuclone") || key(name).equals("mpu6515")) {
            return Optional.of(MPU_6050);
        }
        // A suffix names a later form of the same chip, as in LSM6DSOX.
        return ALL.stream().filter(chip -> key(name).startsWith(key(chip.name))).findFirst();
    }

    /** A name without its spelling. */
    public static String key(String name) {
        return name.replaceAll("[-_ ]", "").toLowerCase(Locale.ROOT);
    }

    /** The files in {@code calibration/} are flat, so they are read without the cost of starting a TOML parser. */
    private static Chip load(String file) {
        Map<String, String> values = Stream.of(
                        Resources.text("/dev/plumbline/chips/" + file + ".toml").split("\\R"))
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split(" = ", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1].replace("\"", "")));
        ToDoubleFunction<String> number = key -> Double.parseDouble(Objects.requireNonNull(values.get(key), key));
        return new Chip(
                Objects.requireNonNull(values.get("name")),
                Math.toRadians(number.applyAsDouble("gyro_noise")),
                Math.toRadians(number.applyAsDouble("gyro_bias")),
                number.applyAsDouble("gyro_scale") / 100,
                number.applyAsDouble("accel_noise") / 1000 * MILLI_G,
                number.applyAsDouble("accel_bias") * MILLI_G,
                number.applyAsDouble("accel_scale") / 100,
                number.applyAsDouble("cross_axis") / 100,
                Boolean.parseBoolean(values.get("compass")));
    }
}

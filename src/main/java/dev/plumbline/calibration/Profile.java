package dev.plumbline.calibration;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.sensor.Affine;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Words;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A calibration as a TOML file.
 *
 * @param chipLine where the file names its chip, for a complaint that the board is another
 */
public record Profile(Calibration calibration, String chipLine) {
    public static final Profile NONE = new Profile(Calibration.NONE, "");

    private static final int VERSION = 1;
    private static final List<String> KEYS = List.of(
            "version",
            "chip",
            "gyro.offset",
            "gyro.matrix",
            "gyro.temperature",
            "accel.offset",
            "accel.matrix",
            "mag.offset",
            "mag.matrix",
            "level.up",
            "level.nose_up",
            "level.heading_offset",
            "temperature.from",
            "temperature.to",
            "temperature.gyro_bias",
            "temperature.gyro_slope",
            "noise.gyro",
            "noise.accel",
            "noise.gyro_bias_instability");

    public static Profile of(TomlFile file) {
        if (!file.has("version")) {
            throw file.complaint(
                    "version", "there is no 'version = 1', so it is damaged or no calibration profile; check the path");
        }
        file.requireVersion(VERSION);
        file.refuseUnknown(KEYS);
        Calibration.Level level = new Calibration.Level(
                file.has("level.up") ? file.vector("level.up") : null,
                file.has("level.nose_up") ? file.vectors("level.nose_up", 2) : List.of(),
                file.has("level.heading_offset") ? Math.toRadians(file.number("level.heading_offset", -360, 360)) : 0);
        if (level.up() != null && Math.abs(level.up().norm() / ImuSample.GRAVITY - 1) > 0.3) {
            throw file.complaint("level.up", "level.up is not a reading of gravity; calibrate level again");
        }
        Calibration calibration = new Calibration(
                String.join("", file.texts("chip")),
                affine(file, "gyro"),
                file.has("gyro.temperature") ? file.number("gyro.temperature", -100, 200) : Double.NaN,
                affine(file, "accel"),
                affine(file, "mag"),
                level,
                file.has("temperature") ? warming(file) : null,
                file.has("noise")
                        ? new Calibration.Noise(
                                file.number("noise.gyro", 0, 1),
                                file.number("noise.accel", 0, 5),
                                file.number("noise.gyro_bias_instability", 0, 1))
                        : null);
        return new Profile(calibration, file.where("chip"));
    }

    private static Calibration.Warming warming(TomlFile file) {
        double from = file.number("temperature.from", -100, 200);
        return new Calibration.Warming(
                from,
                file.number("temperature.to", from, 200),
                file.vector("temperature.gyro_bias"),
                file.vector("temperature.gyro_slope"));
    }

    private static @Nullable Affine affine(TomlFile file, String sensor) {
        if (!file.has(sensor)) {
            return null;
        }
        List<Vector3> rows = file.vectors(sensor + ".matrix", 3);
        Affine affine = new Affine(file.vector(sensor + ".offset"), rows.get(0), rows.get(1), rows.get(2));
        if (!(affine.determinant() > 0.2 && affine.determinant() < 5)) {
            throw file.complaint(
                    sensor + ".matrix",
                    sensor + ".matrix is no correction of a real sensor; calibrate " + sensor + " again");
        }
        return affine;
    }

    public Profile with(Calibration value) {
        return new Profile(value, chipLine);
    }

    /** Refuses a board whose chip is not the one that was calibrated. */
    public void requireChip(String chip) {
        if (!calibration.chip().isEmpty() && !chip.isEmpty() && !Chip.key(chip).equals(Chip.key(calibration.chip()))) {
            throw Failure.of(chipLine + ": the profile is for another chip, " + Words.quote(calibration.chip())
                    + ", and this board is " + Words.quote(chip) + "; calibrate this board into a profile of its own");
        }
    }

    public String toml() {
        Calibration c = calibration;
        StringBuilder text = new StringBuilder(
                "# A Plumbline calibration, for one board. Vectors are in the sensor's own axes.\nversion = " + VERSION
                        + "\n");
        text.append(c.chip().isEmpty() ? "" : "chip = \"" + c.chip().replaceAll("[^\\w -]", "") + "\"\n");
        append(text, "gyro", "rad/s", c.gyro());
        text.append(
                c.gyro() == null || Double.isNaN(c.gyroTemperature())
                        ? ""
                        : "temperature = " + c.gyroTemperature() + "  # C, when the offset was measured\n");
        append(text, "accel", "m/s2", c.accel());
        append(text, "mag", "uT", c.mag());
        Calibration.Level level = c.level();
        if (!level.equals(Calibration.Level.NONE)) {
            text.append(
                    "\n# The mounting, as raw accelerometer readings: level, and before and after the nose was raised.\n[level]\n");
            text.append(level.up() == null ? "" : "up = " + list(level.up()) + "\n");
            text.append(level.noseUp().isEmpty() ? "" : "nose_up = " + rows(level.noseUp()));
            text.append("heading_offset = ")
                    .append(Math.toDegrees(level.headingOffset()))
                    .append("  # degrees, added to heading\n");
        }
        if (c.warming() != null) {
            text.append(
                    "\n# Gyro bias in rad/s at 'from', and its change per C. It is not extrapolated beyond 'from' and 'to'.\n[temperature]\n");
            text.append("from = " + c.warming().from() + "\nto = " + c.warming().to() + "\ngyro_bias = "
                    + list(c.warming().bias()) + "\ngyro_slope = "
                    + list(c.warming().slope()) + "\n");
        }
        if (c.noise() != null) {
            text.append("\n# Densities in rad/s and m/s2 per root Hz; instability in rad/s.\n[noise]\n");
            text.append("gyro = " + c.noise().gyro() + "\naccel = " + c.noise().accel() + "\ngyro_bias_instability = "
                    + c.noise().biasInstability() + "\n");
        }
        return text.toString();
    }

    private static void append(StringBuilder text, String sensor, String unit, @Nullable Affine affine) {
        if (affine != null) {
            text.append("\n# corrected = matrix x (raw - offset), in " + unit + "\n[" + sensor + "]\noffset = "
                    + list(affine.offset()));
            text.append("\nmatrix = " + rows(List.of(affine.x(), affine.y(), affine.z())));
        }
    }

    private static String rows(List<Vector3> rows) {
        return rows.stream().map(row -> "  " + list(row) + ",\n").collect(Collectors.joining("", "[\n", "]\n"));
    }

    public static String list(Vector3 v) {
        return "[" + v.x() + ", " + v.y() + ", " + v.z() + "]";
    }
}

package dev.plumbline.imu.sensor;

import dev.plumbline.geometry.Dcm;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.SensorModel;
import dev.plumbline.support.Failure;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one board, in its own axes and SI units. Each part stands on raw readings alone, so the steps
 * that find them may be done in any order.
 *
 * @param chip empty if it is not known
 * @param gyroTemperature at which the gyro's offset was measured, °C; NaN if that is not known
 */
public record Calibration(
        String chip,
        @Nullable Affine gyro,
        double gyroTemperature,
        @Nullable Affine accel,
        @Nullable Affine mag,
        Level level,
        @Nullable Warming warming,
        @Nullable Noise noise) {
    public static final Calibration NONE = new Calibration("", null, Double.NaN, null, null, Level.NONE, null, null);

    /** A uniform error within ±x has about half of x as its standard deviation. */
    private static final double SIGMA_OF_LIMIT = 0.5;

    /**
     * The mounting, as raw accelerometer readings.
     *
     * @param up with the vehicle level
     * @param noseUp before and after its nose was raised; empty if it never was
     * @param headingOffset added to heading, radians
     */
    public record Level(@Nullable Vector3 up, List<Vector3> noseUp, double headingOffset) {
        public static final Level NONE = new Level(null, List.of(), 0);
    }

    /** The gyro's bias is {@code bias + slope × (T − from)} between two temperatures, and holds steady beyond them. */
    public record Warming(double from, double to, Vector3 bias, Vector3 slope) {
        public double above(double celsius) {
            return Math.max(from, Math.min(to, celsius)) - from;
        }
    }

    /** Densities in rad/s/√Hz and m/s²/√Hz, and the gyro's bias instability in rad/s. */
    public record Noise(double gyro, double accel, double biasInstability) {}

    public Calibration withChip(String value) {
        return new Calibration(value, gyro, gyroTemperature, accel, mag, level, warming, noise);
    }

    public Calibration withGyro(Affine value, double celsius) {
        return new Calibration(chip, value, celsius, accel, mag, level, warming, noise);
    }

    /** Keeps the gyro's scale and misalignment. */
    public Calibration withGyroBias(Vector3 bias, double celsius) {
        return withGyro(Objects.requireNonNullElse(gyro, Affine.NONE).withOffset(bias), celsius);
    }

    /** Whether the two correct the accelerometer alike, and the gyro alike but for its offset. */
    public boolean hasSameScales(Calibration other) {
        return Objects.equals(accel, other.accel)
                && Objects.equals(withGyroBias(Vector3.ZERO, 0).gyro, other.withGyroBias(Vector3.ZERO, 0).gyro);
    }

    public Calibration withAccel(Affine value) {
        return new Calibration(chip, gyro, gyroTemperature, value, mag, level, warming, noise);
    }

    public Calibration withMag(Affine value) {
        return new Calibration(chip, gyro, gyroTemperature, accel, value, level, warming, noise);
    }

    public Calibration withLevel(Level value) {
        return new Calibration(chip, gyro, gyroTemperature, accel, mag, value, warming, noise);
    }

    public Calibration withWarming(Warming value) {
        return new Calibration(chip, gyro, gyroTemperature, accel, mag, level, value, noise);
    }

    public Calibration withNoise(Noise value) {
        return new Calibration(chip, gyro, gyroTemperature, accel, mag, level, warming, value);
    }

    public Vector3 force(Vector3 raw) {
        return accel == null ? raw : accel.apply(raw);
    }

    /** The force that was level, as corrected; empty if the vehicle was never levelled. */
    public Optional<Vector3> levelForce() {
        return Optional.ofNullable(level.up).map(this::force);
    }

    /** {@code rough} says which way is forward, unless the nose was raised to show it. */
    public Mounting mounting(Mounting rough) {
        Quaternion frdFromSensor = rough.frdFromSensor();
        if (level.up != null) {
            Vector3 down = force(level.up).unit().times(-1);
            Vector3 right = level.noseUp.isEmpty()
                    ? down.cross(frdFromSensor.inverse().rotate(Vector3.X))
                    : force(level.noseUp.get(1)).cross(force(level.noseUp.get(0)));
            Vector3 forward = right.cross(down);
            if (!(forward.norm() > 0.05)) {
                throw Failure.of(
                        "the profile's level has the board's forward axis pointing up or down; check --mount, or calibrate level again with the nose raised");
            }
            frdFromSensor = Dcm.ofColumns(forward.unit(), down.cross(forward.unit()), down)
                    .toQuaternion()
                    .inverse();
        }
        return level.headingOffset == 0
                ? new Mounting(frdFromSensor)
                : new Mounting(Quaternion.about(Vector3.Z, -level.headingOffset).times(frdFromSensor));
    }

    /** What was measured, and for the rest what the chip's datasheet allows. */
    public SensorModel model(Optional<Chip> kind) {
        boolean gyroDone = gyro != null && !gyro.isOffsetOnly();
        return new SensorModel(
                noise != null ? noise.gyro : kind.map(Chip::gyroNoise).orElse(0.0),
                gyroDone ? 0 : SIGMA_OF_LIMIT * kind.map(Chip::gyroScale).orElse(0.0),
                noise != null ? noise.accel : kind.map(Chip::accelNoise).orElse(0.0),
                accel != null ? 0 : SIGMA_OF_LIMIT * kind.map(Chip::accelBias).orElse(0.0),
                accel != null ? 0 : SIGMA_OF_LIMIT * kind.map(Chip::accelScale).orElse(0.0));
    }
}

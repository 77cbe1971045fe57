package dev.plumbline.input;

import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.imu.units.Unit;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about reading the input. Null leaves a matter to the input itself.
 *
 * @param clockScale true seconds for each of the board's
 * @param sensor which device, topic or instance to read, of several in one log
 */
public record ReadingOptions(
        @Nullable String format,
        @Nullable Columns columns,
        @Nullable Double hertz,
        @Nullable Unit timeUnit,
        @Nullable Unit gyroUnit,
        @Nullable Unit accelUnit,
        @Nullable Unit magUnit,
        @Nullable AxisMap magAxes,
        @Nullable Double clockScale,
        @Nullable String sensor) {
    public static final ReadingOptions NONE =
            new ReadingOptions(null, null, null, null, null, null, null, null, null, null);

    public ReadingOptions withHertz(double value) {
        return new ReadingOptions(
                format, columns, value, timeUnit, gyroUnit, accelUnit, magUnit, magAxes, clockScale, sensor);
    }

    public ReadingOptions withMagUnit(Unit value) {
        return new ReadingOptions(
                format, columns, hertz, timeUnit, gyroUnit, accelUnit, value, magAxes, clockScale, sensor);
    }

    public ReadingOptions withoutSensor() {
        return new ReadingOptions(
                format, columns, hertz, timeUnit, gyroUnit, accelUnit, magUnit, magAxes, clockScale, null);
    }

    /** These, where the user gave them, else the format's own. */
    public Scales over(Scales own) {
        return new Scales(
                Objects.requireNonNullElse(timeUnit, own.time()),
                Objects.requireNonNullElse(gyroUnit, own.gyro()),
                Objects.requireNonNullElse(accelUnit, own.accel()),
                Objects.requireNonNullElse(magUnit, own.mag()),
                Objects.requireNonNullElse(magAxes, own.magAxes()));
    }
}

package dev.plumbline.protocol;

import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.imu.units.Unit;
import org.jspecify.annotations.Nullable;

/** What the user said about reading the input. Null leaves a matter to the input itself. */
public record ReadingOptions(
        @Nullable String format,
        @Nullable Columns columns,
        @Nullable Double hertz,
        @Nullable Unit timeUnit,
        @Nullable Unit gyroUnit,
        @Nullable Unit accelUnit,
        @Nullable Unit magUnit,
        @Nullable AxisMap magAxes) {
    public static final ReadingOptions NONE = new ReadingOptions(null, null, null, null, null, null, null, null);
}

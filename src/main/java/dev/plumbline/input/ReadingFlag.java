package dev.plumbline.input;

import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.support.Numbers;
import dev.plumbline.support.Words;
import java.util.List;

/** Each thing that a user may say about reading the input, and how its text is understood. */
public enum ReadingFlag {
    FORMAT,
    COLUMNS,
    RATE,
    TIME_UNIT,
    GYRO_UNIT,
    ACCEL_UNIT,
    MAG_UNIT,
    MAG_AXES,
    CLOCK_SCALE,
    SENSOR;

    public static ReadingFlag named(String word) {
        return Words.choose(List.of(values()), ReadingFlag::word, word);
    }

    /** Without its dashes. */
    public String word() {
        return Words.of(this).replace('_', '-');
    }

    /** Throws an {@link IllegalArgumentException} that says what is allowed. */
    public ReadingOptions set(ReadingOptions old, String text) {
        return new ReadingOptions(
                this == FORMAT ? InputFormats.named(text).name() : old.format(),
                this == COLUMNS ? Columns.parse(text) : old.columns(),
                this == RATE ? Double.valueOf(Numbers.within("it", text, 0.5, 100_000)) : old.hertz(),
                this == TIME_UNIT ? Unit.time(text) : old.timeUnit(),
                this == GYRO_UNIT ? Unit.gyro(text) : old.gyroUnit(),
                this == ACCEL_UNIT ? Unit.accel(text) : old.accelUnit(),
                this == MAG_UNIT ? Unit.mag(text) : old.magUnit(),
                this == MAG_AXES ? AxisMap.parse(text) : old.magAxes(),
                this == CLOCK_SCALE ? Double.valueOf(Numbers.within("it", text, 0.8, 1.25)) : old.clockScale(),
                this == SENSOR ? text : old.sensor());
    }
}

package dev.plumbline.input;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.support.Words;

/** What a stream's numbers mean. Its methods put a reading into a sample, in SI units and the gyro's axes. */
public record Scales(Unit time, Unit gyro, Unit accel, Unit mag, AxisMap magAxes) {
    /** A unit that is not known. Readings in it come out as NaN, and so are not used. */
    public static final Unit UNKNOWN = new Unit("unknown", Double.NaN);

    public static final Scales SI =
            new Scales(Unit.SECONDS, Unit.RADIANS_PER_SECOND, Unit.METRES_PER_SECOND2, Unit.MICROTESLA, AxisMap.SAME);

    /** The end of a 16-bit range, less what some chips never reach. */
    private static final double CLIPPED_COUNTS = 32_760;

    public void gyro(ImuSample into, double x, double y, double z) {
        into.gyro(x * gyro.factor(), y * gyro.factor(), z * gyro.factor());
        into.clipped(isClipped(gyro, x, y, z), into.accelClipped());
    }

    public void accel(ImuSample into, double x, double y, double z) {
        into.accel(x * accel.factor(), y * accel.factor(), z * accel.factor());
        into.clipped(into.gyroClipped(), isClipped(accel, x, y, z));
    }

    public void mag(ImuSample into, double x, double y, double z) {
        double factor = mag.factor();
        into.mag(
                factor * AxisMap.pick(magAxes.x(), x, y, z),
                factor * AxisMap.pick(magAxes.y(), x, y, z),
                factor * AxisMap.pick(magAxes.z(), x, y, z));
    }

    private static boolean isClipped(Unit unit, double x, double y, double z) {
        double largest = Math.max(Math.abs(x), Math.max(Math.abs(y), Math.abs(z)));
        return largest >= CLIPPED_COUNTS && largest <= 32_768 && unit.isCounts();
    }

    /** For a {@link ReadingPlan#identity}: the sensors' units by their sizes, whatever they are called. */
    public String identity() {
        return Words.format(" %.4e %.4e", gyro.factor(), accel.factor());
    }
}

package dev.plumbline.input.binary;

import dev.plumbline.imu.ImuSample;

/** What every generated log shows: a vehicle that faces north and rocks in roll. Vectors are forward-right-down. */
public final class Rocking {
    static final int HERTZ = 100;

    /** The slower sensors report at every tenth sample, and are written to the file thirty samples late. */
    static final int EVERY = 10;

    static final int LATE = 30;
    static final double LATITUDE = 47.3977;
    static final double LONGITUDE = -8.5456;
    static final double ALTITUDE = 488.25;
    static final double NORTH = 0.03;
    static final double EAST = 0.04;
    static final double CLIMB = 0.02;
    static final double PASCALS = 95_000;
    static final double AIRSPEED = 1.5;

    /** 2026-01-04 00:00:00, and the same in GPS time. */
    static final long UTC = 1_767_484_800;

    static final int GPS_WEEK = 2400;
    static final int GPS_MILLIS = 18_000;

    private Rocking() {}

    public static long micros(int step) {
        return 60_000_000L + step * (1_000_000L / HERTZ);
    }

    static double roll(int step) {
        return 0.25 * (1 - Math.cos(Math.max(0, step - 2 * HERTZ) / (double) HERTZ));
    }

    /** The step whose slower readings are written with this one, or -1. */
    static int slowStep(int step) {
        return step >= LATE && step % EVERY == 0 ? step - LATE : -1;
    }

    public static double[] gyro(int step) {
        return new double[] {(roll(step) - roll(step - 1)) * HERTZ + noise(step, 1), noise(step, 2), noise(step, 3)};
    }

    public static double[] accel(int step) {
        double g = ImuSample.GRAVITY;
        return new double[] {
            noise(step, 4), noise(step, 5) - g * Math.sin(roll(step)), noise(step, 6) - g * Math.cos(roll(step))
        };
    }

    /** In units of so many µT. */
    static double[] field(int step, double unit) {
        return new double[] {22 / unit, 42 * Math.sin(roll(step)) / unit, 42 * Math.cos(roll(step)) / unit};
    }

    public static double[] forwardLeftUp(double[] v) {
        return new double[] {v[0], -v[1], -v[2]};
    }

    private static double noise(int step, int axis) {
        return 0.002 * Math.sin((double) step * step * axis);
    }
}

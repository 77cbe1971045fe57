package dev.plumbline.input.binary;

import java.util.Arrays;

/**
 * One message of any {@link Series.Kind}, as a flat row of numbers that a queue can copy. Different kinds share places in
 * the row. What a message does not give is NaN. It is mutable, so that one instance can serve a whole log.
 */
public final class LogMessage {
    static final int TIME = 0;
    static final int LOGGED = 1;

    static final int VALUE = 2;
    static final int VECTOR = 2;
    static final int ACCEL = 5;
    static final int TEMPERATURE = 8;
    static final int CLIPPED = 9;
    static final int ROTATION = 10;

    static final int POSITION = 2;
    static final int VELOCITY = 5;
    static final int RECEIVER = 8;
    static final int UTC = 11;

    static final int WIDTH = 14;

    final double[] values = new double[WIDTH];

    /** Starts a new reading, taken at that time in seconds, and forgets the last one. */
    public LogMessage at(double seconds) {
        Arrays.fill(values, Double.NaN);
        values[TIME] = values[LOGGED] = seconds;
        return this;
    }

    /** When the logger saw it, where the logger has a clock of its own. */
    public LogMessage logged(double seconds) {
        values[LOGGED] = seconds;
        return this;
    }

    /** True airspeed in m/s, or pressure in Pa. */
    public LogMessage value(double value) {
        values[VALUE] = value;
        return this;
    }

    /** An IMU's angular rate, or a compass's field, in the log's unit. */
    public LogMessage vector(double x, double y, double z) {
        return put(VECTOR, x, y, z);
    }

    public LogMessage accel(double x, double y, double z) {
        return put(ACCEL, x, y, z);
    }

    public LogMessage temperature(double celsius) {
        values[TEMPERATURE] = celsius;
        return this;
    }

    public LogMessage clipped(boolean gyro, boolean accel) {
        values[CLIPPED] = (gyro ? 1 : 0) + (accel ? 2 : 0);
        return this;
    }

    /** From the IMU's axes to the world: north-east-down in an attitude, and east-north-up beside an IMU's reading. */
    public LogMessage rotation(double w, double x, double y, double z) {
        values[ROTATION] = w;
        return put(ROTATION + 1, x, y, z);
    }

    public LogMessage position(double degreesNorth, double degreesEast, double metres) {
        return put(POSITION, Math.toRadians(degreesNorth), Math.toRadians(degreesEast), metres);
    }

    /** In m/s, with the track in radians clockwise from north. */
    public LogMessage velocity(double groundSpeed, double track, double climb) {
        return put(VELOCITY, groundSpeed, track, climb);
    }

    /** The type is numbered as by both autopilots: 2D is 2, then 3D, differential, RTK float and RTK fixed. */
    public LogMessage receiver(double fixType, double satellites, double hdop) {
        return put(RECEIVER, fixType, satellites, hdop);
    }

    /** In seconds since 1970. */
    public LogMessage utc(double seconds) {
        values[UTC] = seconds;
        return this;
    }

    private LogMessage put(int first, double a, double b, double c) {
        values[first] = a;
        values[first + 1] = b;
        values[first + 2] = c;
        return this;
    }
}

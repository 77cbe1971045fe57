package dev.plumbline.framing;

/** One sample as a sensor's converters give it, in the gyro's axes. It is mutable, so that one can serve a stream. */
public final class Counts {
    public final short[] gyro = new short[3];
    public final short[] accel = new short[3];
    public final short[] mag = new short[3];
    public short temperature;

    /** Whether {@link #mag} is a fresh reading. */
    public boolean hasMag;

    /** Rounds, and clips as a converter does. */
    public static short nearest(double value) {
        return (short) Math.max(Short.MIN_VALUE, Math.min(Short.MAX_VALUE, Math.round(value)));
    }
}

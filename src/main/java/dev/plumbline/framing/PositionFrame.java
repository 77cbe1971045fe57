package dev.plumbline.framing;

import dev.plumbline.imu.event.FixQuality;
import dev.plumbline.imu.event.GnssFix;
import java.nio.ByteBuffer;
import java.util.List;

/** The layout of the position frame, in both directions. */
public final class PositionFrame {
    /** By their numbers on the wire. */
    private static final List<FixQuality> QUALITIES = List.of(
            FixQuality.UNKNOWN,
            FixQuality.FIX_2D,
            FixQuality.FIX_3D,
            FixQuality.DIFFERENTIAL,
            FixQuality.RTK_FLOAT,
            FixQuality.RTK_FIXED);

    private static final double STEPS_PER_DEGREE = 1e7;
    private static final int NO_SATELLITES = 0xFF;
    private static final int NO_ALTITUDE = Integer.MIN_VALUE;
    private static final int NO_CLIMB = Short.MIN_VALUE;
    private static final int NO_HDOP = 0xFFFF;
    private static final int NO_UTC = 0;

    private PositionFrame() {}

    /** Leaves the fix's speed and track alone. Returns false, and changes nothing, for a place that is not on Earth. */
    public static boolean read(ByteBuffer body, GnssFix fix) {
        double north = body.getInt(3) / STEPS_PER_DEGREE;
        double east = body.getInt(7) / STEPS_PER_DEGREE;
        if (Math.abs(north) > 90 || Math.abs(east) > 180) {
            return false;
        }
        int quality = Byte.toUnsignedInt(body.get(1));
        fix.quality(quality < QUALITIES.size() ? QUALITIES.get(quality) : FixQuality.UNKNOWN)
                .satellites(known(Byte.toUnsignedInt(body.get(2)), NO_SATELLITES))
                .position(Math.toRadians(north), Math.toRadians(east))
                .altitude(known(body.getInt(11), NO_ALTITUDE) / 1000)
                .verticalSpeed(known(body.getShort(15), NO_CLIMB) / 100)
                .hdop(known(Short.toUnsignedInt(body.getShort(17)), NO_HDOP) / 100)
                .utc(known(Integer.toUnsignedLong(body.getInt(19)), NO_UTC)
                        + Short.toUnsignedInt(body.getShort(23)) / 1000.0);
        return true;
    }

    static void write(GnssFix fix, ByteBuffer body) {
        body.put(Wire.header(Wire.POSITION)).put((byte) QUALITIES.indexOf(fix.quality()));
        body.put((byte) field(fix.satellites(), 0, NO_SATELLITES - 1, NO_SATELLITES));
        body.putInt((int) Math.round(Math.toDegrees(fix.latitude()) * STEPS_PER_DEGREE));
        body.putInt((int) Math.round(Math.toDegrees(fix.longitude()) * STEPS_PER_DEGREE));
        body.putInt((int) field(fix.altitude() * 1000, NO_ALTITUDE + 1, Integer.MAX_VALUE, NO_ALTITUDE));
        body.putShort((short) field(fix.verticalSpeed() * 100, NO_CLIMB + 1, Short.MAX_VALUE, NO_CLIMB));
        body.putShort((short) field(fix.hdop() * 100, 0, NO_HDOP - 1, NO_HDOP));
        long millis = field(fix.utc() * 1000, 0, 0xFFFF_FFFFL * 1000, NO_UTC);
        body.putInt((int) (millis / 1000)).putShort((short) (millis % 1000));
    }

    private static double known(long field, long none) {
        return field == none ? Double.NaN : (double) field;
    }

    private static long field(double value, long least, long most, long none) {
        return Double.isNaN(value) ? none : Math.max(least, Math.min(most, Math.round(value)));
    }
}

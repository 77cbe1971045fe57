package dev.plumbline.output.display;

import dev.plumbline.estimation.result.Instruments;
import dev.plumbline.framing.Datagrams;
import dev.plumbline.geometry.Angle;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.units.Unit;
import java.nio.ByteBuffer;

/** Lays out GDL 90 messages and frames them. NaN stands for a value that is not known. */
final class Gdl90Messages {
    private static final int FLAG = 0x7E;
    private static final int ESCAPE = 0x7D;
    private static final short INVALID = 0x7FFF;
    private static final short UNKNOWN = (short) 0xFFFF;
    private static final int MAGNETIC = 0x8000;
    private static final int STRATUX_VERSION = 1;
    private static final double FOOT = Unit.FEET.factor();
    private static final double KNOT = Unit.KNOTS.factor();

    /** An address that belongs to no state's register, and its type. */
    private static final int OWN_ADDRESS = 0xF0_0000;

    private static final byte SELF_ASSIGNED = 1;
    private static final int AIRBORNE = 8;
    private static final int TRUE_TRACK = 1;

    /** NIC, within 185 m. A plain receiver gives no such bound, but apps take 0 for no position at all. */
    private static final int INTEGRITY = 8;

    private final ByteBuffer message = ByteBuffer.allocate(64);
    private final byte[] frame = new byte[130];

    /** The specification's heartbeat. Its time of day is the one little-endian field. */
    void heartbeat(int status1, int status2, int utcSeconds, int counts, Datagrams out) {
        message.put((byte) 0).put((byte) status1).put((byte) (status2 | (utcSeconds >> 16) << 7));
        message.putShort(Short.reverseBytes((short) utcSeconds)).putShort((short) counts);
        send(out);
    }

    void foreFlightId(String shortName, String longName, boolean aboveSeaLevel, Datagrams out) {
        message.put((byte) 0x65).put((byte) 0).put((byte) 1).putLong(-1);
        putName(shortName, 8);
        putName(longName, 16);
        message.putInt(aboveSeaLevel ? 1 : 0);
        send(out);
    }

    /** Where this aircraft is. The altitude is in metres, and the climb is in m/s. */
    void ownship(GnssFix fix, double altitude, double climb, Datagrams out) {
        message.put((byte) 0x0A).put(SELF_ASSIGNED);
        putTriple(OWN_ADDRESS);
        putTriple(semicircles(fix.latitude()));
        putTriple(semicircles(fix.longitude()));
        boolean tracked = !Double.isNaN(fix.track());
        int height = field(altitude / FOOT / 25 + 40, 0, 0xFFE, 0xFFF);
        message.putShort((short) (height << 4 | AIRBORNE | (tracked ? TRUE_TRACK : 0)));
        message.put((byte) (INTEGRITY << 4 | accuracy(fix.hdop())));
        int vertical = field(climb / FOOT * 60 / 64, -0x1FE, 0x1FE, 0x800);
        putTriple(field(fix.groundSpeed() / KNOT, 0, 0xFFE, 0xFFF) << 12 | (vertical & 0xFFF));
        message.put((byte) (tracked ? Math.round(fix.track() * 128 / Math.PI) : 0));
        // No category, a call sign of blanks, and no emergency.
        message.put((byte) 0).putLong(0x2020202020202020L).put((byte) 0);
        send(out);
    }

    /** In metres; the identity says above what. Its accuracy goes as unknown. */
    void geometricAltitude(double altitude, Datagrams out) {
        message.put((byte) 0x0B).putShort((short) field(altitude / FOOT / 5, -32_767, 32_767, 0));
        message.putShort(INVALID);
        send(out);
    }

    /** NACp: 10 is within 10 m, 9 within 30 m, and so on. A plain receiver is within 8 m for each unit of HDOP. */
    private static int accuracy(double hdop) {
        double metres = Double.isNaN(hdop) ? 50 : 8 * hdop;
        return metres < 10 ? 10 : metres < 30 ? 9 : metres < 92.6 ? 8 : metres < 185.2 ? 7 : 6;
    }

    /** Cut towards zero, as in the specification's example. */
    private static int semicircles(double radians) {
        return (int) (radians / Math.PI * 0x80_0000);
    }

    private void putTriple(int value) {
        message.put((byte) (value >> 16)).putShort((short) value);
    }

    private static int field(double value, int least, int most, int unknown) {
        return Double.isNaN(value) ? unknown : (int) Math.max(least, Math.min(most, Math.round(value)));
    }

    /** Angles in degrees, and true airspeed in m/s. Indicated airspeed goes as unknown. */
    void foreFlightAhrs(double roll, double pitch, double heading, boolean magnetic, double airspeed, Datagrams out) {
        message.put((byte) 0x65).put((byte) 1).putShort(tenths(roll)).putShort(tenths(pitch));
        message.putShort(
                Double.isNaN(heading)
                        ? UNKNOWN
                        : (short) (Angle.roundedSteps(heading, 10) | (magnetic ? MAGNETIC : 0)));
        message.putShort(UNKNOWN).putShort((short) field(airspeed / KNOT, 0, 0xFFFE, UNKNOWN));
        send(out);
    }

    /** AvareX mirrors the bank until it has seen one of these. */
    void stratuxHeartbeat(boolean attitudeValid, boolean positionValid, Datagrams out) {
        message.put((byte) 0xCC).put((byte) (STRATUX_VERSION << 2 | (positionValid ? 2 : 0) | (attitudeValid ? 1 : 0)));
        send(out);
    }

    /** Degrees, degrees a second and g. */
    void stratuxAhrs(
            double roll,
            double pitch,
            double heading,
            double slip,
            double turnRate,
            double load,
            Instruments air,
            Datagrams out) {
        message.putInt(0x4C450101).putShort(tenths(roll)).putShort(tenths(pitch));
        message.putShort(Double.isNaN(heading) ? INVALID : (short) Angle.roundedSteps(heading, 10));
        message.putShort(tenths(slip)).putShort(tenths(turnRate)).putShort(tenths(load));
        message.putShort(tenths(air.indicatedAirspeed() / KNOT));
        message.putShort((short) field(air.pressureAltitude / FOOT + 5000, 0, 0xFFFE, UNKNOWN));
        message.putShort((short) field(air.climb / FOOT * 60, -32_766, 32_766, INVALID))
                .putShort(INVALID);
        send(out);
    }

    private void putName(String name, int length) {
        for (int i = 0; i < length; i++) {
            message.put(i < name.length() ? (byte) name.charAt(i) : 0);
        }
    }

    private static short tenths(double value) {
        return (short) field(value * 10, -32_766, 32_766, INVALID);
    }

    private void send(Datagrams out) {
        message.putShort(Short.reverseBytes((short) crc(message.array(), message.position())));
        int length = 0;
        frame[length++] = FLAG;
        for (int i = 0; i < message.position(); i++) {
            byte b = message.get(i);
            if (b == FLAG || b == ESCAPE) {
                frame[length++] = ESCAPE;
                b ^= (byte) 0x20;
            }
            frame[length++] = b;
        }
        frame[length++] = FLAG;
        message.clear();
        out.send(frame, length);
    }

    /** The remainder by 0x1021 with each byte entering at the low end, which is not what libraries call CCITT. */
    static int crc(byte[] bytes, int length) {
        int crc = 0;
        for (int i = 0; i < length; i++) {
            for (int bit = 0; bit < 8; bit++) {
                crc = ((crc << 1) ^ ((crc & 0x8000) != 0 ? 0x1021 : 0)) & 0xFFFF;
            }
            crc ^= Byte.toUnsignedInt(bytes[i]);
        }
        return crc;
    }
}

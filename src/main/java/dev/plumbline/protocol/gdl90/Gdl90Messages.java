package dev.plumbline.protocol.gdl90;

import dev.plumbline.geometry.Angle;
import dev.plumbline.protocol.Datagrams;
import java.nio.ByteBuffer;

/** Lays out GDL 90 messages and frames them. NaN stands for a value that is not known. */
final class Gdl90Messages {
    private static final int FLAG = 0x7E;
    private static final int ESCAPE = 0x7D;
    private static final short INVALID = 0x7FFF;
    private static final short UNKNOWN = (short) 0xFFFF;
    private static final int MAGNETIC = 0x8000;
    private static final int STRATUX_VERSION = 1;

    private final ByteBuffer message = ByteBuffer.allocate(64);
    private final byte[] frame = new byte[130];

    /** The specification's heartbeat. Its time of day is the one little-endian field. */
    void heartbeat(int status1, int status2, int utcSeconds, int counts, Datagrams out) {
        message.put((byte) 0).put((byte) status1).put((byte) (status2 | (utcSeconds >> 16) << 7));
        message.putShort(Short.reverseBytes((short) utcSeconds)).putShort((short) counts);
        send(out);
    }

    void foreFlightId(String shortName, String longName, Datagrams out) {
        message.put((byte) 0x65).put((byte) 0).put((byte) 1).putLong(-1);
        putName(shortName, 8);
        putName(longName, 16);
        message.putInt(0);
        send(out);
    }

    /** Angles in degrees. */
    void foreFlightAhrs(double roll, double pitch, double heading, boolean magnetic, Datagrams out) {
        message.put((byte) 0x65).put((byte) 1).putShort(tenths(roll)).putShort(tenths(pitch));
        message.putShort(
                Double.isNaN(heading)
                        ? UNKNOWN
                        : (short) (Angle.roundedSteps(heading, 10) | (magnetic ? MAGNETIC : 0)));
        message.putShort(UNKNOWN).putShort(UNKNOWN);
        send(out);
    }

    /** AvareX mirrors the bank until it has seen one of these. */
    void stratuxHeartbeat(boolean attitudeValid, Datagrams out) {
        message.put((byte) 0xCC).put((byte) (STRATUX_VERSION << 2 | (attitudeValid ? 1 : 0)));
        send(out);
    }

    /** Degrees, degrees a second and g. Airspeed, altitude and vertical speed go as unknown. */
    void stratuxAhrs(
            double roll, double pitch, double heading, double slip, double turnRate, double load, Datagrams out) {
        message.putInt(0x4C450101).putShort(tenths(roll)).putShort(tenths(pitch));
        message.putShort(Double.isNaN(heading) ? INVALID : (short) Angle.roundedSteps(heading, 10));
        message.putShort(tenths(slip)).putShort(tenths(turnRate)).putShort(tenths(load));
        message.putShort(INVALID).putShort(UNKNOWN).putShort(INVALID).putShort(INVALID);
        send(out);
    }

    private void putName(String name, int length) {
        for (int i = 0; i < length; i++) {
            message.put(i < name.length() ? (byte) name.charAt(i) : 0);
        }
    }

    private static short tenths(double value) {
        return Double.isNaN(value) ? INVALID : (short) Math.max(-32_766, Math.min(32_766, Math.round(value * 10)));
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

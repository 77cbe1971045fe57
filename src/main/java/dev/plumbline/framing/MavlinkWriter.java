package dev.plumbline.framing;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Frames MAVLink 2 messages from system 1, component 1, which is what ground stations connect to. */
public final class MavlinkWriter {
    public static final int SYSTEM = 1;

    private static final int HEADER = 10;

    private final byte[] bytes = new byte[HEADER + 255 + 2];
    private final ByteBuffer frame = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    private byte sequence;

    /** Put the payload here, in wire order, and then {@link #send} it. */
    public ByteBuffer payload() {
        return frame.position(HEADER);
    }

    public void send(MavlinkMessage message, Datagrams out) {
        int end = frame.position();
        while (end > HEADER + 1 && bytes[end - 1] == 0) {
            end--;
        }
        frame.position(0)
                .put((byte) 0xFD)
                .put((byte) (end - HEADER))
                .putShort((short) 0)
                .put(sequence++);
        frame.put((byte) SYSTEM).put((byte) 1).putShort((short) message.id).put((byte) 0);
        frame.putShort(end, (short) message.checksum(bytes, 1, end));
        out.send(bytes, end + 2);
    }

    /** ASCII, cut or padded with zeros to that length. */
    public static void putText(ByteBuffer payload, String text, int length) {
        for (int i = 0; i < length; i++) {
            payload.put(i < text.length() ? (byte) text.charAt(i) : 0);
        }
    }
}

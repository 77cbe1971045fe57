package dev.plumbline.framing;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Finds checked MAVLink 1 and 2 frames in a stream. A frame of unknown type cannot be checked, and is passed over. */
public final class MavlinkReader extends ByteWindow {
    public interface Listener {
        /**
         * The payload is little-endian, padded with zeros, and overwritten after this returns.
         *
         * @param sender the system id times 256, plus the component id
         */
        void onMessage(MavlinkMessage message, int sender, ByteBuffer payload);

        /** A frame of a known type, right behind a good one, failed its checksum. */
        default void onDamage() {}
    }

    private static final byte START_1 = (byte) 0xFE;
    private static final byte START_2 = (byte) 0xFD;
    private static final int SIGNATURE = 13;

    /** No known message is longer, even with extensions to come. A false start then holds up little. */
    private static final int LONGEST_PAYLOAD = 96;

    private final Listener listener;

    private final byte[] payloadBytes = new byte[LONGEST_PAYLOAD];
    private final ByteBuffer payload = ByteBuffer.wrap(payloadBytes).order(ByteOrder.LITTLE_ENDIAN);

    public MavlinkReader(Listener listener) {
        this.listener = listener;
    }

    @Override
    protected int take(int at, int available, boolean last) {
        int filled = at + available;
        boolean second = window[at] == START_2;
        if (!second && window[at] != START_1) {
            return NO_FRAME;
        }
        int header = second ? 10 : 6;
        if (at + header > filled) {
            return NEED_MORE;
        }
        int length = unsigned(at + 1);
        int flags = second ? unsigned(at + 2) : 0;
        MavlinkMessage message = MavlinkMessage.withId(
                second ? unsigned(at + 7) | unsigned(at + 8) << 8 | unsigned(at + 9) << 16 : unsigned(at + 5));
        if (message == null || flags > 1 || length > LONGEST_PAYLOAD) {
            return NO_FRAME;
        }
        int end = at + header + length;
        if (end + 2 + flags * SIGNATURE > filled) {
            return NEED_MORE;
        }
        if (message.checksum(window, at + 1, end) != (unsigned(end) | unsigned(end + 1) << 8)) {
            if (isInStep()) {
                listener.onDamage();
            }
            return NO_FRAME;
        }
        System.arraycopy(window, at + header, payloadBytes, 0, length);
        Arrays.fill(payloadBytes, length, LONGEST_PAYLOAD, (byte) 0);
        int ids = at + (second ? 5 : 3);
        listener.onMessage(message, unsigned(ids) << 8 | unsigned(ids + 1), payload);
        return header + length + 2 + flags * SIGNATURE;
    }
}

package dev.plumbline.protocol.mavlink;

import dev.plumbline.protocol.Decoder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Finds checked MAVLink 1 and 2 frames in a stream.
 *
 * <p>A start byte also occurs in data, and a frame of unknown type cannot be checked. So only a frame with a good
 * checksum is stepped over whole; after anything else the search goes on from the very next byte.
 */
final class FrameReader implements Decoder {
    interface Listener {
        /**
         * The payload is little-endian, padded with zeros, and overwritten after this returns.
         *
         * @param sender the system id times 256, plus the component id
         */
        void onMessage(Message message, int sender, ByteBuffer payload);

        /** A frame of a known type, right behind a good one, failed its checksum. */
        default void onDamage() {}
    }

    private static final byte START_1 = (byte) 0xFE;
    private static final byte START_2 = (byte) 0xFD;
    private static final int SIGNATURE = 13;

    /** No known message is longer, even with extensions to come. A false start then holds up little. */
    private static final int LONGEST_PAYLOAD = 96;

    private final Listener listener;
    private final byte[] window = new byte[1024];
    private final byte[] payloadBytes = new byte[LONGEST_PAYLOAD];
    private final ByteBuffer payload = ByteBuffer.wrap(payloadBytes).order(ByteOrder.LITTLE_ENDIAN);
    private int filled;
    private boolean inStep;

    FrameReader(Listener listener) {
        this.listener = listener;
    }

    @Override
    public void accept(byte[] bytes, int offset, int length) {
        for (int done = 0; done < length; ) {
            int count = Math.min(length - done, window.length - filled);
            System.arraycopy(bytes, offset + done, window, filled, count);
            filled += count;
            done += count;
            scan(false);
        }
    }

    @Override
    public void finish() {
        scan(true);
    }

    private void scan(boolean last) {
        int at = 0;
        while (at < filled) {
            int taken = take(at);
            if (taken == 0 && !last) {
                break;
            }
            inStep = taken > 1;
            at += Math.max(1, taken);
        }
        filled -= at;
        System.arraycopy(window, at, window, 0, filled);
    }

    /** Returns the length of the good frame that starts here, 1 if none does, or 0 if more bytes must come first. */
    private int take(int at) {
        boolean second = window[at] == START_2;
        if (!second && window[at] != START_1) {
            return 1;
        }
        int header = second ? 10 : 6;
        if (at + header > filled) {
            return 0;
        }
        int length = unsigned(at + 1);
        int flags = second ? unsigned(at + 2) : 0;
        Message message = Message.withId(
                second ? unsigned(at + 7) | unsigned(at + 8) << 8 | unsigned(at + 9) << 16 : unsigned(at + 5));
        if (message == null || flags > 1 || length > LONGEST_PAYLOAD) {
            return 1;
        }
        int end = at + header + length;
        if (end + 2 + flags * SIGNATURE > filled) {
            return 0;
        }
        if (message.checksum(window, at + 1, end) != (unsigned(end) | unsigned(end + 1) << 8)) {
            if (inStep) {
                listener.onDamage();
            }
            return 1;
        }
        System.arraycopy(window, at + header, payloadBytes, 0, length);
        Arrays.fill(payloadBytes, length, LONGEST_PAYLOAD, (byte) 0);
        int ids = at + (second ? 5 : 3);
        listener.onMessage(message, unsigned(ids) << 8 | unsigned(ids + 1), payload);
        return header + length + 2 + flags * SIGNATURE;
    }

    private int unsigned(int at) {
        return Byte.toUnsignedInt(window[at]);
    }
}

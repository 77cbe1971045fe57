package dev.plumbline.framing;

import dev.plumbline.support.StateTransfer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;

/** Finds frames between zero bytes, undoes their byte stuffing (COBS) and checks their CRC-32. */
public final class Deframer implements Decoder {
    public interface Listener {
        /** A little-endian body without its CRC, overwritten after this returns. */
        void onBody(ByteBuffer body);

        void onDamage();
    }

    private final Listener listener;
    private final byte[] stuffed = new byte[Wire.LONGEST_STUFFED];
    private final ByteBuffer body = ByteBuffer.allocate(Wire.LONGEST_STUFFED).order(ByteOrder.LITTLE_ENDIAN);
    private final CRC32 crc = new CRC32();
    private int length;

    /** What comes before the first zero is the tail of a frame that began before anyone listened. */
    private boolean joined;

    public Deframer(Listener listener) {
        this.listener = listener;
    }

    @Override
    public void accept(byte[] bytes, int offset, int count) {
        for (int i = offset; i < offset + count; i++) {
            if (bytes[i] == 0) {
                finish();
                joined = true;
            } else if (length < stuffed.length) {
                stuffed[length++] = bytes[i];
            } else {
                length = stuffed.length + 1;
            }
        }
    }

    @Override
    public void finish() {
        if (length == 0) {
            return;
        }
        if (length <= stuffed.length && unstuff() && checksumHolds()) {
            listener.onBody(body);
        } else if (joined) {
            listener.onDamage();
        }
        length = 0;
    }

    @Override
    public void skipAhead() {
        length = 0;
        joined = false;
    }

    @Override
    public void transfer(StateTransfer state) {
        // A frame that is too long counts one byte more than the buffer holds.
        length = state.count("length", length, stuffed.length + 1);
        state.bytes("stuffed", stuffed, Math.min(length, stuffed.length));
        joined = state.value("joined", joined);
    }

    private boolean unstuff() {
        body.clear();
        for (int at = 0; at < length; ) {
            int run = Byte.toUnsignedInt(stuffed[at]);
            if (at + run > length) {
                return false;
            }
            body.put(stuffed, at + 1, run - 1);
            at += run;
            if (at < length) {
                body.put((byte) 0);
            }
        }
        body.flip();
        return true;
    }

    private boolean checksumHolds() {
        int end = body.limit() - Wire.CRC_LENGTH;
        if (end < 1) {
            return false;
        }
        crc.reset();
        crc.update(body.array(), 0, end);
        boolean holds = (int) crc.getValue() == body.getInt(end);
        body.limit(end);
        return holds;
    }
}

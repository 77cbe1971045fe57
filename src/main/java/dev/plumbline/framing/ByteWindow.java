package dev.plumbline.framing;

import dev.plumbline.support.StateTransfer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Finds frames whose start mark can also occur in data. Only a good frame is stepped over whole; after anything else
 * the search goes on from the very next byte.
 */
public abstract class ByteWindow implements Decoder {
    protected static final int NO_FRAME = 1;
    protected static final int NEED_MORE = 0;

    /** Several times the longest frame. */
    protected final byte[] window = new byte[1024];

    protected final ByteBuffer littleEndian = ByteBuffer.wrap(window).order(ByteOrder.LITTLE_ENDIAN);
    private int filled;
    private boolean inStep;

    /** Delivers the frame that starts there and returns its length, or returns one of the two constants. */
    protected abstract int take(int at, int available, boolean last);

    /** Whether a good frame ended right where {@link #take} is looking. */
    protected final boolean isInStep() {
        return inStep;
    }

    protected final int unsigned(int at) {
        return Byte.toUnsignedInt(window[at]);
    }

    @Override
    public final void accept(byte[] bytes, int offset, int length) {
        for (int done = 0; done < length; ) {
            int count = Math.min(length - done, window.length - filled);
            System.arraycopy(bytes, offset + done, window, filled, count);
            filled += count;
            done += count;
            scan(false);
        }
    }

    @Override
    public final void finish() {
        scan(true);
    }

    @Override
    public void skipAhead() {
        filled = 0;
        inStep = false;
    }

    @Override
    public void transfer(StateTransfer state) {
        filled = state.bytes("window", window, filled);
        inStep = state.value("in step", inStep);
    }

    private void scan(boolean last) {
        int at = 0;
        while (at < filled) {
            int taken = take(at, filled - at, last);
            if (taken == NEED_MORE && !last) {
                break;
            }
            inStep = taken > NO_FRAME;
            at += Math.max(1, taken);
        }
        filled -= at;
        System.arraycopy(window, at, window, 0, filled);
    }
}

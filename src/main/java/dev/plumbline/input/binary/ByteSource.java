package dev.plumbline.input.binary;

import dev.plumbline.support.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/**
 * A stream seen through a window of fixed size, so that no length in a file decides an allocation. Offsets count from
 * the cursor, numbers are little-endian, and only what {@link #has} has promised may be read.
 */
public final class ByteSource {
    /** The most that {@link #has} can promise: the longest ULog message, with room to spare. */
    public static final int MOST = 66_000;

    private final byte[] window = new byte[2 * MOST];
    private final ByteBuffer numbers = ByteBuffer.wrap(window).order(ByteOrder.LITTLE_ENDIAN);
    private InputStream in;
    private int at;
    private int end;
    private long position;
    private boolean ended;

    public ByteSource(InputStream in) {
        this.in = in;
    }

    /** Begins again on another stream. */
    public void reset(InputStream next) {
        in = next;
        at = end = 0;
        position = 0;
        ended = false;
    }

    /** Whether so many bytes follow the cursor, and fit the window. */
    public boolean has(long count) {
        return count >= 0 && count <= MOST && (count <= end - at || fill((int) count));
    }

    private boolean fill(int count) {
        if (!ended && at + Math.max(count, MOST / 2) > window.length) {
            System.arraycopy(window, at, window, 0, end - at);
            end -= at;
            at = 0;
        }
        try {
            while (!ended && end - at < count) {
                int got = in.read(window, end, window.length - end);
                ended = got < 0;
                end += Math.max(0, got);
            }
        } catch (IOException e) {
            throw Failure.reading("the log", e);
        }
        return end - at >= count;
    }

    /** Moves the cursor on. Returns false if the stream ends first, or the count is negative. */
    public boolean skip(long count) {
        long left = count;
        while (left > 0 && has(1)) {
            int step = (int) Math.min(left, end - at);
            at += step;
            position += step;
            left -= step;
        }
        return left == 0;
    }

    /** How many bytes lie behind the cursor. */
    public long position() {
        return position;
    }

    public int u8(int offset) {
        return Byte.toUnsignedInt(window[at + offset]);
    }

    public int u16(int offset) {
        return Short.toUnsignedInt(numbers.getShort(at + offset));
    }

    public long u32(int offset) {
        return Integer.toUnsignedLong(numbers.getInt(at + offset));
    }

    public long i64(int offset) {
        return numbers.getLong(at + offset);
    }

    /** So many bytes, or those before the first zero. */
    public String text(int offset, int length) {
        int used = 0;
        while (used < length && window[at + offset + used] != 0) {
            used++;
        }
        return new String(window, at + offset, used, StandardCharsets.ISO_8859_1);
    }

    /** Whether the bytes there begin with these characters. */
    public boolean matches(int offset, String text) {
        for (int i = 0; i < text.length(); i++) {
            if (u8(offset + i) != text.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    /** For parsers that work in place: the cursor is at {@link #cursor} in it, until the next {@link #has}. */
    public byte[] array() {
        return window;
    }

    public int cursor() {
        return at;
    }

    /** The next bytes as a stream. Reading it moves the cursor. */
    public InputStream slice(long length) {
        long start = position;
        return new InputStream() {
            @Override
            public int read() {
                int value = position - start < length && has(1) ? u8(0) : -1;
                ByteSource.this.skip(value < 0 ? 0 : 1);
                return value;
            }

            @Override
            public int read(byte[] into, int offset, int most) {
                long left = length - (position - start);
                if (left <= 0 || !has(1)) {
                    return most == 0 ? 0 : -1;
                }
                int count = (int) Math.min(left, Math.min(most, end - at));
                System.arraycopy(window, at, into, offset, count);
                ByteSource.this.skip(count);
                return count;
            }
        };
    }
}

package dev.plumbline.support;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.LongStream;

/** A reusable buffer of ASCII text that takes numbers without allocating. One thread owns it. */
public final class Ascii {
    private static final long[] POWERS =
            LongStream.iterate(1, power -> 10 * power).limit(19).toArray();
    private static final int LONGEST_NUMBER = 32;

    private byte[] bytes;
    private int length;

    public Ascii(int capacity) {
        bytes = new byte[capacity];
    }

    /** The backing array, valid up to {@link #length()} and until the next change. */
    public byte[] bytes() {
        return bytes;
    }

    public int length() {
        return length;
    }

    public Ascii clear() {
        length = 0;
        return this;
    }

    public Ascii add(char c) {
        reserve(1);
        bytes[length++] = (byte) c;
        return this;
    }

    /** The text must be ASCII. */
    public Ascii add(String text) {
        reserve(text.length());
        for (int i = 0; i < text.length(); i++) {
            bytes[length++] = (byte) text.charAt(i);
        }
        return this;
    }

    /** Several times quicker, for text that is used again and again. */
    public Ascii add(byte[] text) {
        reserve(text.length);
        System.arraycopy(text, 0, bytes, length, text.length);
        length += text.length;
        return this;
    }

    public Ascii whole(long value) {
        return scaled(value, 0);
    }

    /** A finite value with exactly that many decimals, at most 9, and never a negative zero. */
    public Ascii fixed(double value, int decimals) {
        double scaled = value * POWERS[decimals];
        if (!(Math.abs(scaled) < 9e18)) {
            return add(Double.toString(value));
        }
        // Under the quick compiler, rint is a call to native code. This sum has no bits left for a fraction, so it
        // rounds alike.
        return scaled((long) (Math.abs(scaled) < 0x1p51 ? scaled + 0x1.8p52 - 0x1.8p52 : Math.rint(scaled)), decimals);
    }

    /** As {@link #fixed}, less trailing zeros. */
    public Ascii trimmed(double value, int decimals) {
        fixed(value, decimals);
        if (decimals > 0 && Math.abs(value) * POWERS[decimals] < 9e18) {
            while (bytes[length - 1] == '0') {
                length--;
            }
            if (bytes[length - 1] == '.') {
                length--;
            }
        }
        return this;
    }

    /** Seconds, to the nanosecond where a double holds that, else (as in Unix time) to the microsecond. */
    public Ascii seconds(double value) {
        return trimmed(value, Math.abs(value) < 1e6 ? 9 : 6);
    }

    /** {@code steps} × 10<sup>-decimals</sup>. */
    public Ascii scaled(long steps, int decimals) {
        reserve(LONGEST_NUMBER);
        if (steps < 0) {
            bytes[length++] = '-';
        }
        long rest = Math.abs(steps);
        int digits = decimals + 1;
        while (digits < POWERS.length && rest >= POWERS[digits]) {
            digits++;
        }
        length += digits + (decimals > 0 ? 1 : 0);
        byte[] out = bytes;
        int at = length;
        for (int written = 1; written <= digits; written++) {
            // The quick compiler divides by a call too. Up to 2³¹, this product gives the same tenth.
            long above = (rest >>> 31) == 0 ? (rest * 0xCCCCCCCDL) >>> 35 : rest / 10;
            out[--at] = (byte) ('0' + (rest - 10 * above));
            rest = above;
            if (written == decimals) {
                out[--at] = '.';
            }
        }
        return this;
    }

    @Override
    public String toString() {
        return new String(bytes, 0, length, StandardCharsets.US_ASCII);
    }

    /** Small enough for the quick compiler to put in line. */
    private void reserve(int more) {
        if (length + more > bytes.length) {
            grow(more);
        }
    }

    private void grow(int more) {
        bytes = Arrays.copyOf(bytes, 2 * (length + more));
    }
}

package dev.plumbline.input.binary.ros;

import dev.plumbline.input.binary.ByteSource;
import java.nio.charset.StandardCharsets;

/**
 * Reads the fields of one serialised message in order. ROS 1 packs them little-endian. ROS 2's CDR says its byte order in
 * four opening bytes, and aligns each number to its size. Reading past the end gives zeros, and is remembered.
 */
final class MessageCursor {
    private static final int CDR_HEADER = 4;

    private ByteSource in;
    private int origin;
    private int at;
    private int end;
    private int widestAlignment;
    private boolean bigEndian;
    private boolean broken;
    private boolean cdr;
    private int textStart;
    private int textLength;

    MessageCursor(ByteSource in) {
        this.in = in;
    }

    /** The message is the next so many bytes. */
    void begin(ByteSource source, int length, boolean isCdr) {
        in = source;
        cdr = isCdr;
        end = length;
        origin = at = cdr ? CDR_HEADER : 0;
        // Kinds 0 and 1 are classic CDR, and 6 and 7 its second version; the odd ones are little-endian.
        int kind = !cdr ? 1 : length < CDR_HEADER || in.u8(0) != 0 ? -1 : in.u8(1);
        broken = kind != 0 && kind != 1 && kind != 6 && kind != 7;
        bigEndian = kind % 2 == 0;
        widestAlignment = !cdr ? 1 : kind >= 6 ? 4 : 8;
    }

    boolean isBroken() {
        return broken;
    }

    /** Reads a std_msgs/Header, and returns its stamp in seconds. Its frame is then the {@link #text}. */
    double header() {
        if (!cdr) {
            unsigned(4);
        }
        double stamp = (double) unsigned(4) + (double) unsigned(4) / 1e9;
        long length = unsigned(4);
        textStart = at;
        skip(length);
        textLength = broken ? 0 : (int) length;
        while (textLength > 0 && in.u8(textStart + textLength - 1) == 0) {
            textLength--;
        }
        return stamp;
    }

    String text() {
        return new String(in.array(), in.cursor() + textStart, textLength, StandardCharsets.ISO_8859_1);
    }

    int textLength() {
        return textLength;
    }

    boolean textIs(String text) {
        return text.length() == textLength && in.matches(textStart, text);
    }

    double float64() {
        return Double.longBitsToDouble(unsigned(8));
    }

    /** Reads a 3 by 3 covariance, and returns whether it marks its quantity as absent. */
    boolean isAbsent() {
        boolean absent = float64() == -1;
        skip(8L * 8);
        return absent;
    }

    void skipIntegers() {
        skip(4 * unsigned(4));
    }

    long unsigned(int size) {
        skip(-(at - origin) & (Math.min(size, widestAlignment) - 1));
        int start = at;
        skip(size);
        if (broken) {
            return 0;
        }
        long value = size == 8 ? in.i64(start) : size == 4 ? in.u32(start) : size == 2 ? in.u16(start) : in.u8(start);
        return bigEndian ? Long.reverseBytes(value) >>> (64 - 8 * size) : value;
    }

    void skip(long count) {
        broken |= count > end - at;
        at += broken ? 0 : (int) count;
    }
}

package dev.plumbline.input.binary;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Builds a record, little-endian. */
final class Bytes {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    Bytes whole(int size, long... values) {
        for (long value : values) {
            for (int i = 0; i < size; i++) {
                out.write((int) (value >>> (8 * i)));
            }
        }
        return this;
    }

    Bytes floats(double... values) {
        Arrays.stream(values).forEach(value -> whole(4, Float.floatToIntBits((float) value)));
        return this;
    }

    Bytes doubles(double... values) {
        Arrays.stream(values).forEach(value -> whole(8, Double.doubleToLongBits(value)));
        return this;
    }

    Bytes raw(byte[] bytes) {
        out.writeBytes(bytes);
        return this;
    }

    Bytes text(String text) {
        return raw(text.getBytes(StandardCharsets.ISO_8859_1));
    }

    Bytes padded(String text, int length) {
        return text(text).raw(new byte[length - text.length()]);
    }

    /** After its 32-bit length. */
    Bytes counted(Bytes part) {
        return whole(4, part.size()).raw(part.array());
    }

    Bytes counted(String text) {
        return counted(new Bytes().text(text));
    }

    Bytes aligned(int size) {
        return raw(new byte[-size() & (size - 1)]);
    }

    int size() {
        return out.size();
    }

    byte[] array() {
        return out.toByteArray();
    }
}

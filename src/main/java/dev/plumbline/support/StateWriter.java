package dev.plumbline.support;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;

/**
 * Saves state as bytes for {@link StateReader}. Each entry is its type, its label, and then its value.
 *
 * <p>The labels repeat a great deal, so compress the bytes before storing them.
 */
public final class StateWriter implements StateTransfer {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    private StateWriter() {}

    public static byte[] save(Stateful whole) {
        StateWriter writer = new StateWriter();
        whole.transfer(writer);
        return writer.out.toByteArray();
    }

    @Override
    public double value(String label, double value) {
        begin(StateEntry.DOUBLE, label);
        number(Double.doubleToRawLongBits(value), Long.BYTES);
        return value;
    }

    @Override
    public long value(String label, long value) {
        begin(StateEntry.LONG, label);
        number(value, Long.BYTES);
        return value;
    }

    @Override
    public int value(String label, int value) {
        begin(StateEntry.INT, label);
        number(value, Integer.BYTES);
        return value;
    }

    @Override
    public boolean value(String label, boolean value) {
        begin(StateEntry.BOOLEAN, label);
        out.write(value ? 1 : 0);
        return value;
    }

    @Override
    public <E extends Enum<E>> E value(String label, E value) {
        begin(StateEntry.ENUM, label);
        text(value.name());
        return value;
    }

    @Override
    public String value(String label, String value) {
        begin(StateEntry.TEXT, label);
        text(value);
        return value;
    }

    @Override
    public int count(String label, int count, int most) {
        return value(label, count);
    }

    @Override
    public void values(String label, double[] values) {
        begin(StateEntry.DOUBLES, label);
        number(values.length, Integer.BYTES);
        for (double value : values) {
            number(Double.doubleToRawLongBits(value), Long.BYTES);
        }
    }

    @Override
    public int bytes(String label, byte[] buffer, int length) {
        begin(StateEntry.BYTES, label);
        number(length, Integer.BYTES);
        out.write(buffer, 0, length);
        return length;
    }

    @Override
    public void part(String label, Stateful part) {
        begin(StateEntry.PART, label);
        part.transfer(this);
        begin(StateEntry.END, "");
    }

    private void begin(StateEntry type, String label) {
        out.write(type.code);
        text(label);
    }

    private void text(String text) {
        byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
        number(utf8.length, Integer.BYTES);
        out.writeBytes(utf8);
    }

    /** Big-endian. */
    private void number(long value, int bytes) {
        for (int i = bytes - 1; i >= 0; i--) {
            out.write((int) (value >> (Byte.SIZE * i)));
        }
    }
}

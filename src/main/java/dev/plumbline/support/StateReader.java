package dev.plumbline.support;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Restores what {@link StateWriter} saved. No value is handed over unless its type and label are those asked for. */
public final class StateReader implements StateTransfer {
    private final ByteBuffer in;

    private StateReader(byte[] saved) {
        in = ByteBuffer.wrap(saved);
    }

    /** Returns false if the bytes have another layout. The object may then be half restored: throw it away. */
    public static boolean restore(Stateful whole, byte[] saved) {
        StateReader reader = new StateReader(saved);
        try {
            whole.transfer(reader);
            return !reader.in.hasRemaining();
        } catch (IllegalArgumentException | BufferUnderflowException otherLayout) {
            return false;
        }
    }

    @Override
    public double value(String label, double value) {
        expect(StateEntry.DOUBLE, label);
        return in.getDouble();
    }

    @Override
    public long value(String label, long value) {
        expect(StateEntry.LONG, label);
        return in.getLong();
    }

    @Override
    public int value(String label, int value) {
        expect(StateEntry.INT, label);
        return in.getInt();
    }

    @Override
    public boolean value(String label, boolean value) {
        expect(StateEntry.BOOLEAN, label);
        return in.get() != 0;
    }

    @Override
    public <E extends Enum<E>> E value(String label, E value) {
        expect(StateEntry.ENUM, label);
        return Enum.valueOf(value.getDeclaringClass(), text());
    }

    @Override
    public String value(String label, String value) {
        expect(StateEntry.TEXT, label);
        return text();
    }

    @Override
    public int count(String label, int count, int most) {
        expect(StateEntry.INT, label);
        return countUpTo(most);
    }

    @Override
    public void values(String label, double[] values) {
        expect(StateEntry.DOUBLES, label);
        require(in.getInt() == values.length);
        for (int i = 0; i < values.length; i++) {
            values[i] = in.getDouble();
        }
    }

    @Override
    public int bytes(String label, byte[] buffer, int length) {
        expect(StateEntry.BYTES, label);
        int saved = countUpTo(buffer.length);
        in.get(buffer, 0, saved);
        return saved;
    }

    @Override
    public void part(String label, Stateful part) {
        expect(StateEntry.PART, label);
        part.transfer(this);
        expect(StateEntry.END, "");
    }

    private void expect(StateEntry type, String label) {
        require(in.get() == type.code && text().equals(label));
    }

    private String text() {
        byte[] utf8 = new byte[countUpTo(in.remaining())];
        in.get(utf8);
        return new String(utf8, StandardCharsets.UTF_8);
    }

    private int countUpTo(int most) {
        int count = in.getInt();
        require(count >= 0 && count <= most);
        return count;
    }

    private static void require(boolean fits) {
        if (!fits) {
            throw new IllegalArgumentException("the state has another layout");
        }
    }
}

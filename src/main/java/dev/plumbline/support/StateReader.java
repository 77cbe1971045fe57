package dev.plumbline.support;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Restores what {@link StateWriter} saved. No value is handed over unless its type and label are those asked for. */
public final class StateReader implements StateTransfer {
    /** How well saved bytes fit the object that they were restored into. */
    public enum Agreement {
        EXACT,
        /** Another release's layout. What had no entry has kept its value, and entries that nothing asked for were left out. */
        PARTIAL,
        /** The bytes are damaged, or an entry does not fit. The object may be half restored: throw it away. */
        NONE
    }

    private static final int DEEPEST = 32;

    /** The value's bytes; or, for a part, its own entries. */
    private record Entry(StateEntry type, String label, ByteBuffer value, List<Entry> inside) {}

    /** Of the part that is being restored: those that have not been asked for yet. */
    private List<Entry> entries;

    private boolean exact = true;

    private StateReader(List<Entry> entries) {
        this.entries = entries;
    }

    public static Agreement restore(Stateful whole, byte[] saved) {
        try {
            StateReader reader = new StateReader(parse(ByteBuffer.wrap(saved), 0));
            whole.transfer(reader);
            return reader.exact && reader.entries.isEmpty() ? Agreement.EXACT : Agreement.PARTIAL;
        } catch (IllegalArgumentException | BufferUnderflowException damaged) {
            return Agreement.NONE;
        }
    }

    private static List<Entry> parse(ByteBuffer in, int depth) {
        require(depth < DEEPEST);
        List<Entry> entries = new ArrayList<>();
        while (depth > 0 || in.hasRemaining()) {
            StateEntry type = StateEntry.of(in.get());
            String label = text(slice(in, in.getInt()));
            if (type == StateEntry.END) {
                require(depth > 0);
                break;
            }
            long length = switch (type) {
                case DOUBLE, LONG -> Long.BYTES;
                case INT -> Integer.BYTES;
                case BOOLEAN -> 1;
                case ENUM, TEXT, BYTES -> in.getInt();
                case DOUBLES -> (long) Double.BYTES * in.getInt();
                case PART, END -> 0;
            };
            entries.add(new Entry(
                    type, label, slice(in, length), type == StateEntry.PART ? parse(in, depth + 1) : List.of()));
        }
        return entries;
    }

    private static ByteBuffer slice(ByteBuffer in, long length) {
        require(length >= 0 && length <= in.remaining());
        ByteBuffer slice = in.slice(in.position(), (int) length);
        in.position(in.position() + (int) length);
        return slice;
    }

    /** Entries with one label come in the order in which they were saved. */
    private Optional<Entry> take(StateEntry type, String label) {
        for (int i = 0; i < entries.size(); i++) {
            if (entries.get(i).type == type && entries.get(i).label.equals(label)) {
                exact &= i == 0;
                return Optional.of(entries.remove(i));
            }
        }
        exact = false;
        return Optional.empty();
    }

    private <T> T read(StateEntry type, String label, Function<ByteBuffer, T> decode, T kept) {
        return take(type, label).map(Entry::value).map(decode).orElse(kept);
    }

    @Override
    public double value(String label, double value) {
        return read(StateEntry.DOUBLE, label, ByteBuffer::getDouble, value);
    }

    @Override
    public long value(String label, long value) {
        return read(StateEntry.LONG, label, ByteBuffer::getLong, value);
    }

    @Override
    public int value(String label, int value) {
        return read(StateEntry.INT, label, ByteBuffer::getInt, value);
    }

    @Override
    public boolean value(String label, boolean value) {
        return read(StateEntry.BOOLEAN, label, in -> in.get() != 0, value);
    }

    @Override
    public <E extends Enum<E>> E value(String label, E value) {
        return read(StateEntry.ENUM, label, in -> Enum.valueOf(value.getDeclaringClass(), text(in)), value);
    }

    @Override
    public String value(String label, String value) {
        return read(StateEntry.TEXT, label, StateReader::text, value);
    }

    @Override
    public int count(String label, int count, int most) {
        int saved = value(label, count);
        require(saved >= 0 && saved <= most);
        return saved;
    }

    @Override
    public void values(String label, double[] values) {
        take(StateEntry.DOUBLES, label).ifPresent(entry -> {
            require(entry.value.remaining() == Double.BYTES * values.length);
            entry.value.asDoubleBuffer().get(values);
        });
    }

    @Override
    public int bytes(String label, byte[] buffer, int length) {
        return read(
                StateEntry.BYTES,
                label,
                in -> {
                    require(in.remaining() <= buffer.length);
                    return in.get(buffer, 0, in.remaining()).position();
                },
                length);
    }

    @Override
    public void part(String label, Stateful part) {
        take(StateEntry.PART, label).ifPresent(entry -> {
            List<Entry> outside = entries;
            entries = entry.inside;
            part.transfer(this);
            exact &= entries.isEmpty();
            entries = outside;
        });
    }

    private static String text(ByteBuffer utf8) {
        return StandardCharsets.UTF_8.decode(utf8).toString();
    }

    private static void require(boolean fits) {
        if (!fits) {
            throw new IllegalArgumentException("the state is damaged, or does not fit");
        }
    }
}

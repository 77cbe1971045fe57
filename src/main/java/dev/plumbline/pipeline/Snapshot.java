package dev.plumbline.pipeline;

import dev.plumbline.support.Notices;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Copies the changing state of the product's own objects to bytes, and back into objects that were built the same way.
 *
 * <p>It goes by reflection so that no field can be forgotten. Fields marked {@code transient} are left out, as are
 * collections and what is fixed at construction. Each object's bytes begin with a hash of its fields' names, so that
 * state from a release with other fields is refused and never misread.
 */
final class Snapshot {
    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            return Stream.<Class<?>>iterate(type, each -> each != Object.class, Class::getSuperclass)
                    .flatMap(each -> Stream.of(each.getDeclaredFields()))
                    .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
                            && field.trySetAccessible())
                    .sorted(Comparator.comparing(Field::getName))
                    .toList();
        }
    };

    private final DataInputStream in;
    private final DataOutputStream out;
    private final boolean restoring;
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

    private Snapshot(InputStream in, OutputStream out, boolean restoring) {
        this.in = new DataInputStream(in);
        this.out = new DataOutputStream(out);
        this.restoring = restoring;
    }

    static void save(Object root, OutputStream out) {
        try {
            new Snapshot(InputStream.nullInputStream(), out, false).visit(root);
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException("cannot take a snapshot", e);
        }
    }

    /** Returns false if the bytes do not fit these objects, which must then be thrown away. */
    static boolean restore(Object root, InputStream in) {
        try {
            new Snapshot(in, OutputStream.nullOutputStream(), true).visit(root);
            return true;
        } catch (IOException | ReflectiveOperationException | IllegalArgumentException e) {
            return false;
        }
    }

    private void visit(@Nullable Object object) throws IOException, ReflectiveOperationException {
        if (object instanceof ByteBuffer buffer) {
            byte[] content = new byte[buffer.capacity()];
            buffer.duplicate().clear().get(content);
            visit(content);
            int limit = (int) number(buffer.limit());
            int position = (int) number(buffer.position());
            buffer.clear().put(content).limit(limit).position(position);
        } else if (object != null && object.getClass().isArray()) {
            expect(Array.getLength(object));
            Class<?> part = object.getClass().getComponentType();
            for (int i = 0; i < Array.getLength(object); i++) {
                if (part.isPrimitive()) {
                    Array.set(object, i, value(part, Array.get(object, i)));
                } else {
                    visit(Array.get(object, i));
                }
            }
        } else if (object != null && isOwn(object.getClass()) && seen.add(object)) {
            visitFields(object);
        }
    }

    private static boolean isOwn(Class<?> type) {
        return type.getName().startsWith("dev.plumbline.")
                && !type.isHidden()
                && !type.isRecord()
                && !type.isEnum()
                && !Notices.class.isAssignableFrom(type);
    }

    private void visitFields(Object object) throws IOException, ReflectiveOperationException {
        List<Field> fields = FIELDS.get(object.getClass());
        expect(fields.stream().mapToInt(field -> field.getName().hashCode()).sum());
        for (Field field : fields) {
            Class<?> type = field.getType();
            boolean fixed = Modifier.isFinal(field.getModifiers());
            if (!fixed && (type.isPrimitive() || type.isEnum() || type.isRecord() || type == String.class)) {
                field.set(object, value(type, field.get(object)));
            } else if (fixed || !type.isArray()) {
                visit(field.get(object));
            }
        }
    }

    /** Writes the value and returns it, or returns the one that was read. */
    private @Nullable Object value(Class<?> type, @Nullable Object value)
            throws IOException, ReflectiveOperationException {
        if (type == double.class || type == float.class) {
            double number = Double.longBitsToDouble(
                    number(Double.doubleToRawLongBits(value == null ? 0 : ((Number) value).doubleValue())));
            return type == float.class ? (Object) (float) number : (Object) number;
        } else if (type == boolean.class) {
            return octet(Boolean.TRUE.equals(value) ? 1 : 0) != 0;
        } else if (type == byte.class) {
            return octet(value == null ? 0 : (Byte) value);
        } else if (type.isPrimitive()) {
            long number = number(value == null ? 0 : ((Number) value).longValue());
            return type == int.class ? (Object) (int) number : (Object) number;
        } else if (octet(value == null ? 0 : 1) == 0) {
            return null;
        } else if (type.isRecord()) {
            RecordComponent[] parts = type.getRecordComponents();
            @Nullable Object[] values = new Object[parts.length];
            for (int i = 0; i < parts.length; i++) {
                values[i] = value(
                        parts[i].getType(),
                        restoring ? null : parts[i].getAccessor().invoke(value));
            }
            return restoring
                    ? type.getConstructor(Stream.of(parts)
                                    .map(RecordComponent::getType)
                                    .toArray(Class<?>[]::new))
                            .newInstance(values)
                    : value;
        }
        out.writeUTF(String.valueOf(value));
        String text = restoring ? in.readUTF() : String.valueOf(value);
        return type.isEnum() ? type.getField(text).get(null) : text;
    }

    private long number(long value) throws IOException {
        out.writeLong(value);
        return restoring ? in.readLong() : value;
    }

    private byte octet(int value) throws IOException {
        out.writeByte(value);
        return restoring ? in.readByte() : (byte) value;
    }

    private void expect(long shape) throws IOException {
        if (number(shape) != shape) {
            throw new IOException("the state has another shape");
        }
    }
}

package dev.plumbline.testing;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Compares two of the product's objects field by field, all the way down, to find state that was not restored. */
public final class ObjectGraph {
    private final Set<String> ignored;
    private final Map<String, String> fills;
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<String> differences = new ArrayList<>();

    private ObjectGraph(Set<String> ignored, Map<String, String> fills) {
        this.ignored = ignored;
        this.fills = fills;
    }

    /**
     * The paths at which the two differ. Fields are named as {@code Class.field}.
     *
     * @param fills for an array that is only partly in use, the field beside it that says how much
     */
    public static List<String> differences(Object a, Object b, Set<String> ignored, Map<String, String> fills) {
        ObjectGraph graph = new ObjectGraph(ignored, fills);
        graph.compare(a.getClass().getSimpleName(), a, b);
        return graph.differences;
    }

    private void compare(String path, Object a, Object b) {
        if (Objects.equals(a, b)) {
            return;
        }
        if (a == null || b == null || a.getClass() != b.getClass()) {
            differences.add(path + ": " + a + " against " + b);
        } else if (a instanceof Collection<?> items) {
            compare(path, items.toArray(), ((Collection<?>) b).toArray());
        } else if (a.getClass().isArray()) {
            compare(path + ".length", Array.getLength(a), Array.getLength(b));
            compareElements(path, a, b, Integer.MAX_VALUE);
        } else if (a instanceof Enum || !a.getClass().getName().startsWith("dev.plumbline.")) {
            differences.add(path + ": " + a + " against " + b);
        } else if (!a.getClass().isHidden() && seen.add(a)) {
            for (Class<?> type = a.getClass(); type != Object.class; type = type.getSuperclass()) {
                compareFields(path, type, a, b);
            }
        }
    }

    private void compareElements(String path, Object a, Object b, int most) {
        for (int i = 0; i < Math.min(most, Math.min(Array.getLength(a), Array.getLength(b))); i++) {
            compare(path + "[" + i + "]", Array.get(a, i), Array.get(b, i));
        }
    }

    private void compareFields(String path, Class<?> type, Object a, Object b) {
        for (Field field : type.getDeclaredFields()) {
            String own = field.getName();
            String name = type.getSimpleName() + "." + own;
            if (Modifier.isStatic(field.getModifiers()) || ignored.contains(name)) {
                continue;
            }
            if (fills.containsKey(name)) {
                compareElements(path + "." + own, asArray(read(type, own, a)), asArray(read(type, own, b)), (Integer)
                        read(type, fills.get(name), a));
            } else {
                compare(path + "." + own, read(type, own, a), read(type, own, b));
            }
        }
    }

    private static Object read(Class<?> type, String name, Object owner) {
        try {
            Field field = type.getDeclaredField(name);
            field.setAccessible(true);
            return field.get(owner);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Object asArray(Object many) {
        return many instanceof Collection<?> items ? items.toArray() : many;
    }
}

package dev.plumbline.input.binary.autopilot;

import dev.plumbline.input.binary.Scalar;
import dev.plumbline.support.Failure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The layouts that a ULog declares, such as {@code sensor_mag:uint64_t timestamp;float[3] field;}. */
final class ULogFormats {
    /** One number of a message. */
    record Field(int offset, Scalar type) {}

    /** An array, or with a count of one a single value. The type is null where it is another message. */
    private record Member(
            String name, int offset, int count, @Nullable Scalar type) {}

    /** @param leastSize without the padding at its end, which loggers leave out */
    record Layout(List<Member> members, int size, int leastSize) {
        /** That element of the first of these members that the message has. */
        @Nullable
        Field field(int index, String... names) {
            for (String name : names) {
                for (Member member : members) {
                    if (member.type != null && member.name.equals(name) && index < member.count) {
                        return new Field(member.offset + index * member.type.size(), member.type);
                    }
                }
            }
            return null;
        }
    }

    private static final int MOST_CHARACTERS = 2 << 20;
    private static final int DEEPEST_NESTING = 8;
    private static final int LARGEST_MESSAGE = 0xFFFF;
    private static final Pattern MEMBER = Pattern.compile("(\\w++)(?:\\[(\\d{1,5})])? (\\S++)");
    private static final Map<String, Scalar> TYPES = Map.ofEntries(
            Map.entry("int8_t", Scalar.I8),
            Map.entry("uint8_t", Scalar.U8),
            Map.entry("bool", Scalar.U8),
            Map.entry("char", Scalar.U8),
            Map.entry("int16_t", Scalar.I16),
            Map.entry("uint16_t", Scalar.U16),
            Map.entry("int32_t", Scalar.I32),
            Map.entry("uint32_t", Scalar.U32),
            Map.entry("int64_t", Scalar.I64),
            Map.entry("uint64_t", Scalar.I64),
            Map.entry("float", Scalar.F32),
            Map.entry("double", Scalar.F64));

    private final Map<String, String> declared = new HashMap<>();
    private final Map<String, Optional<Layout>> resolved = new HashMap<>();
    private int characters;

    void declare(String text) {
        int colon = text.indexOf(':');
        if (colon > 0 && declared.putIfAbsent(text.substring(0, colon), text.substring(colon + 1)) == null) {
            characters += text.length();
        }
        if (characters > MOST_CHARACTERS) {
            throw Failure.of("it declares over " + (MOST_CHARACTERS >> 20)
                    + " MB of message formats, which no PX4 does; check that it is the right file");
        }
    }

    /** Empty if it is undeclared, malformed, too large, or contains itself. */
    Optional<Layout> layout(String name) {
        return layout(name, 0);
    }

    private Optional<Layout> layout(String name, int depth) {
        String text = declared.get(name);
        if (text == null || depth > DEEPEST_NESTING) {
            return Optional.empty();
        }
        Optional<Layout> layout = resolved.get(name);
        if (!resolved.containsKey(name)) {
            layout = parse(text, depth);
            resolved.put(name, layout);
        }
        return Objects.requireNonNull(layout);
    }

    private Optional<Layout> parse(String text, int depth) {
        List<Member> members = new ArrayList<>();
        long size = 0;
        long leastSize = 0;
        for (String part : text.split(";", -1)) {
            if (part.isBlank()) {
                continue;
            }
            Matcher member = MEMBER.matcher(part.strip());
            if (!member.matches()) {
                return Optional.empty();
            }
            Scalar type = TYPES.get(member.group(1));
            int each = type != null
                    ? type.size()
                    : layout(member.group(1), depth + 1).map(Layout::size).orElse(-1);
            int count = member.group(2) == null ? 1 : Integer.parseInt(member.group(2));
            members.add(new Member(member.group(3), (int) size, count, type));
            // vehicle_gnss holds a receiver's whole message, whose fields count as its own.
            if (type == null && member.group(3).equals("receiver")) {
                int start = (int) size;
                layout(member.group(1), depth + 1)
                        .ifPresent(inner -> inner.members.forEach(field ->
                                members.add(new Member(field.name, start + field.offset, field.count, field.type))));
            }
            size += (long) each * count;
            if (each < 0 || size > LARGEST_MESSAGE) {
                return Optional.empty();
            }
            leastSize = member.group(3).startsWith("_padding") ? leastSize : size;
        }
        return Optional.of(new Layout(List.copyOf(members), (int) size, (int) leastSize));
    }
}

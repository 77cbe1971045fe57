package dev.plumbline.input.file;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.plumbline.input.text.NumberTable;
import dev.plumbline.support.Failure;
import dev.plumbline.support.JsonText;
import dev.plumbline.support.Notices;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * JSON that is not a line for each sample, as lines that are: one long document, or batches of samples under one time.
 * A batch's samples are spread evenly from its time to the next batch's.
 */
final class JsonDocument extends InputStream {
    /** In bytes, for one record, which is held in memory. */
    private static final int LONGEST_RECORD = 4 << 20;

    /** The name of a list of objects or of lists. */
    private static final Pattern LIST = Pattern.compile("\"([^\"]{1,60})\"\\s*:\\s*\\[\\s*[{\\[]");

    private final JsonParser json;
    private final boolean listed;
    private final Notices notices;
    private InputStream lines = InputStream.nullInputStream();
    private @Nullable Map<String, Object> held;
    private final Map<String, Double> steps = new HashMap<>();
    private long recordStart;
    private boolean ended;

    /** {@code head} is the start of the same text, which {@link #isOne} has accepted. */
    JsonDocument(InputStream text, String head, Notices notices) throws IOException {
        json = JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .build()
                .createParser(text);
        Matcher first = LIST.matcher(head);
        listed = head.stripLeading().startsWith("[") || (first.find() && !NumberTable.namesSensor(first.group(1)));
        this.notices = notices;
    }

    static boolean isOne(String head) {
        return Pattern.compile("\\uFEFF?\\s*(\\[\\s*)?\\{\\s*\"").matcher(head).lookingAt()
                && (LIST.matcher(head).results().anyMatch(list -> NumberTable.namesSensor(list.group(1)))
                        || head.lines().limit(3).anyMatch(line -> line.split("},\\s*\\{", 12).length == 12));
    }

    /** The next element of a list, or the next document if there are no lists of records; null at the end. */
    private @Nullable Map<String, Object> next() throws IOException {
        try {
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token == JsonToken.START_OBJECT
                        && (!listed || json.getParsingContext().getParent().inArray())) {
                    Map<String, Object> fields = new LinkedHashMap<>();
                    recordStart = json.currentLocation().getByteOffset();
                    readFields("", fields);
                    return fields;
                }
            }
        } catch (JsonProcessingException e) {
            notices.say("the JSON is cut or damaged at byte "
                    + json.currentLocation().getByteOffset() + "; it was read up to there");
        }
        return null;
    }

    /** Objects that only wrap others are flattened, so that a batch's time and its lists stand side by side. */
    private void readFields(String prefix, Map<String, Object> into) throws IOException {
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            String name = json.currentName();
            if (json.nextToken() == JsonToken.START_OBJECT) {
                readFields(prefix + name + " ", into);
            } else {
                into.put(prefix + name, readValue());
            }
        }
    }

    private Object readValue() throws IOException {
        if (json.currentLocation().getByteOffset() - recordStart > LONGEST_RECORD) {
            throw Failure.of("one record of the JSON is over " + (LONGEST_RECORD >> 20) + " MB; export it as CSV");
        }
        if (json.currentToken() == JsonToken.START_OBJECT) {
            Map<String, Object> fields = new LinkedHashMap<>();
            readFields("", fields);
            return fields;
        }
        if (json.currentToken() == JsonToken.START_ARRAY) {
            List<Object> items = new ArrayList<>();
            while (json.nextToken() != JsonToken.END_ARRAY) {
                items.add(readValue());
            }
            return items;
        }
        return json.currentToken().isNumeric() ? (Object) json.getDoubleValue() : json.getText();
    }

    private static boolean isBatch(String name, Object value) {
        return value instanceof List<?> items
                && !items.isEmpty()
                && (items.get(0) instanceof Map || items.get(0) instanceof List)
                && NumberTable.namesSensor(name);
    }

    private String unpack(Map<String, Object> batch, @Nullable Map<String, Object> following) {
        int count = batch.entrySet().stream()
                .mapToInt(field -> isBatch(field.getKey(), field.getValue()) ? ((List<?>) field.getValue()).size() : 1)
                .max()
                .orElse(0);
        batch.forEach((name, value) -> {
            if (following != null
                    && NumberTable.namesTime(name)
                    && value instanceof Double time
                    && following.get(name) instanceof Double next) {
                // A lost batch leaves a gap, and does not stretch the one before it.
                steps.merge(
                        name,
                        (next - time) / count,
                        (last, now) -> now > 0 && (now < 1.5 * last || last <= 0) ? now : last);
            }
        });
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < count; i++) {
            Map<String, Object> sample = new LinkedHashMap<>(batch);
            int place = i;
            sample.replaceAll((name, value) -> value instanceof List<?> items && isBatch(name, value)
                    ? items.get(place * items.size() / count)
                    : value instanceof Double time ? (Object) (time + place * steps.getOrDefault(name, 0.0)) : value);
            text.append(JsonText.of(sample)).append('\n');
        }
        return text.toString();
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int done = lines.readNBytes(into, offset, length);
        while (done < length && !ended) {
            Map<String, Object> following = next();
            ended = following == null;
            lines = new ByteArrayInputStream(
                    (held == null ? "" : unpack(held, following)).getBytes(StandardCharsets.UTF_8));
            held = following;
            done += lines.readNBytes(into, offset + done, length - done);
        }
        return done == 0 && length > 0 ? -1 : done;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public void close() throws IOException {
        json.close();
    }
}

package dev.plumbline.testing;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** Jackson's strict reading of an object, flattened: {@code q[0]} and {@code a.b} are keys. */
public record Json(Map<String, Object> values) {
    public static Json parse(String text) {
        Map<String, Object> values = new LinkedHashMap<>();
        try (JsonParser parser = new JsonFactory().createParser(text)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token.isScalarValue()) {
                    String key = parser.getParsingContext()
                            .pathAsPointer()
                            .toString()
                            .substring(1);
                    values.put(
                            key.replaceAll("/(\\d+)", "[$1]").replace('/', '.'),
                            token.isNumeric() ? (Object) parser.getDoubleValue() : parser.getValueAsString());
                }
            }
        } catch (IOException e) {
            throw new AssertionError("not JSON: " + text, e);
        }
        return new Json(values);
    }

    public double number(String key) {
        return (Double) values.get(key);
    }

    public String text(String key) {
        return (String) values.get(key);
    }
}

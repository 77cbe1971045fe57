package dev.plumbline.output.file;

import dev.plumbline.output.InstrumentField;
import dev.plumbline.support.JsonText;
import java.util.Map;
import java.util.stream.Stream;

/** The topics of the file, each with the JSON Schema of its messages. Foxglove knows its own schemas by their names. */
public enum Topic {
    TRANSFORM("/tf", "foxglove.FrameTransform"),
    FIX("/fix", "foxglove.LocationFix"),
    ATTITUDE("/attitude", "plumbline.Attitude");

    final String path;
    final String schemaName;

    Topic(String path, String schemaName) {
        this.path = path;
        this.schemaName = schemaName;
    }

    String schema() {
        Map<String, Object> fields = JsonText.object("timestamp", object("time", typed("integer", "sec", "nsec")));
        fields.putAll(
                switch (this) {
                    case TRANSFORM -> transform();
                    case FIX -> fix();
                    case ATTITUDE -> attitude();
                });
        return JsonText.of(object(schemaName, fields));
    }

    private static Map<String, Object> transform() {
        Map<String, Object> fields = typed("string", "parent_frame_id", "child_frame_id");
        fields.put("translation", object("foxglove.Vector3", typed("number", "x", "y", "z")));
        fields.put("rotation", object("foxglove.Quaternion", typed("number", "x", "y", "z", "w")));
        return fields;
    }

    private static Map<String, Object> fix() {
        Map<String, Object> fields = typed("string", "frame_id");
        fields.putAll(typed("number", "latitude", "longitude", "altitude"));
        fields.put("position_covariance", JsonText.object("type", "array", "items", Map.of("type", "number")));
        fields.putAll(typed("integer", "position_covariance_type"));
        return fields;
    }

    private static Map<String, Object> attitude() {
        Map<String, Object> fields = typed("string", "status", "heading_reference", "reasons");
        fields.putAll(typed("number", "t", "yaw", "pitch", "roll", "tilt_sigma", "heading_sigma"));
        fields.putAll(typed("number", "turn_rate", "slip", "load_factor"));
        InstrumentField.ALL.forEach(instrument -> fields.putAll(typed("number", instrument.word)));
        return fields;
    }

    private static Map<String, Object> typed(String type, String... names) {
        Map<String, Object> fields = JsonText.object();
        Stream.of(names).forEach(name -> fields.put(name, Map.of("type", type)));
        return fields;
    }

    private static Map<String, Object> object(String title, Map<String, Object> fields) {
        return JsonText.object("title", title, "type", "object", "properties", fields);
    }
}

package dev.plumbline.input.binary.ros;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A driver's own type of message that holds a sensor_msgs/Imu.
 *
 * @param ahead the size in bytes of each field before that one, or {@link #HEADER} or {@link #STRING}
 */
record OwnType(List<Integer> ahead) {
    static final OwnType PLAIN = new OwnType(List.of());

    /** So much of a type's definition is looked at. */
    static final int LONGEST_DEFINITION = 4096;

    private static final int HEADER = 0;
    private static final int STRING = -1;

    /** Empty if the definition has no such field, or only behind a list or another type, whose size is not known here. */
    static Optional<OwnType> of(String definition) {
        List<Integer> ahead = new ArrayList<>();
        for (String line :
                definition.lines().takeWhile(line -> !line.startsWith("===")).toList()) {
            String field = line.replaceFirst("#.*", "").strip();
            // A constant takes no room in a message.
            switch (field.contains("=") ? "" : field.replaceFirst("\\s.*", "").replace("/msg/", "/")) {
                case "" -> {}
                case "sensor_msgs/Imu" -> {
                    return Optional.of(new OwnType(List.copyOf(ahead)));
                }
                case "Header", "std_msgs/Header" -> ahead.add(HEADER);
                case "string" -> ahead.add(STRING);
                case "bool", "byte", "char", "int8", "uint8" -> ahead.add(1);
                case "int16", "uint16" -> ahead.add(2);
                case "int32", "uint32", "float32" -> ahead.add(4);
                case "int64", "uint64", "float64" -> ahead.add(8);
                case "time", "duration", "builtin_interfaces/Time" -> ahead.addAll(List.of(4, 4));
                default -> {
                    return Optional.empty();
                }
            }
        }
        return Optional.empty();
    }

    /** Reads up to the Imu. Returns the stamp of a header on the way, or 0. */
    double skipAhead(MessageCursor message) {
        double stamp = 0;
        for (int i = 0; i < ahead.size(); i++) {
            switch (ahead.get(i)) {
                case HEADER -> stamp = message.header();
                case STRING -> message.skip(message.unsigned(4));
                default -> message.unsigned(ahead.get(i));
            }
        }
        return stamp;
    }
}

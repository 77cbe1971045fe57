package dev.plumbline.input.text;

import dev.plumbline.input.Channel;
import dev.plumbline.support.Stateful;
import java.util.List;

/** Takes the numbers out of one kind of line, as they are written. It may keep state between lines. */
interface RowParser extends Stateful {
    enum Result {
        /** The values hold a whole sample. */
        ROW,
        /** Nothing to deliver, and nothing wrong: part of a sample, or a line that is not data. */
        OTHER,
        /** A row of a device that the stream's head did not have. */
        STRANGER,
        MALFORMED
    }

    /** Writes into {@code values} by {@link Channel} ordinal. The caller fills them with NaN after each row. */
    Result parse(byte[] bytes, int start, int end, double[] values);

    /** Whether the line last parsed, which had no line end, looks cut in its last number. */
    default boolean looksCut() {
        return false;
    }

    /** Lines were left out here, so a sample that spans lines must start again. */
    default void skipAhead() {}

    static boolean hasAll(double[] values, List<Channel> sensor) {
        int first = sensor.get(0).ordinal();
        return !Double.isNaN(values[first] + values[first + 1] + values[first + 2]);
    }
}

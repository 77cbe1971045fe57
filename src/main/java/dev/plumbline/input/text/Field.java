package dev.plumbline.input.text;

import java.util.List;

/**
 * A table's column or a printed value, with some examples of what it holds.
 *
 * @param texts as they are written
 * @param values the same as numbers or times; NaN for those that are neither
 */
record Field(String name, ColumnNames.Meaning meaning, List<String> texts, List<Double> values) {
    boolean isClockText() {
        return 2 * texts.stream().filter(text -> text.contains(":")).count()
                > texts.stream().filter(text -> !text.isEmpty()).count();
    }

    double value(int row) {
        return row < values.size() ? values.get(row) : Double.NaN;
    }
}

package dev.plumbline.input.text;

import dev.plumbline.input.Channel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The names of a table's columns.
 *
 * @param line its place among the lines
 * @param cells as that line has them
 * @param names the same, with what the rows above and below add: a sensor's name over its axes, and units
 */
record Header(int line, List<String> cells, List<String> names, List<ColumnNames.Meaning> meanings) {
    private static final int WITHIN_LINES = 200;

    /** The first line that names a sensor's axes; failing that, the last line of words ahead of the numbers. */
    static Optional<Header> of(List<Line> lines, Dialect dialect) {
        Cells cells = new Cells(dialect);
        Optional<Header> wordsOnly = Optional.empty();
        boolean begun = false;
        for (int i = 0; i < Math.min(lines.size(), WITHIN_LINES); i++) {
            Line line = lines.get(i);
            if (cells.split(line.bytes, 0, line.bytes.length).countNumbers() >= 3) {
                begun |= cells.count() == dialect.width();
                continue;
            }
            // Some loggers separate the names otherwise than the numbers.
            for (char delimiter : new char[] {dialect.delimiter(), ',', ';', '\t', ' '}) {
                List<String> names = split(line, delimiter);
                if (fits(names, lines, dialect)) {
                    Header header = at(i, names, lines, delimiter);
                    if (header.namesSensor()) {
                        return Optional.of(header);
                    }
                    boolean plain = !begun
                            && cells.countNumbers() == 0
                            && delimiter == dialect.delimiter()
                            && delimiter != ' '
                            && !areUnits(names);
                    wordsOnly = plain ? Optional.of(header) : wordsOnly;
                }
            }
        }
        return wordsOnly;
    }

    boolean namesSensor() {
        return meanings.stream()
                        .map(ColumnNames.Meaning::channel)
                        .filter(c -> c != null && c.first() != c && c.first() != Channel.QW)
                        .count()
                >= 2;
    }

    private static Header at(int line, List<String> cells, List<Line> lines, char delimiter) {
        List<String> names = new ArrayList<>(cells);
        List<String> above = line == 0 ? List.of() : split(lines.get(line - 1), delimiter);
        String group = "";
        for (int i = 0; i < names.size() && above.size() > 2; i++) {
            group = i < above.size() && !above.get(i).isEmpty() ? above.get(i) : group;
            boolean lone = names.get(i).matches("(?i)[wxyz]\\s*([(\\[].*)?")
                    || names.get(i).isEmpty();
            names.set(i, lone ? (group + " " + names.get(i)).strip() : names.get(i));
        }
        for (Line below : lines.subList(line + 1, Math.min(lines.size(), line + 3))) {
            List<String> units = split(below, delimiter);
            for (int i = 0; areUnits(units) && i < Math.min(units.size(), names.size()); i++) {
                names.set(
                        i,
                        names.get(i)
                                + (UnitNames.isUnit(units.get(i))
                                        ? " (" + units.get(i).replaceAll("[()\\[\\]]", "") + ")"
                                        : ""));
            }
        }
        return new Header(
                line,
                cells,
                List.copyOf(names),
                names.stream().map(ColumnNames::meaning).toList());
    }

    private static boolean areUnits(List<String> cells) {
        return cells.stream().filter(UnitNames::isUnit).count() >= 3;
    }

    /** Less any comment mark and title before it, and any type around a name, as in {@code %float(GyroX)}. */
    static List<String> split(Line line, char delimiter) {
        byte[] bytes = line.text
                .replaceFirst("^\\s*(#|%|//)\\s*(?i:[a-z ]*(format|columns|fields): *(\"(?=%))?)?", "")
                .replaceAll("%[a-z]+\\((\\w+)\\)\"?", "$1")
                .getBytes(StandardCharsets.UTF_8);
        return new Cells(new Dialect(delimiter, false, 0))
                .split(bytes, 0, bytes.length)
                .texts();
    }

    /** Either the names or the rows may have empty cells at the end, which the other lacks. */
    private static boolean fits(List<String> names, List<Line> lines, Dialect dialect) {
        int width = dialect.width();
        if (names.size() >= width) {
            return names.stream().skip(width).allMatch(String::isEmpty);
        }
        Line row = lines.get(Math.max(0, Math.min(lines.size(), WITHIN_LINES + 2) - 2));
        Cells cells = new Cells(dialect).split(row.bytes, 0, row.bytes.length);
        return names.size() >= 3
                && cells.count() == width
                && IntStream.range(names.size(), width).allMatch(i -> cells.length(i) == 0);
    }
}

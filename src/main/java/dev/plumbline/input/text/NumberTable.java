package dev.plumbline.input.text;

import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import dev.plumbline.input.Columns;
import dev.plumbline.input.Head;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Any table of numbers under a header, in whatever dialect: a phone's sensor file, or a list of attitudes. */
public final class NumberTable {
    private static final int HEAD_LINES = 300;

    private final List<String> names;
    private final Cells cells;

    private NumberTable(List<String> names, Dialect dialect) {
        this.names = names;
        this.cells = new Cells(dialect);
    }

    /** The header is the last line of words before the numbers that has a name for each column. */
    public static Optional<NumberTable> of(Head head) {
        List<Line> lines = Line.of(head, HEAD_LINES);
        return Dialect.of(lines)
                .filter(dialect -> dialect.width() <= Columns.MOST)
                .flatMap(dialect -> {
                    Cells cells = new Cells(dialect);
                    return lines.stream()
                            .takeWhile(line -> cells.split(line.bytes, 0, line.bytes.length)
                                            .countNumbers()
                                    < 3)
                            .map(line -> cells.split(line.bytes, 0, line.bytes.length)
                                    .texts())
                            .filter(texts -> Math.abs(texts.size() - dialect.width()) <= 1)
                            .reduce((earlier, later) -> later)
                            .map(texts -> new NumberTable(texts, dialect));
                });
    }

    public static boolean namesSensor(String name) {
        return ColumnNames.sensor(name) != null;
    }

    public static boolean namesTime(String name) {
        return ColumnNames.meaning(name).channel() == Channel.T;
    }

    public List<String> names() {
        return names;
    }

    /** The first column whose name, in lower case and less any unit and punctuation, matches. */
    public OptionalInt column(String regex) {
        return IntStream.range(0, names.size())
                .filter(i -> names.get(i)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[(\\[].*|[^\\p{L}\\d]", "")
                        .matches(regex))
                .findFirst();
    }

    /** The columns that hold that channel, going by their names. */
    public List<Integer> columns(Channel channel) {
        return IntStream.range(0, names.size())
                .filter(i -> ColumnNames.meaning(names.get(i)).channel() == channel)
                .boxed()
                .toList();
    }

    /** The time column, preferably one whose unit is stated. */
    public Optional<Integer> timeColumn() {
        return columns(Channel.T).stream()
                .max(Comparator.comparing(i -> unit(i, Channel.T).isPresent()));
    }

    /** The unit that the column's name states, if it is taken to hold that channel. */
    public Optional<Unit> unit(int column, Channel channel) {
        String name = names.get(column);
        Unit own = ColumnNames.meaning(name).unit();
        return Optional.ofNullable(
                own != null
                        ? own
                        : ColumnNames.meaning(name.replaceFirst("^[^(\\[]*", channel.word() + " "))
                                .unit());
    }

    /** Fills in the values of those columns, and returns whether the first {@code needed} are numbers. */
    public boolean read(byte[] line, int start, int end, int[] columns, int needed, double[] values) {
        cells.split(line, start, end);
        for (int i = 0; i < columns.length; i++) {
            values[i] = cells.time(columns[i]);
            if (i < needed && !Double.isFinite(values[i])) {
                return false;
            }
        }
        return true;
    }
}

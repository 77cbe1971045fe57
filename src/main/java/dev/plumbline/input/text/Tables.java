package dev.plumbline.input.text;

import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import dev.plumbline.input.Columns;
import dev.plumbline.support.Failure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out the columns of a table: from its header, from {@code --columns}, or by a maker's habit. */
final class Tables {
    private static final int EXAMPLE_ROWS = 600;

    private final List<Line> lines;
    private final Dialect dialect;
    private final Optional<Header> header;
    private final Maker maker;
    private final Preamble preamble;
    private final @Nullable String sensor;
    private final Cells cells;

    /** {@code sensor} is the device that the user chose, if any. */
    Tables(List<Line> lines, Dialect dialect, @Nullable String sensor) {
        if (dialect.width() > Columns.MOST) {
            throw Failure.of("the rows have over " + Columns.MOST + " columns; cut the file down to the sensors' own");
        }
        this.lines = lines;
        this.dialect = dialect;
        this.sensor = sensor;
        cells = new Cells(dialect);
        header = Header.of(lines, dialect);
        List<Line> ahead = header.map(found -> lines.subList(0, found.line() + 1))
                .orElseGet(() -> lines.stream()
                        .limit(EXAMPLE_ROWS)
                        .takeWhile(line -> !isRow(line))
                        .toList());
        maker = Makers.of(ahead);
        preamble = Preamble.of(ahead, maker);
    }

    /** Whatever its names mean. */
    Optional<Header> header() {
        return header;
    }

    /** Empty unless a header names a sensor's axes. */
    Optional<Layout> byHeader() {
        return header.filter(Header::namesSensor).flatMap(this::byHeader);
    }

    private Optional<Layout> byHeader(Header found) {
        Optional<Devices.Tag> tag = tag();
        List<Field> fields = fields(tag);
        FieldChoice choice = new FieldChoice(fields, maker, sensor, tag.isPresent(), preamble.hertz());
        Columns columns = new Columns(choice.cells());
        refuseMissingAxis(found, columns);
        if (Stream.of(Channel.GX, Channel.AX, Channel.MX).noneMatch(columns.channels()::contains)) {
            return Optional.empty();
        }
        boolean ownForm = found.names().stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList()
                .containsAll(List.of("gx", "gy", "gz", "ax", "ay", "az"));
        return Optional.of(new Layout(
                maker.nameOr(dialect.toString()) + ", columns "
                        + columns.toString().replaceFirst("(,_)+$", "")
                        + tag.map(Devices.Tag::note).orElse("") + choice.notes(),
                columns.channels(),
                withPreamble(choice.units()),
                maker,
                ownForm,
                timing(columns, fields),
                Optional.of(columns),
                () -> new DelimitedRows(dialect, columns, found.cells(), choice.clock(), tag)));
    }

    private static void refuseMissingAxis(Header header, Columns columns) {
        List<@Nullable Channel> named = new ArrayList<>();
        header.meanings().stream().filter(ColumnNames.Meaning::exact).forEach(meaning -> named.add(meaning.channel()));
        for (List<Channel> axes : List.of(Channel.GYRO, Channel.ACCEL)) {
            List<Channel> missing =
                    axes.stream().filter(axis -> !named.contains(axis)).toList();
            if (missing.size() == 1 && !columns.channels().containsAll(axes)) {
                throw Failure.of("in the header, " + missing.get(0).word()
                        + " is missing; a sensor needs all three axes; say what each column is with --columns");
            }
        }
    }

    /** As the user, or a guess, says. */
    Layout by(Columns given) {
        int spare = dialect.width() - given.cells().size();
        if (spare < 0) {
            throw Failure.of("--columns names " + given.cells().size() + " columns but the rows have " + dialect.width()
                    + "; correct it");
        }
        Optional<Devices.Tag> tag = tag();
        if (sensor != null && tag.isEmpty()) {
            throw Failure.of(
                    "no column names the rows' sensor, and --columns chooses among the columns; leave out --sensor");
        }
        List<Field> fields = fields(tag);
        // The header's units still count where it agrees about the sensor.
        Map<Channel, Unit> units = new HashMap<>();
        for (int i = 0; i < given.cells().size(); i++) {
            Channel ours = given.cells().get(i).channel();
            Channel theirs = fields.get(i).meaning().channel();
            Unit unit = fields.get(i).meaning().unit();
            if (ours != null && theirs != null && unit != null && ours.first() == theirs.first()) {
                units.put(ours.first(), unit);
            }
        }
        // Columns that the user has named, and perhaps flipped, are not turned any further.
        Maker unturned = new Maker(
                "",
                maker.sign(),
                maker.habits().stream()
                        .filter(habit -> habit instanceof Maker.Ticks || habit instanceof Maker.Usual)
                        .toList());
        return new Layout(
                dialect + ", columns " + given + (spare > 0 ? " and " + spare + " more that are not used" : "")
                        + tag.map(Devices.Tag::note).orElse(""),
                given.channels(),
                withPreamble(units),
                unturned,
                true,
                timing(given, fields),
                Optional.of(given),
                () -> new DelimitedRows(dialect, given, List.of(), Optional.empty(), tag));
    }

    /** One for each maker whose numbers, with no header, have this shape. */
    List<Layout> bare() {
        String text = Makers.text(lines);
        return Makers.BARE.stream()
                .filter(each -> sensor == null
                        && dialect.delimiter() == ','
                        && each.sign().matcher(text).find())
                .flatMap(each -> each.habit(Maker.Bare.class).stream()
                        .map(Maker.Bare::columns)
                        .filter(columns -> columns.cells().size() == dialect.width())
                        .map(columns -> new Layout(
                                each.name(),
                                columns.channels(),
                                Map.of(),
                                each,
                                false,
                                timing(columns, fields(Optional.empty())),
                                Optional.of(columns),
                                () -> new DelimitedRows(
                                        dialect, columns, List.of(), Optional.empty(), Optional.empty()))))
                .toList();
    }

    private Map<Channel, Unit> withPreamble(Map<Channel, Unit> ofColumns) {
        Map<Channel, Unit> units = new HashMap<>(preamble.units());
        units.putAll(ofColumns);
        return Map.copyOf(units);
    }

    private Layout.Timing timing(Columns columns, List<Field> fields) {
        boolean clockText = IntStream.range(0, columns.cells().size())
                .anyMatch(i -> columns.cells().get(i).channel() == Channel.T
                        && fields.get(i).isClockText());
        return new Layout.Timing(clockText, false, preamble.hertz());
    }

    /** All the rows are looked at, as one device's may follow another's. */
    private Optional<Devices.Tag> tag() {
        return header.filter(found -> found.names().stream().anyMatch(Devices::mayName))
                .flatMap(found -> Devices.tag(fields(rows().toList(), true), maker, sensor));
    }

    private List<Field> fields(Optional<Devices.Tag> tag) {
        return fields(
                rows().filter(line -> tag.isEmpty()
                                || split(line)
                                        .text(tag.get().place())
                                        .equals(tag.get().device()))
                        .limit(EXAMPLE_ROWS)
                        .toList(),
                false);
    }

    private List<Field> fields(List<Line> rows, boolean devicesOnly) {
        List<Field> fields = IntStream.range(0, dialect.width())
                .mapToObj(i -> header.filter(found -> i < found.names().size())
                        .map(found -> new Field(
                                found.names().get(i), found.meanings().get(i), new ArrayList<>(), new ArrayList<>()))
                        .orElseGet(() -> new Field("", ColumnNames.Meaning.NONE, new ArrayList<>(), new ArrayList<>())))
                .toList();
        int[] wanted = IntStream.range(0, fields.size())
                .filter(i -> !devicesOnly || Devices.mayName(fields.get(i).name()))
                .toArray();
        for (Line row : rows) {
            split(row);
            for (int i : wanted) {
                fields.get(i).texts().add(cells.text(i));
                fields.get(i).values().add(cells.time(i));
            }
        }
        return fields;
    }

    private Stream<Line> rows() {
        return lines.stream()
                .skip(header.map(found -> found.line() + 1).orElse(0))
                .filter(this::isRow);
    }

    private boolean isRow(Line line) {
        return split(line).count() >= dialect.width() - 1 && cells.countNumbers() >= 3;
    }

    private Cells split(Line line) {
        return cells.split(line.bytes, 0, line.bytes.length);
    }
}

package dev.plumbline.input.text;

import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import dev.plumbline.input.Columns;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Words;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table whose rows say which sensor they are of, in one of their first cells: {@code Gyro,1520,0.1,0.2,0.3}. Each kind
 * may have a header of its own, all may share one, or the rows may hold just a time and three axes.
 */
final class RowKinds implements RowParser {
    private static final int MOST_CELLS_AHEAD = 3;

    /** One sensor's rows, which have {@code name} in the cell at {@code place}. */
    private record Kind(int place, String name, Channel sensor) {}

    private record Rows(Kind kind, Dialect dialect, Columns columns, FieldChoice choice, boolean clockText) {}

    private final Cells cells;
    private final List<Kind> kinds;
    private final List<byte[]> names;
    private final List<DelimitedRows> parsers;

    private RowKinds(List<Rows> all) {
        cells = new Cells(all.get(0).dialect);
        kinds = all.stream().map(Rows::kind).toList();
        names = kinds.stream()
                .map(kind -> kind.name.getBytes(StandardCharsets.UTF_8))
                .toList();
        parsers = all.stream()
                .map(rows ->
                        new DelimitedRows(rows.dialect, rows.columns, List.of(), rows.choice.clock(), Optional.empty()))
                .toList();
    }

    /** Empty unless there are rows of a gyro and rows of an accelerometer. */
    static Optional<Layout> layout(List<Line> lines, Dialect dialect) {
        Cells cells = new Cells(dialect);
        Map<Kind, List<Line>> byKind = new LinkedHashMap<>();
        for (Line line : dialect.delimiter() == ' ' ? List.<Line>of() : lines) {
            cells.split(line.bytes, 0, line.bytes.length);
            for (int place = 0; place < MOST_CELLS_AHEAD; place++) {
                String name = Double.isNaN(cells.time(place)) && cells.countNumbers() > 3 ? cells.text(place) : "";
                Channel sensor =
                        name.matches("\\$?[\\w .-]+") && !name.matches("(?i).*lin.*") ? ColumnNames.sensor(name) : null;
                if (sensor != null) {
                    byKind.computeIfAbsent(new Kind(place, name, sensor), kind -> new ArrayList<>())
                            .add(line);
                }
            }
        }
        List<Rows> chosen = Stream.of(Channel.GX, Channel.AX, Channel.MX)
                .flatMap(sensor -> byKind.entrySet().stream()
                        .filter(each -> each.getKey().sensor == sensor
                                && each.getValue().size() > 2)
                        .min(Comparator.comparing(each ->
                                ColumnNames.meaning("x " + each.getKey().name).isLesser()))
                        .stream())
                .map(each -> rows(each.getKey(), each.getValue(), lines, dialect))
                .filter(rows -> rows.columns.channels().containsAll(List.of(Channel.T, rows.kind.sensor)))
                .toList();
        Set<Channel> channels = chosen.stream()
                .flatMap(rows -> rows.columns.channels().stream())
                .collect(Collectors.toSet());
        Map<Channel, Unit> units = new HashMap<>();
        chosen.forEach(rows -> units.putAll(rows.choice.units()));
        return !channels.containsAll(List.of(Channel.GX, Channel.AX))
                ? Optional.empty()
                : Optional.of(new Layout(
                        dialect + ", rows of "
                                + chosen.stream()
                                        .map(rows -> Words.quote(rows.kind.name))
                                        .collect(Collectors.joining(", ")),
                        channels,
                        Map.copyOf(units),
                        Maker.NONE,
                        false,
                        new Layout.Timing(chosen.get(0).clockText, false, Double.NaN),
                        Optional.empty(),
                        () -> new RowKinds(chosen)));
    }

    private static Rows rows(Kind kind, List<Line> own, List<Line> lines, Dialect shared) {
        Cells cells = new Cells(shared);
        Line example = own.get(own.size() / 2);
        int width = cells.split(example.bytes, 0, example.bytes.length).count();
        List<String> plain = new ArrayList<>(Collections.nCopies(width, ""));
        int[] numbers = IntStream.range(0, width)
                .filter(i -> !Double.isNaN(cells.time(i)))
                .toArray();
        for (int i = 0; i < 4 && numbers.length == 4; i++) {
            plain.set(numbers[i], "txyz".substring(i, i + 1));
        }
        List<String> names = lines.stream()
                .filter(line -> cells.split(line.bytes, 0, line.bytes.length).countNumbers() == 0)
                .map(line -> Header.split(line, shared.delimiter()))
                .filter(header -> header.size() == width)
                .max(Comparator.comparing(header -> header.get(kind.place).equals(kind.name)))
                .orElse(plain);
        List<Field> fields = names.stream()
                .map(name -> name.matches("(?i)(value[ _]?)?[xyz]\\b.*") ? kind.name + " " + name : name)
                .map(name ->
                        new Field(name, ColumnNames.meaning(name).ownedBy(""), new ArrayList<>(), new ArrayList<>()))
                .toList();
        for (Line line : own) {
            cells.split(line.bytes, 0, line.bytes.length);
            for (int i = 0; i < width; i++) {
                fields.get(i).texts().add(cells.text(i));
                fields.get(i).values().add(cells.time(i));
            }
        }
        FieldChoice choice = new FieldChoice(fields, Maker.NONE, null, false, Double.NaN);
        return new Rows(
                kind,
                new Dialect(shared.delimiter(), shared.decimalComma(), width),
                new Columns(choice.cells()),
                choice,
                choice.clock()
                        .filter(clock -> fields.get(clock.place()).isClockText())
                        .isPresent());
    }

    @Override
    public Result parse(byte[] bytes, int start, int end, double[] values) {
        cells.split(bytes, start, end);
        for (int i = 0; i < kinds.size(); i++) {
            if (cells.is(kinds.get(i).place, names.get(i))) {
                return parsers.get(i).parse(bytes, start, end, values);
            }
        }
        return Result.OTHER;
    }

    @Override
    public void transfer(StateTransfer state) {
        for (int i = 0; i < parsers.size(); i++) {
            state.part(kinds.get(i).name, parsers.get(i));
        }
    }
}

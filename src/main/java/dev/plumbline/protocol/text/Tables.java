package dev.plumbline.protocol.text;

import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.protocol.Channel;
import dev.plumbline.protocol.Columns;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Words;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out the columns of a table: from {@code --columns}, or from its header. */
final class Tables {
    private static final int HEADER_WITHIN_LINES = 200;

    private record Header(List<String> names, List<ColumnNames.Meaning> meanings, String text) {}

    private Tables() {}

    /** Empty if there is no header and the user gave no columns. */
    static Optional<Layout> layout(List<Line> lines, Dialect dialect, @Nullable Columns given) {
        if (dialect.width() > Columns.MOST) {
            throw Failure.of("the rows have over " + Columns.MOST + " columns; cut the file down to the sensors' own");
        }
        Optional<Header> header = header(lines, dialect);
        if (given != null) {
            return Optional.of(fromFlag(dialect, given, header));
        }
        return header.map(found -> fromHeader(lines, dialect, found));
    }

    private static Layout fromFlag(Dialect dialect, Columns given, Optional<Header> header) {
        int spare = dialect.width() - given.cells().size();
        if (spare < 0) {
            throw Failure.of("--columns names " + given.cells().size() + " columns but the rows have " + dialect.width()
                    + "; correct it");
        }
        // The header's units still count where it agrees about the sensor.
        List<ColumnNames.Meaning> agreeing = new ArrayList<>();
        header.filter(found -> found.names.size() == dialect.width()).ifPresent(found -> {
            for (int i = 0; i < given.cells().size(); i++) {
                Channel ours = given.cells().get(i).channel();
                Channel theirs = found.meanings.get(i).channel();
                if (ours != null && theirs != null && ours.first() == theirs.first()) {
                    agreeing.add(found.meanings.get(i));
                }
            }
        });
        String description =
                dialect + ", columns " + given + (spare > 0 ? " and " + spare + " more that are not used" : "");
        return new Layout(
                description,
                given.channels(),
                ColumnNames.units(agreeing),
                AxisMap.SAME,
                true,
                Layout.FASTER,
                () -> new DelimitedRows(dialect, given, List.of()));
    }

    private static Layout fromHeader(List<Line> lines, Dialect dialect, Header header) {
        List<ColumnNames.Meaning> chosen =
                new ArrayList<>(Collections.nCopies(dialect.width(), ColumnNames.Meaning.NONE));
        for (Channel channel : Channel.ALL) {
            List<Integer> places = IntStream.range(0, Math.min(dialect.width(), header.names.size()))
                    .filter(i -> header.meanings.get(i).channel() == channel)
                    .boxed()
                    .toList();
            choose(channel, places, header, lines, dialect)
                    .ifPresent(place -> chosen.set(place, header.meanings.get(place)));
        }
        Columns columns;
        try {
            columns = new Columns(IntStream.range(0, chosen.size())
                    .mapToObj(i -> new Columns.Column(
                            chosen.get(i).channel(),
                            chosen.get(i).channel() != null && ColumnNames.pointsDown(header.names.get(i))))
                    .toList());
        } catch (IllegalArgumentException e) {
            throw Failure.of("in the header, " + e.getMessage() + "; say what each column is with --columns");
        }
        Map<Channel, Unit> units = new EnumMap<>(ColumnNames.units(chosen));
        boolean artemis = Sketches.ARTEMIS_HEADER.matcher(header.text).matches();
        if (artemis) {
            units.putAll(Map.of(
                    Channel.GX,
                    Sketches.ARTEMIS.gyro(),
                    Channel.AX,
                    Sketches.ARTEMIS.accel(),
                    Channel.MX,
                    Sketches.ARTEMIS.mag()));
        }
        boolean ownForm = header.names.stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList()
                .containsAll(List.of("gx", "gy", "gz", "ax", "ay", "az"));
        return new Layout(
                (artemis ? "an OpenLog Artemis" : dialect) + ", columns "
                        + columns.toString().replaceFirst("(,_)+$", ""),
                columns.channels(),
                units,
                artemis ? Sketches.ARTEMIS.magAxes() : AxisMap.SAME,
                ownForm,
                Layout.FASTER,
                () -> new DelimitedRows(dialect, columns, header.names));
    }

    /** Of several clocks, the finest. Of several sensors, the one that is plainly named, or none. */
    private static Optional<Integer> choose(
            Channel channel, List<Integer> places, Header header, List<Line> lines, Dialect dialect) {
        if (channel == Channel.T) {
            Cells cells = new Cells(dialect);
            ToLongFunction<Integer> distinct = place -> lines.stream()
                    .limit(1000)
                    .map(line -> cells.split(line.bytes, 0, line.bytes.length).time(place))
                    .filter(Double::isFinite)
                    .distinct()
                    .count();
            return places.stream()
                    .max(Comparator.comparingLong(distinct)
                            .thenComparing(place -> header.meanings.get(place).unit() != null));
        }
        List<Integer> exact = places.stream()
                .filter(place -> header.meanings.get(place).exact())
                .toList();
        List<Integer> best = exact.isEmpty() ? places : exact;
        if (best.size() > 1 && channel.ordinal() <= Channel.MZ.ordinal()) {
            throw Failure.of("both " + Words.quote(header.names.get(best.get(0))) + " and "
                    + Words.quote(header.names.get(best.get(1))) + " could be " + channel.word()
                    + "; choose with --columns, skipping the others with _");
        }
        return best.stream().findFirst();
    }

    /** The first line that names a sensor's three axes, and has a name for each column of the data. */
    private static Optional<Header> header(List<Line> lines, Dialect dialect) {
        Cells cells = new Cells(dialect);
        for (Line line : lines.subList(0, Math.min(lines.size(), HEADER_WITHIN_LINES))) {
            if (cells.split(line.bytes, 0, line.bytes.length).countNumbers() >= 3) {
                continue;
            }
            // Some loggers put a comment mark before it, or separate its names otherwise than the numbers.
            String text = line.text.replaceFirst("^\\s*(#|%|//)\\s*", "");
            for (char delimiter : new char[] {dialect.delimiter(), ',', ';', '\t', ' '}) {
                byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
                List<String> names = new Cells(new Dialect(delimiter, false, 0))
                        .split(bytes, 0, bytes.length)
                        .texts();
                boolean fits = names.size() == dialect.width()
                        || (names.size() == dialect.width() + 1
                                && names.get(dialect.width()).isEmpty())
                        || (names.size() == dialect.width() - 1 && endsEmpty(lines, cells));
                List<ColumnNames.Meaning> meanings =
                        fits ? names.stream().map(ColumnNames::meaning).toList() : List.of();
                if (meanings.stream()
                                .map(ColumnNames.Meaning::channel)
                                .filter(c -> c != null && c.first() != c)
                                .count()
                        >= 2) {
                    return Optional.of(new Header(names, meanings, text));
                }
            }
        }
        return Optional.empty();
    }

    private static boolean endsEmpty(List<Line> lines, Cells cells) {
        Line line = lines.get(Math.max(0, lines.size() - 2));
        return cells.split(line.bytes, 0, line.bytes.length).length(cells.count() - 1) == 0;
    }
}

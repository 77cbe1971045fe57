package dev.plumbline.input.text;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import dev.plumbline.input.Columns;
import dev.plumbline.input.Head;
import dev.plumbline.input.InputFormat;
import dev.plumbline.input.Problem;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.input.Scales;
import dev.plumbline.support.Statistics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lines of text as an input: a table, or printed readings. */
public final class TextFormat implements InputFormat {
    private static final int MOST_LINES = 60_000;
    private static final int LAYOUT_LINES = 600;

    /** Enough to judge by: few for a port, where somebody is waiting, and more for a log. */
    private static final int LIVE_ROWS = 6;

    private static final int LOG_ROWS = 200;
    private static final int LINES_TO_GIVE_UP = 30;

    @Override
    public String name() {
        return "text";
    }

    @Override
    public Optional<ReadingPlan> recognise(Head head, ReadingOptions options) {
        List<Line> lines = Line.of(head, MOST_LINES);
        boolean last = head.isLast() || lines.size() == MOST_LINES;
        if (!last && lines.size() < (head.isLive() ? LIVE_ROWS : LOG_ROWS)) {
            return Optional.empty();
        }
        List<Line> first = lines.subList(0, Math.min(LAYOUT_LINES, lines.size()));
        Optional<Dialect> dialect = Dialect.of(first);
        Optional<Tables> table = dialect.map(found -> new Tables(lines, found, options.sensor()));
        Columns given = options.columns();
        Optional<Layout> layout = given != null && table.isPresent()
                ? Optional.of(table.get().by(given))
                : table.flatMap(Tables::byHeader)
                        .or(() -> Printouts.layout(first, options.sensor()))
                        .or(() -> table.flatMap(found -> bare(found, first)));
        List<Problem> guesses = new ArrayList<>();
        if (layout.isEmpty() && (last || (head.isLive() && lines.size() >= LINES_TO_GIVE_UP))) {
            OtherTexts.refuse(first);
            // A guess is never read for attitude: its problem names the flags that would confirm it.
            layout = table.map(found -> {
                ColumnGuess guess = new ColumnGuess(
                        lines,
                        dialect.orElseThrow(),
                        found.header().map(Header::names).orElse(List.of()),
                        head.isLive() || options.hertz() != null);
                guesses.add(guess.problem());
                return found.by(guess.columns());
            });
        }
        if (layout.isEmpty()) {
            return Optional.empty();
        }
        List<double[]> rows = rows(layout.get(), lines);
        if (rows.isEmpty() || (!last && rows.size() < LIVE_ROWS)) {
            return Optional.empty();
        }
        boolean monitored = !layout.get().channels().contains(Channel.T)
                && Double.isNaN(layout.get().timing().hertz())
                && Double.isFinite(rows.get(0)[0]);
        ScaleFinder finder = new ScaleFinder(layout.get(), options, rows);
        Scales scales = finder.find(monitored);
        if (finder.wantsMore && !last && !head.isLive()) {
            return Optional.empty();
        }
        finder.problems.addAll(0, guesses);
        return Optional.of(
                plan(withPressureUnit(layout.get(), rows, finder.findings), scales, finder, rows, monitored));
    }

    /** The air's pressure is within a factor of four of sea level's wherever people go, and that tells its unit. */
    private static Layout withPressureUnit(Layout layout, List<double[]> rows, List<String> findings) {
        if (!layout.channels().contains(Channel.PRESSURE) || layout.units().containsKey(Channel.PRESSURE)) {
            return layout;
        }
        double usual = Statistics.median(rows.stream()
                .mapToDouble(row -> row[Channel.PRESSURE.ordinal()])
                .filter(value -> value > 0));
        for (Unit unit : List.of(UnitNames.HECTOPASCALS, UnitNames.KILOPASCALS)) {
            if (usual * unit.factor() > 25_000 && usual * unit.factor() < 110_000) {
                findings.add("pressure in " + unit + " (assumed)");
                return layout.withUnit(Channel.PRESSURE, unit);
            }
        }
        return layout;
    }

    private static ReadingPlan plan(
            Layout layout, Scales scales, ScaleFinder finder, List<double[]> rows, boolean monitored) {
        Set<ReadingPlan.Trait> traits = EnumSet.noneOf(ReadingPlan.Trait.class);
        if (!layout.channels().contains(Channel.GX)) {
            traits.add(ReadingPlan.Trait.NO_GYRO);
        }
        if (!layout.channels().contains(Channel.AX)) {
            traits.add(ReadingPlan.Trait.NO_ACCEL);
        }
        long split = rows.stream()
                .filter(row -> RowParser.hasAll(row, Channel.GYRO) != RowParser.hasAll(row, Channel.ACCEL))
                .count();
        boolean interleaved =
                layout.channels().containsAll(List.of(Channel.GX, Channel.AX)) && split > 0.2 * rows.size() + 2;
        // A table that gives the other sensors in real units is a vendor's export, whose compass could be any chip.
        if (scales.mag().equals(Scales.UNKNOWN_MAG) && scales.accel().isCounts()) {
            traits.add(ReadingPlan.Trait.UNSCALED_COMPASS);
        }
        return ReadingPlan.of(
                        "text" + scales.identity()
                                + Stream.of(Channel.T, Channel.MX, Channel.TEMPERATURE)
                                        .filter(layout.channels()::contains)
                                        .map(channel -> " " + channel.word())
                                        .collect(Collectors.joining()),
                        layout.description() + "; " + String.join(", ", finder.findings),
                        out -> new TextDecoder(layout, scales, interleaved, out))
                .timed(
                        monitored || (layout.timing().byLogger() && finder.clock != ReadingPlan.Clock.NONE)
                                ? ReadingPlan.Clock.COARSE
                                : interleaved && finder.clock == ReadingPlan.Clock.COARSE
                                        ? ReadingPlan.Clock.EXACT
                                        : finder.clock,
                        layout.faster())
                .mounted(layout.maker()
                        .habit(Maker.Mounted.class)
                        .map(Maker.Mounted::mounting)
                        .orElse(Mounting.FLU))
                .withMagAxes(scales.magAxes())
                .with(traits, finder.problems);
    }

    /** The values as written. Where the lines have no time of their own, a serial monitor's stands in. */
    private static List<double[]> rows(Layout layout, List<Line> lines) {
        RowParser parser = layout.parser().get();
        List<double[]> rows = new ArrayList<>();
        double[] values = new double[Channel.ALL.size()];
        Arrays.fill(values, Double.NaN);
        for (Line line : lines) {
            RowParser.Result result = parser.parse(line.bytes, 0, line.bytes.length, values);
            if (result == RowParser.Result.ROW) {
                values[0] = layout.channels().contains(Channel.T)
                                || !Double.isNaN(layout.timing().hertz())
                        ? values[0]
                        : line.monitorTime;
                rows.add(values.clone());
            }
            if (result != RowParser.Result.OTHER) {
                Arrays.fill(values, Double.NaN);
            }
        }
        return rows;
    }

    private static Optional<Layout> bare(Tables table, List<Line> lines) {
        return table.bare().stream()
                .filter(layout -> {
                    List<double[]> rows = rows(layout, lines);
                    return 2 * rows.size() > lines.size() && isBelievable(rows, layout.maker());
                })
                .findFirst();
    }

    /** Bare numbers must show gravity where the accelerometer should be, and a clock that runs at a sensor's pace. */
    private static boolean isBelievable(List<double[]> rows, Maker maker) {
        int ax = Channel.AX.ordinal();
        double accel = Objects.requireNonNullElse(maker.usual(Channel.AX), Unit.METRES_PER_SECOND2)
                .factor();
        double time =
                Objects.requireNonNullElse(maker.usual(Channel.T), Unit.SECONDS).factor();
        double offGravity = Statistics.median(rows.stream()
                .mapToDouble(row -> Math.abs(
                        new Vector3(row[ax], row[ax + 1], row[ax + 2]).norm() * accel / ImuSample.GRAVITY - 1)));
        double step = Statistics.quantile(
                IntStream.range(1, rows.size()).mapToDouble(i -> (rows.get(i)[0] - rows.get(i - 1)[0]) * time), 0.8);
        return offGravity < 0.2 && step > 5e-5 && step < 0.6;
    }
}

package dev.plumbline.protocol.text;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.protocol.Channel;
import dev.plumbline.protocol.Head;
import dev.plumbline.protocol.InputFormat;
import dev.plumbline.protocol.Problem;
import dev.plumbline.protocol.ReadingOptions;
import dev.plumbline.protocol.ReadingPlan;
import dev.plumbline.protocol.Scales;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Statistics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Lines of text as an input: a stock sketch's, a table, or labelled values. */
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
        Optional<Layout> layout = options.columns() != null && dialect.isPresent()
                ? Tables.layout(first, dialect.get(), options.columns())
                : sketch(first, false)
                        .or(() -> dialect.flatMap(found -> Tables.layout(first, found, null)))
                        .or(() -> labelled(first))
                        .or(() -> sketch(first, true));
        List<Problem> doubts = new ArrayList<>();
        if (layout.isEmpty() && (last || (head.isLive() && lines.size() >= LINES_TO_GIVE_UP))) {
            layout = guess(lines, dialect, head.isLive() || options.hertz() != null, doubts);
        }
        if (layout.isEmpty()) {
            return Optional.empty();
        }
        List<double[]> rows = rows(layout.get(), lines);
        if (rows.isEmpty() || (!last && rows.size() < LIVE_ROWS)) {
            return Optional.empty();
        }
        boolean monitored = !layout.get().channels().contains(Channel.T) && Double.isFinite(rows.get(0)[0]);
        ScaleFinder finder = new ScaleFinder(layout.get(), options, rows);
        Scales scales = finder.find(monitored || hasClockText(layout.get(), lines));
        if (finder.wantsMore && !last && !head.isLive()) {
            return Optional.empty();
        }
        finder.problems.addAll(0, doubts);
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
        for (Unit unit : List.of(ColumnNames.HECTOPASCALS, ColumnNames.KILOPASCALS)) {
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
                        layout.description() + "; " + String.join(", ", finder.findings),
                        out -> new TextDecoder(layout, scales, interleaved, out))
                .timed(
                        monitored
                                ? ReadingPlan.Clock.COARSE
                                : interleaved && finder.clock == ReadingPlan.Clock.COARSE
                                        ? ReadingPlan.Clock.EXACT
                                        : finder.clock,
                        layout.faster())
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
                values[0] = layout.channels().contains(Channel.T) ? values[0] : line.monitorTime;
                rows.add(values.clone());
            }
            if (result != RowParser.Result.OTHER) {
                Arrays.fill(values, Double.NaN);
            }
        }
        return rows;
    }

    /** Whether the time still reads the same with its colons spoilt, which a number does and a clock does not. */
    private static boolean hasClockText(Layout layout, List<Line> lines) {
        List<Line> some = lines.subList(0, Math.min(lines.size(), LAYOUT_LINES));
        List<Line> spoilt = some.stream()
                .map(line -> line.with(line.text.replaceAll("(?<=\\d):(?=\\d\\d)", "x")))
                .toList();
        return layout.channels().contains(Channel.T) && rows(layout, spoilt).isEmpty();
    }

    private static Optional<Layout> sketch(List<Line> lines, boolean unlabelled) {
        return Sketches.ALL.stream()
                .filter(sketch -> sketch.unlabelled() == unlabelled)
                .filter(sketch -> {
                    List<double[]> rows = rows(sketch.layout(), lines);
                    return unlabelled
                            ? 2 * rows.size() > lines.size()
                                    && isSpacedLike(sketch, lines)
                                    && isBelievable(rows, sketch.scales())
                            : !rows.isEmpty();
                })
                .map(Sketches.Sketch::layout)
                .findFirst();
    }

    /** Many a home-made line has the same columns as a logger's, in other units. Blanks are all that tells them apart. */
    private static boolean isSpacedLike(Sketches.Sketch sketch, List<Line> lines) {
        return !sketch.lines().get(0).contains(", ")
                || lines.get(lines.size() / 2).text.contains(", ");
    }

    /** Bare numbers must show gravity where the accelerometer should be, and a clock that runs at a sensor's pace. */
    private static boolean isBelievable(List<double[]> rows, Scales scales) {
        int ax = Channel.AX.ordinal();
        double offGravity = Statistics.median(rows.stream()
                .mapToDouble(row -> Math.abs(new Vector3(row[ax], row[ax + 1], row[ax + 2]).norm()
                                * scales.accel().factor()
                                / ImuSample.GRAVITY
                        - 1)));
        DoubleStream steps = IntStream.range(1, rows.size())
                .mapToDouble(i ->
                        (rows.get(i)[0] - rows.get(i - 1)[0]) * scales.time().factor());
        double step = Statistics.quantile(steps, 0.8);
        return offGravity < 0.2 && step > 5e-5 && step < 0.6;
    }

    private static Optional<Layout> labelled(List<Line> lines) {
        LabelledRows trial = new LabelledRows(Set.of());
        Map<Channel, Integer> counts = new EnumMap<>(Channel.class);
        double[] values = new double[Channel.ALL.size()];
        for (Line line : lines) {
            Arrays.fill(values, Double.NaN);
            trial.parse(line.bytes, 0, line.bytes.length, values);
            Channel.ALL.stream()
                    .filter(c -> !Double.isNaN(values[c.ordinal()]))
                    .forEach(c -> counts.merge(c, 1, Integer::sum));
        }
        // A banner or a damaged line may name a channel once.
        Set<Channel> channels = counts.keySet().stream()
                .filter(c -> 12 * counts.getOrDefault(c, 0) >= lines.size() || c.ordinal() > Channel.AZ.ordinal())
                .collect(Collectors.toSet());
        if (!channels.containsAll(Channel.GYRO) && !channels.containsAll(Channel.ACCEL)) {
            return Optional.empty();
        }
        String example = lines.get(lines.size() / 2).text;
        boolean adafruit = Sketches.ADAFRUIT_PLOTTER.matcher(example).matches();
        String name = adafruit
                ? "Adafruit's MPU6050 plotter sketch"
                : example.strip().startsWith("{") ? "JSON lines" : "labelled values";
        boolean ownForm = adafruit || example.matches(".*\\bgx\\b.*");
        return Optional.of(new Layout(
                name,
                channels,
                ColumnNames.units(trial.meanings()),
                AxisMap.SAME,
                ownForm,
                Layout.FASTER,
                () -> new LabelledRows(channels)));
    }

    /** A guess is never read for attitude: it adds to {@code doubts} the flags that would confirm it. */
    private static Optional<Layout> guess(
            List<Line> lines, Optional<Dialect> dialect, boolean timed, List<Problem> doubts) {
        if (2
                        * lines.stream()
                                .limit(LAYOUT_LINES)
                                .filter(line ->
                                        Sketches.ANGLES_ONLY.matcher(line.text).matches())
                                .count()
                > Math.min(LAYOUT_LINES, lines.size())) {
            throw Failure.of("the board sends only angles, and Plumbline needs its raw gyro and accelerometer; "
                    + "switch it to raw output, or flash Plumbline's firmware");
        }
        return dialect.flatMap(found -> {
            ColumnGuess guess = ColumnGuess.of(lines, found, timed);
            doubts.add(guess.problem());
            return Tables.layout(
                    lines,
                    found,
                    guess.columns().orElseThrow(() -> Failure.of(guess.problem().words())));
        });
    }
}

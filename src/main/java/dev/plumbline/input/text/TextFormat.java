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
import dev.plumbline.input.judge.Excerpt;
import dev.plumbline.input.judge.Judge;
import dev.plumbline.input.judge.Judgement;
import dev.plumbline.support.Statistics;
import dev.plumbline.support.Words;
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
                : dialect.flatMap(found -> RowKinds.layout(first, found))
                        .or(() -> table.flatMap(Tables::byHeader))
                        .or(() -> Printouts.layout(first, options.sensor()))
                        .or(() -> table.flatMap(found -> bare(found, first)));
        List<Problem> problems = new ArrayList<>();
        if (layout.isEmpty() && (last || (head.isLive() && lines.size() >= LINES_TO_GIVE_UP))) {
            OtherTexts.refuse(first);
            // A guess is never read for attitude: its problem names the flags that would confirm it.
            layout = table.map(found -> {
                ColumnSearch guess = new ColumnSearch(
                        lines,
                        dialect.orElseThrow(),
                        found.header().map(Header::names).orElse(List.of()),
                        options,
                        head.isLive());
                problems.add(guess.problem());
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
        Judgement judgement = Judge.of(new Excerpt(rows), layout.get().proposal(monitored), options);
        boolean whole = layout.get().channels().containsAll(List.of(Channel.GX, Channel.AX));
        if (whole && !judgement.sure() && !last && !head.isLive()) {
            return Optional.empty();
        }
        if (!whole && problems.isEmpty()) {
            boolean hasAccel = layout.get().channels().contains(Channel.AX);
            problems.add(
                    new Problem(
                            Set.of(hasAccel ? Problem.Lack.GYRO : Problem.Lack.ACCEL),
                            "there is no " + (hasAccel ? "gyro" : "accelerometer") + ", and attitude needs both; "
                                    + "if it is there under another name, give --columns; if it is in another file, name both files"));
        }
        problems.addAll(judgement.problems());
        Devices.unnamed(rows)
                .ifPresent(
                        count -> problems.add(
                                new Problem(
                                        Set.of(Problem.Lack.COLUMNS),
                                        "the rows come from " + count
                                                + " sensors by turns; log each to a file of its own, or name it in a column headed 'sensor'")));
        return Optional.of(plan(layout.get(), judgement, problems, rows, monitored));
    }

    private static String describe(Layout layout, Judgement judgement, boolean monitored) {
        Stream<String> rate = layout.channels().contains(Channel.T)
                        || Double.isNaN(layout.timing().hertz())
                ? Stream.of()
                : Stream.of(Words.format(
                        "%.4g Hz, as the file states", layout.timing().hertz()));
        boolean clockText = monitored || layout.timing().clockText();
        return layout.description() + "; "
                + Stream.concat(rate, judgement.findings().stream())
                        .map(finding -> clockText && finding.equals("time in s") ? "time in s as clock text" : finding)
                        .collect(Collectors.joining(", "));
    }

    private static ReadingPlan plan(
            Layout layout, Judgement judgement, List<Problem> problems, List<double[]> rows, boolean monitored) {
        Scales scales = judgement.scales();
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
        if (scales.mag().equals(Scales.UNKNOWN) && scales.accel().isCounts()) {
            traits.add(ReadingPlan.Trait.UNSCALED_COMPASS);
        }
        return ReadingPlan.of(
                        "text" + scales.identity()
                                + Stream.of(Channel.T, Channel.MX, Channel.TEMPERATURE)
                                        .filter(layout.channels()::contains)
                                        .map(channel -> " " + channel.word())
                                        .collect(Collectors.joining()),
                        describe(layout, judgement, monitored),
                        out -> new TextDecoder(layout, judgement, interleaved, out))
                .timed(
                        monitored || (layout.timing().byLogger() && judgement.clock() != ReadingPlan.Clock.NONE)
                                ? ReadingPlan.Clock.COARSE
                                : interleaved && judgement.clock() == ReadingPlan.Clock.COARSE
                                        ? ReadingPlan.Clock.EXACT
                                        : judgement.clock(),
                        layout.faster())
                .mounted(layout.maker()
                        .habit(Maker.Mounted.class)
                        .map(Maker.Mounted::mounting)
                        .orElse(Mounting.FLU))
                .withMagAxes(scales.magAxes())
                .doubting(judgement.gyroRivals(), judgement.compassTurn())
                .with(traits, List.copyOf(problems));
    }

    /** The values as written. Where the lines have no time of their own, a serial monitor's stands in. */
    private static List<double[]> rows(Layout layout, List<Line> lines) {
        RowParser parser = layout.parser().get();
        List<double[]> rows = new ArrayList<>();
        double[] values = Excerpt.emptyRow();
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

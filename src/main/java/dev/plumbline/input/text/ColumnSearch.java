package dev.plumbline.input.text;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.input.Channel;
import dev.plumbline.input.Columns;
import dev.plumbline.input.Problem;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.judge.AccelReadings;
import dev.plumbline.input.judge.Excerpt;
import dev.plumbline.input.judge.Judge;
import dev.plumbline.input.judge.Proposal;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Statistics;
import dev.plumbline.support.Words;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * For a table whose header, if it has one, names no sensor: the columns that the {@link Judge} accepts, for the user to
 * check and give as flags. People follow such advice, so nothing is suggested that the header's words speak against.
 */
final class ColumnSearch {
    private static final int MOST_ROWS = 20_000;
    private static final int MOST_TRIED = 40;

    /** Names of things that are certainly no raw gyro or accelerometer. */
    private static final Pattern OTHER_NAMES = Pattern.compile(
            "roll|pitch|yaw|heading|euler|quat|bat|volt|current|motor|servo|rssi|status|gps|lat|lon|alt|speed|emg|eeg|ppg|"
                    + "counter|press|temp|humid|mag");

    /** What tells the names of three axes apart, and a unit after them. */
    private static final Pattern AXIS_MARK = Pattern.compile("[(\\[].*|\\d+|[xyz]|^[a-z]$");

    /** Log odds: against a gyro that does not stand beside its accelerometer, and the most that advice may cost. */
    private static final double APART = 1.5;

    private static final double MOST_COST = 2;

    private final List<double[]> rows;
    private final List<String> header;
    private final String[] names;
    private final OptionalInt time;
    private final ReadingOptions options;
    private final boolean live;
    private String caveat = "";

    /** {@code header} is empty if there is none. */
    ColumnSearch(List<Line> lines, Dialect dialect, List<String> header, ReadingOptions options, boolean live) {
        this.header = header;
        this.options = options;
        this.live = live;
        Cells cells = new Cells(dialect);
        rows = lines.stream()
                .limit(MOST_ROWS)
                .filter(line -> cells.split(line.bytes, 0, line.bytes.length).count() == dialect.width()
                        && cells.countNumbers() >= 3)
                .map(line -> IntStream.range(0, dialect.width())
                        .mapToDouble(cells::time)
                        .toArray())
                .toList();
        names = new String[dialect.width()];
        Arrays.fill(names, "_");
        time = IntStream.range(0, names.length).filter(this::rises).findFirst();
        time.ifPresent(i -> names[i] = "t");
        free().filter(i -> AccelReadings.showGravity(vectors(i), null))
                .boxed()
                .min(Comparator.comparingDouble(this::unsteadiness))
                .ifPresent(this::nameSensors);
    }

    /** Refuses if the numbers suggest nothing. */
    Columns columns() {
        if (has("ax")) {
            return Columns.parse(String.join(",", names));
        }
        if (!header.isEmpty() && free().count() < 2) {
            throw Failure.of("there is no gyro, and no accelerometer with gravity, among its columns "
                    + Words.quote(String.join(",", header)) + "; record the sensors' raw readings too");
        }
        throw Failure.of(problem().words());
    }

    Problem problem() {
        boolean needsRate = time.isEmpty() && has("ax") && !live && options.hertz() == null;
        String advice = has("gx")
                ? ". By their numbers" + caveat + ", perhaps: --columns " + String.join(",", names)
                        + (needsRate ? " --rate HZ" : "")
                : " with --columns, skipping others with _. "
                        + (has("ax")
                                ? "There is gravity as in " + String.join(",", names)
                                        + ", but no gyro: no three others behave as one"
                                : "No three of them show gravity");
        Set<Problem.Lack> lacks = EnumSet.of(Problem.Lack.COLUMNS);
        lacks.addAll(needsRate ? Set.of(Problem.Lack.TIMES) : Set.of());
        lacks.addAll(has("gx") ? Set.of() : Set.of(Problem.Lack.GYRO));
        return new Problem(
                lacks,
                "no header names each of the " + names.length + " columns as a sensor's axis; say what they are"
                        + advice);
    }

    private void nameSensors(int accel) {
        name(accel, "a");
        Proposal proposal = new Proposal(
                Set.of(Channel.GX, Channel.AX),
                Map.of(),
                Map.of(),
                false,
                Proposal.ANY_TICKS,
                Double.NaN,
                AxisMap.SAME,
                Optional.empty());
        // What keeps its size, or points along gravity, is a compass or another accelerometer; a column that never
        // changes is neither.
        Optional<Map.Entry<Integer, Double>> gyro = free().limit(MOST_TRIED)
                .filter(i -> !isConstant(i) && !isSteadyField(i) && !isAlong(i, accel))
                .mapToObj(i -> Map.entry(
                        i,
                        Judge.costAsImu(excerpt(i, accel), proposal, options)
                                + (i == accel + 3 ? 0 : i == accel - 3 ? APART / 3 : APART)))
                .filter(each -> each.getValue() < MOST_COST)
                .min(Map.Entry.comparingByValue());
        gyro.ifPresent(found -> name(found.getKey(), "g"));
        caveat = gyro.filter(found -> found.getValue() >= 0).isPresent()
                ? " (they show too little turning to check the gyro by)"
                : "";
        IntStream.of(accel + 3, accel - 3, accel + 4)
                .filter(i -> gyro.isEmpty() && isFree(i) && isSteadyField(i))
                .findFirst()
                .ifPresent(i -> name(i, "m"));
    }

    private Excerpt excerpt(int gyro, int accel) {
        return new Excerpt(rows.stream()
                .map(cells -> {
                    double[] row = Excerpt.emptyRow();
                    time.ifPresent(place -> row[Channel.T.ordinal()] = cells[place]);
                    System.arraycopy(cells, gyro, row, Channel.GX.ordinal(), 3);
                    System.arraycopy(cells, accel, row, Channel.AX.ordinal(), 3);
                    return row;
                })
                .toList());
    }

    private boolean rises(int column) {
        long rising = IntStream.range(1, rows.size())
                .filter(i -> rows.get(i)[column] > rows.get(i - 1)[column])
                .count();
        long byOne = IntStream.range(1, rows.size())
                .filter(i -> rows.get(i)[column] == rows.get(i - 1)[column] + 1)
                .count();
        return rising > 0.95 * (rows.size() - 1) && byOne < 0.9 * rising;
    }

    private double unsteadiness(int first) {
        boolean couldBeQuaternion = vectors(first).stream().allMatch(v -> v.norm() < 1.001);
        return spread(vectors(first)) + (couldBeQuaternion || isConstant(first) ? 1 : 0);
    }

    private boolean isConstant(int first) {
        return IntStream.range(first, first + 3)
                .anyMatch(i -> column(i).distinct().limit(2).count() < 2);
    }

    private boolean isAlong(int first, int accel) {
        return Statistics.quantile(
                        rows.stream()
                                .mapToDouble(row -> Math.sin(vector(row, first).angleTo(vector(row, accel)))),
                        0.9)
                < 0.1;
    }

    /** A compass that is turned about keeps its distance from its own centre; a gyro does not. */
    private boolean isSteadyField(int first) {
        double[] middles = IntStream.range(first, first + 3)
                .mapToDouble(i -> (Statistics.quantile(column(i), 0.01) + Statistics.quantile(column(i), 0.99)) / 2)
                .toArray();
        List<Vector3> centred =
                vectors(first).stream().map(v -> v.minus(vector(middles, 0))).toList();
        return Excerpt.size(centred) > 15 && spread(centred) < 0.2;
    }

    private static double spread(List<Vector3> vectors) {
        return Excerpt.spread(vectors, Excerpt.size(vectors), 0.8);
    }

    private List<Vector3> vectors(int first) {
        return rows.stream().map(row -> vector(row, first)).toList();
    }

    private static Vector3 vector(double[] row, int first) {
        return new Vector3(row[first], row[first + 1], row[first + 2]);
    }

    private DoubleStream column(int column) {
        return rows.stream().mapToDouble(row -> row[column]);
    }

    private IntStream free() {
        return IntStream.range(0, names.length).filter(this::isFree);
    }

    private boolean isFree(int first) {
        return first >= 0
                && first + 3 <= names.length
                && Arrays.stream(names, first, first + 3).allMatch("_"::equals)
                && (header.isEmpty() || (first + 3 <= header.size() && couldBeAxes(header.subList(first, first + 3))));
    }

    /** Three names that differ only in an axis or a number, and that do not say that they are something else. */
    private static boolean couldBeAxes(List<String> three) {
        List<String> lower =
                three.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
        return lower.stream()
                                .map(name -> AXIS_MARK.matcher(name).replaceAll(""))
                                .distinct()
                                .count()
                        == 1
                && !lower.get(0).matches(".*(?<![a-z])[yz](?![a-z]).*")
                && lower.stream().noneMatch(name -> OTHER_NAMES.matcher(name).find())
                && three.stream()
                        .noneMatch(name -> ColumnNames.isOtherThing(name)
                                || ColumnNames.meaning(name).channel() != null);
    }

    private boolean has(String name) {
        return Arrays.asList(names).contains(name);
    }

    private void name(int first, String sensor) {
        for (int i = 0; i < 3; i++) {
            names[first + i] = sensor + (char) ('x' + i);
        }
    }
}

package dev.plumbline.input.text;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.input.Columns;
import dev.plumbline.input.Evidence;
import dev.plumbline.input.Problem;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Statistics;
import dev.plumbline.support.Words;
import java.util.Arrays;
import java.util.Comparator;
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
 * For a table whose header, if it has one, names no sensor: what its numbers suggest, for the user to check and give as
 * flags. People follow such advice, so nothing is suggested that the header's words or gravity's turning speak against.
 */
final class ColumnGuess {
    private static final int MOST_ROWS = 20_000;

    /** Names of things that are certainly no raw gyro or accelerometer. */
    private static final Pattern OTHER_NAMES = Pattern.compile(
            "roll|pitch|yaw|heading|euler|quat|bat|volt|current|motor|servo|rssi|status|gps|lat|lon|alt|speed|emg|eeg|ppg|"
                    + "counter|press|temp|humid|mag");

    /** What tells the names of three axes apart, and a unit after them. */
    private static final Pattern AXIS_MARK = Pattern.compile("[(\\[].*|\\d+|[xyz]|^[a-z]$");

    /** A gyro's bias is at most some hundred times its noise. A battery's voltage or a height is thousands of times. */
    private static final double MOST_BIAS_TO_NOISE = 300;

    /** In seconds. Slower samples miss so much of a hand's motion that even the true gyro fails the check. */
    private static final double LONGEST_STEP_TO_CHECK = 0.11;

    private final List<double[]> rows;
    private final List<String> header;
    private final String[] names;
    private final OptionalInt time;
    private final boolean timed;
    private String caveat = "";

    /** {@code header} is empty if there is none. {@code timed} says that the rows need no times of their own. */
    ColumnGuess(List<Line> lines, Dialect dialect, List<String> header, boolean timed) {
        this.header = header;
        this.timed = timed;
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
        free().filter(i -> Double.isFinite(unsteadiness(i)))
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
        boolean needsRate = time.isEmpty() && has("ax") && !timed;
        String advice = has("ax")
                ? ". By their numbers" + caveat + ", perhaps: --columns " + String.join(",", names)
                : " with --columns, naming each as t, gx, gy, gz, ax, ay or az, or skipping it with _";
        return new Problem(
                needsRate ? Set.of(Problem.Lack.COLUMNS, Problem.Lack.TIMES) : Set.of(Problem.Lack.COLUMNS),
                "no header names each of the " + names.length + " columns as a sensor's axis; say what they are"
                        + advice + (needsRate ? " --rate HZ" : ""));
    }

    private void nameSensors(int accel) {
        name(accel, "a");
        List<Integer> beside = IntStream.of(accel + 3, accel - 3, accel + 4)
                .filter(this::isFree)
                .boxed()
                .toList();
        boolean turned = usualStep() * timeUnit() < LONGEST_STEP_TO_CHECK
                && evidence(accel, accel).showsTurns();
        Optional<Integer> gyro = turned
                ? free().boxed()
                        .limit(40)
                        .flatMap(i -> new GyroUnits(evidence(i, accel))
                                .fit().stream().map(fit -> Map.entry(i, fit.disagreement())))
                        .min(Map.Entry.comparingByValue())
                        .map(Map.Entry::getKey)
                : beside.stream()
                        .filter(i -> !isSteadyField(i) && restsNearZero(i))
                        .findFirst();
        gyro.ifPresent(i -> name(i, "g"));
        caveat = gyro.isPresent() && !turned ? " (they show too little turning to check the gyro by)" : "";
        beside.stream()
                .filter(i -> gyro.isEmpty() && isSteadyField(i))
                .findFirst()
                .ifPresent(i -> name(i, "m"));
    }

    /** The gyro's scale is fitted, so the times need only be about right: with none, 50 Hz will do. */
    private Evidence evidence(int gyro, int accel) {
        double step = usualStep();
        double unit = timeUnit();
        return new Evidence(IntStream.range(0, rows.size())
                .mapToObj(i -> new Evidence.Point(
                        time.isEmpty() ? i * step : rows.get(i)[time.getAsInt()] * unit,
                        vector(rows.get(i), gyro),
                        vector(rows.get(i), accel)))
                .filter(point ->
                        Double.isFinite(point.gyro().norm() + point.accel().norm()))
                .toList());
    }

    private double usualStep() {
        return time.isEmpty()
                ? 0.02
                : Statistics.median(IntStream.range(1, rows.size())
                        .mapToDouble(i -> rows.get(i)[time.getAsInt()] - rows.get(i - 1)[time.getAsInt()]));
    }

    /** In seconds: the longest of s, ms, µs and ns that gives 2 Hz or more. */
    private double timeUnit() {
        double step = usualStep();
        return DoubleStream.of(1, 1e-3, 1e-6)
                .filter(unit -> step * unit < 0.51)
                .findFirst()
                .orElse(1e-9);
    }

    private boolean restsNearZero(int first) {
        return IntStream.range(first, first + 3).allMatch(column -> {
            double noise = Statistics.rms(
                    IntStream.range(1, rows.size()).mapToDouble(i -> rows.get(i)[column] - rows.get(i - 1)[column]));
            return noise > 0 && Math.abs(Statistics.median(column(column))) < MOST_BIAS_TO_NOISE * noise;
        });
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

    /** How far the size of three columns strays from gravity in the nearest usual unit; infinite if it is nowhere near. */
    private double unsteadiness(int first) {
        double size = Statistics.median(sizes(rows, first));
        boolean couldBeQuaternion = Statistics.quantile(sizes(rows, first), 1) < 1.001;
        boolean constant = IntStream.range(first, first + 3)
                .anyMatch(i -> column(i).distinct().limit(2).count() < 2);
        return Evidence.accelUnit(size).isEmpty()
                ? Double.POSITIVE_INFINITY
                : spread(rows, first) + (couldBeQuaternion || constant ? 1 : 0);
    }

    /** A compass that is turned about keeps its distance from its own centre; a gyro does not. */
    private boolean isSteadyField(int first) {
        double[] centre = IntStream.range(first, first + 3)
                .mapToDouble(i -> (Statistics.quantile(column(i), 0.01) + Statistics.quantile(column(i), 0.99)) / 2)
                .toArray();
        List<double[]> centred = rows.stream()
                .map(r -> new double[] {r[first] - centre[0], r[first + 1] - centre[1], r[first + 2] - centre[2]})
                .toList();
        double size = Statistics.median(sizes(centred, 0));
        return size > 15 && spread(centred, 0) < 0.2;
    }

    private static double spread(List<double[]> rows, int first) {
        double size = Statistics.median(sizes(rows, first));
        return Statistics.quantile(sizes(rows, first).map(each -> Math.abs(each / size - 1)), 0.8);
    }

    private static DoubleStream sizes(List<double[]> rows, int first) {
        return rows.stream().mapToDouble(row -> vector(row, first).norm());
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

package dev.plumbline.protocol.text;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.evidence.Evidence;
import dev.plumbline.protocol.Columns;
import dev.plumbline.protocol.Problem;
import dev.plumbline.support.Statistics;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * For a table with no usable header: what its numbers suggest, for the user to check and give as flags.
 *
 * @param columns empty if they suggest nothing
 */
record ColumnGuess(Optional<Columns> columns, Problem problem) {
    /** {@code timed} says that the rows need no times of their own. */
    static ColumnGuess of(List<Line> lines, Dialect dialect, boolean timed) {
        Cells cells = new Cells(dialect);
        List<double[]> rows = lines.stream()
                .limit(20_000)
                .filter(line -> cells.split(line.bytes, 0, line.bytes.length).count() == dialect.width()
                        && cells.countNumbers() >= 3)
                .map(line -> IntStream.range(0, dialect.width())
                        .mapToDouble(cells::time)
                        .toArray())
                .toList();
        String[] names = new String[dialect.width()];
        Arrays.fill(names, "_");
        OptionalInt time =
                IntStream.range(0, names.length).filter(i -> rises(rows, i)).findFirst();
        time.ifPresent(i -> names[i] = "t");
        Optional<Integer> accel = IntStream.rangeClosed(0, names.length - 3)
                .filter(i -> isFree(names, i) && Double.isFinite(unsteadiness(rows, i)))
                .boxed()
                .min(Comparator.comparingDouble(i -> unsteadiness(rows, i)));
        accel.ifPresent(i -> {
            name(names, i, "a");
            IntStream.of(i + 3, i - 3, i + 4)
                    .filter(k -> isFree(names, k))
                    .findFirst()
                    .ifPresent(k -> name(names, k, isSteadyField(rows, k) ? "m" : "g"));
        });
        boolean needsRate = time.isEmpty() && accel.isPresent() && !timed;
        String flags = "--columns " + (accel.isPresent() ? String.join(",", names) : "t,gx,gy,gz,ax,ay,az")
                + (needsRate ? " --rate HZ" : "");
        return new ColumnGuess(
                accel.map(i -> Columns.parse(String.join(",", names))),
                new Problem(
                        needsRate ? Set.of(Problem.Lack.COLUMNS, Problem.Lack.TIMES) : Set.of(Problem.Lack.COLUMNS),
                        "no header names each of the " + dialect.width()
                                + " columns as a sensor's axis; say what they are"
                                + (accel.isPresent() ? ". By their numbers, perhaps: " : ", such as ") + flags));
    }

    private static boolean rises(List<double[]> rows, int column) {
        long rising = IntStream.range(1, rows.size())
                .filter(i -> rows.get(i)[column] > rows.get(i - 1)[column])
                .count();
        long byOne = IntStream.range(1, rows.size())
                .filter(i -> rows.get(i)[column] == rows.get(i - 1)[column] + 1)
                .count();
        return rising > 0.95 * (rows.size() - 1) && byOne < rising;
    }

    /** How far the size of three columns strays from gravity in the nearest usual unit; infinite if it is nowhere near. */
    private static double unsteadiness(List<double[]> rows, int first) {
        double size = Statistics.median(sizes(rows, first));
        return Evidence.accelUnit(size).isEmpty()
                ? Double.POSITIVE_INFINITY
                : spread(rows, first) + (couldBeQuaternion(rows, first) ? 1 : 0);
    }

    private static boolean couldBeQuaternion(List<double[]> rows, int first) {
        return Statistics.quantile(sizes(rows, first), 1) < 1.001;
    }

    /** A compass that is turned about keeps its distance from its own centre; a gyro does not. */
    private static boolean isSteadyField(List<double[]> rows, int first) {
        double[] centre = IntStream.range(first, first + 3)
                .mapToDouble(i -> (Statistics.quantile(rows.stream().mapToDouble(r -> r[i]), 0.01)
                                + Statistics.quantile(rows.stream().mapToDouble(r -> r[i]), 0.99))
                        / 2)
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
        return rows.stream().mapToDouble(row -> new Vector3(row[first], row[first + 1], row[first + 2]).norm());
    }

    private static boolean isFree(String[] names, int first) {
        return first >= 0
                && first + 3 <= names.length
                && Arrays.stream(names, first, first + 3).allMatch("_"::equals);
    }

    private static void name(String[] names, int first, String sensor) {
        for (int i = 0; i < 3; i++) {
            names[first + i] = sensor + (char) ('x' + i);
        }
    }
}

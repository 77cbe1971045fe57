package dev.plumbline.input.judge;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.input.Channel;
import dev.plumbline.support.Statistics;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Rows as they were written, each with its values by {@link Channel} ordinal, and NaN for those that it lacks. */
public record Excerpt(List<double[]> rows) {
    /** So many readings, evenly spread, tell a size as well as all of them. */
    private static final int ENOUGH = 1000;

    public static double[] emptyRow() {
        double[] row = new double[Channel.ALL.size()];
        Arrays.fill(row, Double.NaN);
        return row;
    }

    public static Vector3 vector(double[] row, Channel first) {
        return new Vector3(row[first.ordinal()], row[first.ordinal() + 1], row[first.ordinal() + 2]);
    }

    static <T> List<T> thinned(List<T> all, int most) {
        return all.size() <= most
                ? all
                : IntStream.range(0, most)
                        .mapToObj(i -> all.get((int) ((long) i * all.size() / most)))
                        .toList();
    }

    /** Some of the rows that have that channel. */
    List<double[]> with(Channel channel) {
        return thinned(
                rows.stream()
                        .filter(row -> Double.isFinite(row[channel.ordinal()]))
                        .toList(),
                ENOUGH);
    }

    DoubleStream column(Channel channel) {
        return rows.stream().mapToDouble(row -> row[channel.ordinal()]).filter(Double::isFinite);
    }

    /** Some of a sensor's readings. */
    public List<Vector3> vectors(Channel first) {
        return with(first).stream()
                .map(row -> vector(row, first))
                .filter(v -> Double.isFinite(v.norm()))
                .toList();
    }

    /** Whether a channel, or all of its sensor's axes, holds whole numbers alone. */
    boolean isWhole(Channel first) {
        return Channel.ALL.stream()
                .filter(channel -> channel.first() == first)
                .flatMapToDouble(this::column)
                .allMatch(value -> value == Math.rint(value));
    }

    /** Each row copied, and then changed. */
    Excerpt changed(Consumer<double[]> change) {
        List<double[]> copies = rows.stream().map(double[]::clone).toList();
        copies.forEach(change);
        return new Excerpt(copies);
    }

    public static double size(List<Vector3> vectors) {
        return Statistics.median(vectors.stream().mapToDouble(Vector3::norm));
    }

    /** By how large a share of {@code size} that share of the vectors' sizes differ from it, at most. */
    public static double spread(List<Vector3> vectors, double size, double share) {
        return Statistics.quantile(vectors.stream().mapToDouble(v -> Math.abs(v.norm() / size - 1)), share);
    }
}

package dev.plumbline.calibration;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.support.Statistics;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The samples from {@code from} up to {@code to}. */
public record Stretch(Readings readings, int from, int to) {
    private static final double BLOCK_SECONDS = 0.25;
    private static final int FEWEST_IN_BLOCK = 3;
    private static final int FEWEST_BLOCKS = 4;

    /** A block is still if it is within this factor of the quietest ones, and under these limits in rad/s and m/s². */
    private static final double OVER_FLOOR = 2.5;

    private static final double MOST_RATE_SCATTER = Math.toRadians(2);
    private static final double MOST_FORCE_SCATTER = 0.3;

    /** Within one pose the means stay this close. */
    private static final double SAME_RATE = Math.toRadians(0.8);

    private static final double SAME_FORCE = 0.12;

    public static Stretch all(Readings readings) {
        return new Stretch(readings, 0, readings.size());
    }

    /** The stretches in which the board lay still for a second or more, less their ends. */
    public static List<Stretch> poses(Readings readings) {
        List<Stretch> blocks = all(readings).split(BLOCK_SECONDS);
        double[] rates =
                blocks.stream().mapToDouble(b -> b.scatter(readings::gyro)).toArray();
        double[] forces =
                blocks.stream().mapToDouble(b -> b.scatter(readings::accel)).toArray();
        double rateLimit =
                Math.min(MOST_RATE_SCATTER, OVER_FLOOR * Statistics.quantile(DoubleStream.of(rates), 0.15) + 3e-3);
        double forceLimit =
                Math.min(MOST_FORCE_SCATTER, OVER_FLOOR * Statistics.quantile(DoubleStream.of(forces), 0.15) + 5e-3);
        List<Stretch> poses = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= blocks.size(); i++) {
            boolean still = i < blocks.size() && rates[i] <= rateLimit && forces[i] <= forceLimit;
            // Against a few seconds ago, so that warming up is not motion but a slow tilt is.
            Stretch earlier = still ? blocks.get(Math.max(start, i - 20)) : null;
            if (earlier == null
                    || earlier.accel().minus(blocks.get(i).accel()).norm() > SAME_FORCE + forceLimit / 2
                    || earlier.gyro().minus(blocks.get(i).gyro()).norm() > SAME_RATE + rateLimit / 2) {
                if (i - start >= FEWEST_BLOCKS) {
                    poses.add(new Stretch(readings, blocks.get(start + 1).from, blocks.get(i - 2).to));
                }
                start = still ? i : i + 1;
            }
        }
        return poses;
    }

    List<Stretch> split(double seconds) {
        List<Stretch> parts = new ArrayList<>();
        int start = from;
        for (int i = from; i < to; i++) {
            if (i - start >= FEWEST_IN_BLOCK && Math.abs(readings.time(i) - readings.time(start)) >= seconds) {
                parts.add(new Stretch(readings, start, i));
                start = i;
            }
        }
        return parts;
    }

    Stretch half(int which) {
        return which == 0
                ? new Stretch(readings, from, (from + to + 1) / 2)
                : new Stretch(readings, (from + to) / 2, to);
    }

    public double seconds() {
        return readings.time(to - 1) - readings.time(from);
    }

    public Vector3 gyro() {
        return mean(readings::gyro);
    }

    public Vector3 accel() {
        return mean(readings::accel);
    }

    /** NaN if the board has no compass. */
    Vector3 field() {
        List<Vector3> fields = IntStream.range(from, to)
                .mapToObj(readings::mag)
                .filter(field -> field.norm() > 0)
                .toList();
        return fields.stream().reduce(Vector3.ZERO, Vector3::plus).times(1.0 / fields.size());
    }

    /** NaN if the board gives none. */
    public double temperature() {
        return IntStream.range(from, to)
                .mapToDouble(readings::temperature)
                .filter(Double::isFinite)
                .average()
                .orElse(Double.NaN);
    }

    private Vector3 mean(IntFunction<Vector3> sensor) {
        return IntStream.range(from, to)
                .mapToObj(sensor)
                .reduce(Vector3.ZERO, Vector3::plus)
                .times(1.0 / (to - from));
    }

    private double scatter(IntFunction<Vector3> sensor) {
        Vector3 mean = mean(sensor);
        return Statistics.rms(IntStream.range(from, to)
                .mapToDouble(i -> sensor.apply(i).minus(mean).norm()));
    }
}

package dev.plumbline.input;

import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.support.Statistics;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A stretch of readings. The accelerometer may be in any unit, and so may the gyro. */
public final class Evidence {
    /** One reading, at a time in seconds. */
    public record Point(double time, Vector3 gyro, Vector3 accel) {}

    /** Gravity is within this factor of its size on any sensor that is not being shaken. */
    private static final double GRAVITY_FACTOR = 1.25;

    private static final List<Unit> ACCEL_UNITS = List.of(
            Unit.METRES_PER_SECOND2,
            Unit.G,
            Unit.MILLI_G,
            Unit.G.counts(2048),
            Unit.G.counts(4096),
            Unit.G.counts(8192),
            Unit.G.counts(16_384));

    private static final double SPAN_SECONDS = 0.5;
    private static final double LONGEST_STEP = 0.6;
    private static final int MOST_SPANS = 400;

    /** Gravity must move by this much in a span, in radians, and in this many spans, to judge a gyro by. */
    private static final double TELLING_TURN = 0.12;

    private static final int TELLING_SPANS = 3;

    /** In a still span the accelerometer strays by less than this share of gravity. */
    private static final double STILL = 0.02;

    private final List<List<Point>> turns = new ArrayList<>();
    private final List<List<Point>> stills = new ArrayList<>();
    private final Vector3 bias;

    public Evidence(List<Point> points) {
        double gravity = Statistics.median(points.stream().mapToDouble(point -> point.accel.norm()));
        int start = 0;
        for (int i = 1; i < points.size(); i++) {
            double step = points.get(i).time - points.get(i - 1).time;
            if (!(step >= 0 && step < LONGEST_STEP)) {
                start = i;
            } else if (points.get(i).time - points.get(start).time >= SPAN_SECONDS) {
                sort(points.subList(start, i + 1), gravity);
                start = i;
            }
        }
        if (start == 0 && points.size() > 4) {
            sort(points, gravity);
        }
        List<Point> calm = stills.isEmpty()
                ? points
                : stills.stream().flatMap(List::stream).toList();
        bias = new Vector3(median(calm, Vector3::x), median(calm, Vector3::y), median(calm, Vector3::z));
    }

    /** The usual unit in which gravity has about that size. */
    public static Optional<Unit> accelUnit(double medianSize) {
        return ACCEL_UNITS.stream()
                .filter(unit ->
                        Math.abs(Math.log(medianSize * unit.factor() / ImuSample.GRAVITY)) < Math.log(GRAVITY_FACTOR))
                .findFirst();
    }

    private void sort(List<Point> span, double gravity) {
        Vector3 from = end(span, true);
        Vector3 to = end(span, false);
        Vector3 mean = from.plus(to).times(0.5);
        double stray = Math.sqrt(span.stream()
                .mapToDouble(p -> Math.pow(p.accel.minus(mean).norm(), 2))
                .average()
                .orElse(0));
        boolean calmEnds = Math.abs(from.norm() / gravity - 1) < 0.15 && Math.abs(to.norm() / gravity - 1) < 0.15;
        if (stray < STILL * gravity && stills.size() < MOST_SPANS) {
            stills.add(span);
        } else if (calmEnds && angle(from, to) > TELLING_TURN && turns.size() < MOST_SPANS) {
            turns.add(span);
        }
    }

    /** The force at one end of a span, averaged a little. */
    private static Vector3 end(List<Point> span, boolean first) {
        int count = Math.max(1, span.size() / 12);
        List<Point> part = first ? span.subList(0, count) : span.subList(span.size() - count, span.size());
        return part.stream()
                .map(Point::accel)
                .reduce(Vector3.ZERO, Vector3::plus)
                .times(1.0 / count);
    }

    public int turnCount() {
        return turns.size();
    }

    public boolean showsTurns() {
        return turns.size() >= TELLING_SPANS;
    }

    /**
     * How much of gravity's turning the gyro fails to explain, if its readings less bias are made rad/s like this: 0
     * for none, about 1 for a gyro that reads nothing, and NaN if gravity never turned.
     */
    public double disagreement(UnaryOperator<Vector3> toRadiansPerSecond) {
        return !showsTurns()
                ? Double.NaN
                : Statistics.median(turns.stream().mapToDouble(span -> {
                    Vector3 up = end(span, true);
                    int margin = span.size() / 24;
                    for (int i = margin + 1; i < span.size() - margin; i++) {
                        Vector3 rate = toRadiansPerSecond.apply(span.get(i)
                                .gyro
                                .plus(span.get(i - 1).gyro)
                                .times(0.5)
                                .minus(bias));
                        up = Quaternion.ofRotationVector(rate.times(span.get(i - 1).time - span.get(i).time))
                                .rotate(up);
                    }
                    return angle(up, end(span, false)) / angle(end(span, true), end(span, false));
                }));
    }

    /**
     * In how many spans gravity stood still while the gyro, if its unit is {@code factor} rad/s, tilted the board by over
     * that many radians.
     */
    public long phantomTilts(double factor, double radians) {
        return stills.stream()
                .filter(span -> {
                    Vector3 turn = Vector3.ZERO;
                    Vector3 up = end(span, true);
                    for (int i = 1; i < span.size(); i++) {
                        turn = turn.plus(
                                span.get(i).gyro.minus(bias).times(factor * (span.get(i).time - span.get(i - 1).time)));
                        if (turn.cross(up).norm() > radians * up.norm()) {
                            return true;
                        }
                    }
                    return false;
                })
                .count();
    }

    /** The gyro's median rate, less its bias and in its own unit, over gravity's; NaN if gravity never turned. */
    public double roughScale() {
        return Statistics.median(turns.stream().mapToDouble(span -> {
            double seconds = span.get(span.size() - 1).time - span.get(0).time;
            double rate = Statistics.rms(
                    span.stream().mapToDouble(point -> point.gyro.minus(bias).norm()));
            return rate * seconds / angle(end(span, true), end(span, false));
        }));
    }

    /** The gyro's standard deviation on one axis while still, in its own unit; NaN if it was never still. */
    public double stillNoise() {
        return Statistics.quantile(
                stills.stream()
                        .mapToDouble(span -> Math.sqrt(IntStream.range(1, span.size())
                                .mapToDouble(i -> Math.pow(
                                                span.get(i)
                                                        .gyro
                                                        .minus(span.get(i - 1).gyro)
                                                        .norm(),
                                                2)
                                        / 6)
                                .average()
                                .orElse(Double.NaN))),
                0.25);
    }

    /** The gyro's median reading, while still if it ever was. */
    public Vector3 bias() {
        return bias;
    }

    private static double median(List<Point> points, ToDoubleFunction<Vector3> axis) {
        return Statistics.median(points.stream().map(Point::gyro).mapToDouble(axis));
    }

    public static double angle(Vector3 a, Vector3 b) {
        return Math.atan2(a.cross(b).norm(), a.dot(b));
    }
}

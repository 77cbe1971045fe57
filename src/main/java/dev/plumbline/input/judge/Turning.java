package dev.plumbline.input.judge;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import dev.plumbline.support.Statistics;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The physics by which a gyro's unit and axes are scored: against gravity's turning, and against what gyros are like. */
final class Turning {
    private static final int MOST_TURNS = 200;

    /** No oddity of a gyro that seems too fine or too idle counts for more: good chips and calm vehicles exist. */
    private static final double MOST_FOR_TOO_SMALL = 5;

    static final double MOST_FOR_PHANTOMS = 14;

    private final double seconds;
    private final double gravity;
    private final List<Span> calm;
    private final List<Span> turns;
    private final Vec3 bias = new Vec3();

    /** In the gyro's own unit, or NaN where it never showed: its noise and its bias at rest, and a brisk rate in motion. */
    private final double noise;

    private final double restingRate;
    private final double briskRate;

    /** {@code times} gives each row's, by its number, in seconds. Where the sensors have rows of their own, the last force stands. */
    Turning(Excerpt excerpt, IntToDoubleFunction times) {
        List<Span> spans = spans(excerpt.rows(), times);
        seconds = spans.stream().mapToDouble(Span::seconds).sum();
        gravity = Excerpt.size(excerpt.vectors(Channel.AX));
        calm = spans.stream().filter(span -> span.isCalm(gravity)).toList();
        turns = Excerpt.thinned(
                calm.stream().filter(span -> span.isTelling(gravity)).toList(), MOST_TURNS);
        List<Span> stills = calm.stream().filter(Span::isStill).toList();
        noise = Statistics.quantile(stills.stream().mapToDouble(Span::noise), 0.25);
        List<Span> resting =
                stills.stream().filter(span -> span.noise() <= 2 * noise).toList();
        bias.set(median(resting, rate -> rate.x), median(resting, rate -> rate.y), median(resting, rate -> rate.z));
        // A turntable is still too, so only what lies across gravity is surely bias.
        restingRate = Statistics.median(resting.stream().mapToDouble(Span::rateAcrossGravity));
        List<Span> moving = spans.stream().filter(span -> !span.isStill()).toList();
        briskRate = moving.size() < 6
                ? Double.NaN
                : Statistics.quantile(moving.stream().mapToDouble(this::rate), 0.9);
    }

    private static List<Span> spans(List<double[]> rows, IntToDoubleFunction times) {
        List<Span> spans = new ArrayList<>();
        Span span = new Span();
        double last = Double.NaN;
        Vector3 force = Vector3.ZERO;
        for (int i = 0; i < rows.size(); i++) {
            Vector3 rate = Excerpt.vector(rows.get(i), Channel.GX);
            Vector3 fresh = Excerpt.vector(rows.get(i), Channel.AX);
            force = Double.isFinite(fresh.norm()) ? fresh : force;
            if (Double.isFinite(rate.norm()) && force.norm() > 0) {
                double time = times.applyAsDouble(i);
                if (span.add(time - last, rate.x(), rate.y(), rate.z(), force.x(), force.y(), force.z())) {
                    spans.add(span);
                    span = new Span();
                    // The next span starts where this one ends.
                    span.add(time - last, rate.x(), rate.y(), rate.z(), force.x(), force.y(), force.z());
                }
                last = time;
            }
        }
        return spans.isEmpty() && span.cutShort() ? List.of(span) : spans;
    }

    private static double median(List<Span> spans, ToDoubleFunction<Vec3> part) {
        return spans.isEmpty()
                ? 0
                : Statistics.median(
                        spans.stream().map(span -> span.rate(new Vec3())).mapToDouble(part));
    }

    private double rate(Span span) {
        return unbiased(span).norm();
    }

    private Vec3 unbiased(Span span) {
        return span.rate(new Vec3()).subtract(bias);
    }

    boolean hasMoved() {
        return !Double.isNaN(briskRate);
    }

    /** Whether it has begun to move, but too lately for its axes to have shown themselves. */
    boolean hasOnlyBegun() {
        return hasMoved() && seconds < 30;
    }

    int turnCount() {
        return turns.size();
    }

    /** The cost of a unit by its noise and its bias at rest, and its pace in motion. The bands are MEMS chips', in deg/s. */
    double oddity(Unit unit) {
        double degrees = Math.toDegrees(unit.factor());
        double any = Double.POSITIVE_INFINITY;
        double tooSmall = (noise > 0 ? Ranking.outside(noise * degrees, 0.03, any, any) : 0)
                + (briskRate > 0 ? Ranking.outside(briskRate * degrees, 3, any, any) : 0);
        return Math.min(MOST_FOR_TOO_SMALL, tooSmall)
                + Ranking.outside(noise * degrees, 0, 0.4, 10)
                + Ranking.outside(restingRate * degrees, 0, 10, 8)
                + Ranking.outside(briskRate * degrees, 0, 400, 10);
    }

    /** The cost of a unit in which the board tips over while gravity stands still. */
    double phantoms(Unit unit) {
        double sum = calm.stream()
                .mapToDouble(span -> span.phantom(unit.factor(), bias))
                .sum();
        return Math.max(0, Math.min(MOST_FOR_PHANTOMS, sum));
    }

    /** How much following gravity's turning lowers a reading's cost. Failing to costs nothing, as a vehicle's force turns by itself. */
    double support(double factor, AxisMap axes) {
        return Math.max(0, shares(factor, axes).map(Span::support).sum());
    }

    /** The median share of the turning that is left unexplained: about 1 for a gyro that reads nothing, and NaN with no turning. */
    double disagreement(double factor, AxisMap axes) {
        return disagreement(factor, axes, 0.5);
    }

    /** The same, for that quantile of the spans. */
    double disagreement(double factor, AxisMap axes, double quantile) {
        return Statistics.quantile(shares(factor, axes), quantile);
    }

    /**
     * Whether what the gyro leaves unexplained is more than pushes could be. Waves lean the force in step with the roll, just
     * as a wrong scale would, but they change its size by about as much.
     */
    boolean missesByMoreThanPushes(double factor) {
        double miss = Statistics.quantile(
                turns.stream()
                        .mapToDouble(
                                span -> span.miss(factor, AxisMap.SAME, bias).norm()),
                0.8);
        return miss > 2 * Statistics.rms(turns.stream().mapToDouble(span -> span.push(gravity)));
    }

    private DoubleStream shares(double factor, AxisMap axes) {
        return turns.stream().mapToDouble(span -> span.miss(factor, axes, bias).norm() / span.turned());
    }

    /** The scale, in rad/s, that best explains the turning, whatever it is; NaN with no turning. */
    double fittedScale() {
        double scale =
                Statistics.median(turns.stream().mapToDouble(span -> span.turned() / span.seconds() / rate(span)));
        for (double step : new double[] {0.25, 0.03}) {
            double from = scale;
            scale = Ranking.of(
                            IntStream.rangeClosed(-4, 6).mapToObj(i -> from * Math.pow(2, i * step)),
                            each -> disagreement(each, AxisMap.SAME))
                    .best();
        }
        return scale;
    }

    /**
     * Whether that axis, from 0, shows next to nothing, though the board turned about it. Gravity's part along an axis
     * is changed by the other two alone, so they explain that part, and leave the rest.
     */
    boolean isDead(int axis, double factor) {
        ToDoubleFunction<Vec3> along = v -> Math.abs(v.get(axis));
        double own = Statistics.rms(turns.stream().mapToDouble(span -> along.applyAsDouble(unbiased(span))));
        if (!(own < 0.02 * Statistics.rms(turns.stream().mapToDouble(this::rate)))) {
            return false;
        }
        double support = turns.stream()
                .filter(span -> along.applyAsDouble(span.change()) > 0.05)
                .mapToDouble(span -> Span.support(along.applyAsDouble(span.miss(factor, AxisMap.SAME, bias))
                        / along.applyAsDouble(span.change())))
                .sum();
        return support > Ranking.CLEAR && disagreement(factor, AxisMap.SAME, 0.7) > 0.3;
    }
}

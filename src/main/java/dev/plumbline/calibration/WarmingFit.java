package dev.plumbline.calibration;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.input.judge.Sphere;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Statistics;
import dev.plumbline.support.Words;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.hipparchus.stat.regression.SimpleRegression;

/** Gyro bias against temperature, from a board that warms up at rest. */
final class WarmingFit {
    private record Point(double celsius, Vector3 bias) {}

    private static final double LEAST_SPAN = 3;
    private static final int FEWEST_POINTS = 20;
    private static final double DEGREES = Math.toDegrees(1);

    private WarmingFit() {}

    static Fit fit(Readings readings, Calibration known) {
        List<Point> points = Stretch.poses(readings).stream()
                .flatMap(pose -> pose.split(Math.max(1, readings.seconds() / 1000)).stream())
                .map(block -> new Point(block.temperature(), block.gyro()))
                .filter(point -> Double.isFinite(point.celsius))
                .sorted(Comparator.comparingDouble(Point::celsius))
                .toList();
        if (points.size() < FEWEST_POINTS) {
            throw Failure.of(
                    "there is too little rest with a temperature; leave a cold board untouched while it warms up, and record its temperature");
        }
        Calibration.Warming found = line(points);
        if (found.to() - found.from() < LEAST_SPAN) {
            throw Failure.of(Words.format(
                    "the temperature changed by only %.1f C; start with the board cold, so that it changes by %.0f or more",
                    found.to() - found.from(), LEAST_SPAN));
        }
        Vector3 mean = Sphere.mean(points.stream().map(Point::bias).toList());
        List<Double> before = points.stream()
                .map(point -> DEGREES * point.bias.minus(mean).norm())
                .toList();
        return new Fit(
                known.withWarming(found),
                List.of(
                        Words.format(
                                "Slope %s deg/s per C, from %.1f to %.1f C; beyond those the bias is held",
                                Fit.show(found.slope(), DEGREES), found.from(), found.to()),
                        Fit.errors(
                                "Bias against a constant",
                                Statistics.rms(before.stream().mapToDouble(e -> e)),
                                Statistics.rms(LeastSquares.heldOut(points, WarmingFit::line, WarmingFit::error)),
                                "deg/s",
                                "stretches left out of the fit")),
                List.of(Fit.beforeAndAfter(
                        "Bias error, °/s",
                        "°C",
                        points.stream().map(Point::celsius).toList(),
                        before,
                        points.stream().map(point -> error(found, point)).toList())));
    }

    private static double error(Calibration.Warming line, Point point) {
        return DEGREES
                * point.bias
                        .minus(line.bias())
                        .minus(line.slope().times(line.above(point.celsius)))
                        .norm();
    }

    /** The points are in order of temperature. */
    private static Calibration.Warming line(List<Point> points) {
        double from = points.get(0).celsius;
        List<SimpleRegression> axes = Stream.of(Vector3.X, Vector3.Y, Vector3.Z)
                .map(axis -> {
                    SimpleRegression regression = new SimpleRegression();
                    points.forEach(point -> regression.addData(point.celsius - from, point.bias.dot(axis)));
                    return regression;
                })
                .toList();
        return new Calibration.Warming(
                from,
                points.get(points.size() - 1).celsius,
                new Vector3(
                        axes.get(0).getIntercept(),
                        axes.get(1).getIntercept(),
                        axes.get(2).getIntercept()),
                new Vector3(
                        axes.get(0).getSlope(),
                        axes.get(1).getSlope(),
                        axes.get(2).getSlope()));
    }
}

package dev.plumbline.calibration;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.sensor.Affine;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.input.judge.Sphere;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Statistics;
import dev.plumbline.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Bias, scale and non-orthogonality, from poses in each of which the accelerometer should read 1 g. */
final class AccelFit {
    private static final Sphere GRAVITY = new Sphere(Vector3.ZERO, ImuSample.GRAVITY);

    /** With less, an error in a pose would reach the result four times as large. */
    private static final double LEAST_LEVERAGE = 0.25;

    private static final int POSES_FOR_NINE = 11;
    private static final double MOST_ERROR = 0.25;

    private AccelFit() {}

    /** Nine parameters, six, or none, as the poses allow. */
    private static int parameters(List<Vector3> forces) {
        if (forces.size() >= POSES_FOR_NINE && Ellipsoid.leverage(forces, GRAVITY, Ellipsoid.NINE) > LEAST_LEVERAGE) {
            return Ellipsoid.NINE;
        }
        return forces.size() >= Ellipsoid.SIX && Ellipsoid.leverage(forces, GRAVITY, Ellipsoid.SIX) > LEAST_LEVERAGE
                ? Ellipsoid.SIX
                : 0;
    }

    static Optional<Affine> correction(List<Vector3> forces) {
        int parameters = parameters(forces);
        return parameters == 0 ? Optional.empty() : Optional.of(Ellipsoid.fit(forces, GRAVITY, parameters));
    }

    static Fit fit(Readings readings, Calibration known) {
        List<Stretch> poses = Stretch.poses(readings);
        List<Vector3> forces = poses.stream().map(Stretch::accel).toList();
        boolean rowEach = parameters(forces) == 0
                && !readings.hasGyro()
                && readings.size() <= 2000
                && 2 * poses.stream().mapToInt(p -> p.to() - p.from()).sum() < readings.size();
        List<Vector3> points = rowEach
                ? IntStream.range(0, readings.size()).mapToObj(readings::accel).toList()
                : forces;
        int parameters = parameters(points);
        Affine found = correction(points)
                .orElseThrow(() -> Failure.of("found " + Words.count(points.size(), "still pose") + ", which "
                        + (points.size() < Ellipsoid.SIX ? "are too few" : "cover too few directions")
                        + "; rest the board for two seconds on each of its six faces"
                        + Coverage.of(points, Vector3.ZERO).missingFaces() + ", and on edges and corners too"));
        ToDoubleFunction<Vector3> error = v -> v.norm() - ImuSample.GRAVITY;
        boolean spare = points.size() >= parameters + 4;
        double after;
        String onWhat;
        if (spare || rowEach) {
            after = Statistics.rms(
                    spare
                            ? LeastSquares.heldOut(
                                    points,
                                    some -> Ellipsoid.fit(some, GRAVITY, parameters),
                                    (fit, p) -> error.applyAsDouble(fit.apply(p)))
                            : points.stream().map(found::apply).mapToDouble(error));
            onWhat = spare ? "poses left out of the fit" : "the fitted poses, as there are none to spare";
        } else {
            Affine early = Ellipsoid.fit(
                    poses.stream().map(pose -> pose.half(0).accel()).toList(), GRAVITY, parameters);
            after = Statistics.rms(poses.stream()
                    .map(pose -> early.apply(pose.half(1).accel()))
                    .mapToDouble(error));
            onWhat = "the second half of each pose, left out of the fit";
        }
        if (after > MOST_ERROR || Math.abs(found.determinant() - 1) > 0.5) {
            throw Failure.of(Words.format(
                    "the poses do not lie on a sphere (%.2f m/s2 off); check --accel-unit, and rest the board on something firm",
                    after));
        }
        return new Fit(
                known.withAccel(found),
                List.of(
                        Words.count(points.size(), rowEach ? "row" : "still pose") + " gave bias and scale"
                                + (parameters == Ellipsoid.NINE
                                        ? ", and non-orthogonality"
                                        : "; poses on edges would give non-orthogonality too"),
                        "Bias " + Fit.show(found.offset(), 1) + " m/s2",
                        Fit.errors(
                                "Gravity's size",
                                Statistics.rms(points.stream().mapToDouble(error)),
                                after,
                                "m/s2",
                                onWhat)),
                Fit.clouds("m/s²", points, found));
    }
}

package dev.plumbline.calibration;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.sensor.Affine;
import dev.plumbline.input.judge.Sphere;
import java.util.Arrays;
import java.util.List;

/** The correction that puts points on a sphere. Its matrix is symmetric, so it adds no rotation of its own. */
final class Ellipsoid {
    /** Offset and scale; with non-orthogonality, nine. */
    static final int SIX = 6;

    static final int NINE = 9;

    private Ellipsoid() {}

    static Affine fit(List<Vector3> points, Sphere rough, int parameters) {
        double[] solution = LeastSquares.solveRobustly(new double[parameters], points, p -> {
            Affine affine = affine(p, rough);
            return point -> affine.apply(point).norm() / rough.radius() - 1;
        });
        return affine(solution, rough);
    }

    /** See {@link LeastSquares#leverage}. */
    static double leverage(List<Vector3> points, Sphere rough, int parameters) {
        return LeastSquares.leverage(
                new double[parameters],
                p -> points.stream()
                        .map(affine(p, rough)::apply)
                        .mapToDouble(v -> v.norm() / rough.radius())
                        .toArray());
    }

    private static Affine affine(double[] given, Sphere rough) {
        double[] p = Arrays.copyOf(given, NINE);
        return new Affine(
                rough.centre().plus(new Vector3(p[0], p[1], p[2]).times(rough.radius())),
                new Vector3(1 + p[3], p[6], p[7]),
                new Vector3(p[6], 1 + p[4], p[8]),
                new Vector3(p[7], p[8], 1 + p[5]));
    }
}

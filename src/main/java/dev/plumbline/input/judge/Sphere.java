package dev.plumbline.input.judge;

import dev.plumbline.geometry.Vector3;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.hipparchus.exception.MathIllegalArgumentException;
import org.hipparchus.linear.EigenDecompositionSymmetric;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.QRDecomposition;
import org.hipparchus.linear.RealMatrix;

/** The sphere nearest to some points, by linear least squares. */
public record Sphere(Vector3 centre, double radius) {
    /** Empty if the points lie in a plane, or are too few. */
    public static Optional<Sphere> fit(List<Vector3> points) {
        if (points.size() < 4) {
            return Optional.empty();
        }
        Vector3 mean = mean(points);
        List<Vector3> around = points.stream().map(p -> p.minus(mean)).toList();
        double[][] terms = around.stream()
                .map(p -> new double[] {2 * p.x(), 2 * p.y(), 2 * p.z(), 1})
                .toArray(double[][]::new);
        try {
            double[] s = new QRDecomposition(MatrixUtils.createRealMatrix(terms), 1e-9)
                    .getSolver()
                    .solve(MatrixUtils.createRealVector(
                            around.stream().mapToDouble(p -> p.dot(p)).toArray()))
                    .toArray();
            Vector3 centre = new Vector3(s[0], s[1], s[2]);
            return Optional.of(new Sphere(centre.plus(mean), Math.sqrt(s[3] + centre.dot(centre))));
        } catch (MathIllegalArgumentException e) {
            return Optional.empty();
        }
    }

    public static Vector3 mean(List<Vector3> points) {
        return points.stream().reduce(Vector3.ZERO, Vector3::plus).times(1.0 / points.size());
    }

    /** The points' standard deviations along their principal axes, the least first. */
    public static double[] extents(List<Vector3> points) {
        Vector3 mean = mean(points);
        RealMatrix around = MatrixUtils.createRealMatrix(points.stream()
                .map(p -> p.minus(mean))
                .map(p -> new double[] {p.x(), p.y(), p.z()})
                .toArray(double[][]::new));
        double[] variances = new EigenDecompositionSymmetric(around.transposeMultiply(around)).getEigenvalues();
        return DoubleStream.of(variances)
                .map(v -> Math.sqrt(Math.max(0, v) / points.size()))
                .sorted()
                .toArray();
    }
}

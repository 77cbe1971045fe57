package dev.plumbline.analysis;

import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.mutable.Quat;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * Finds the fixed turn between the bodies of an estimate and a reference, and with it their difference in heading.
 *
 * <p>If the estimate is {@code heading × reference × mount}, each pair of attitudes gives a mount for any heading. The
 * mean of those quaternions is the leading eigenvector of the sum of their outer products, and its eigenvalue says how
 * well they agree. A pair's mount is {@code cos(h/2) a + sin(h/2) b} for a heading h, so one pass that sums the outer
 * products of a and b serves for every heading.
 */
final class MountFit implements Offsets.Pairs {
    /** The mean mount at some heading, and its eigenvalue: 1 if every pair gives the same. */
    private record Mean(Quaternion mount, double agreement) {}

    private static final Quat HALF_TURN_BACK = new Quat().set(0, 0, 0, -1);

    /** Agreement changes with heading by about the square of the spread of tilt, which must be over 3°. */
    private static final double TELLING_CONTRAST = Math.pow(Math.toRadians(3), 2);

    private static final int SQUARINGS = 8;

    /** The sum of the outer products of (a, b) with itself. */
    private final double[][] sums = new double[8][8];

    private final Quat a = new Quat();
    private final Quat b = new Quat();

    @Override
    public void accept(double time, Quat estimate, Quat reference) {
        a.set(reference).invert().multiply(estimate);
        b.set(reference).invert().multiply(HALF_TURN_BACK).multiply(estimate);
        double[] both = {a.w, a.x, a.y, a.z, b.w, b.x, b.y, b.z};
        for (int i = 0; i < both.length; i++) {
            for (int j = 0; j < both.length; j++) {
                sums[i][j] += both[i] * both[j];
            }
        }
    }

    /** Call after at least one pair. */
    Offsets offsets(double time, boolean fitHeading) {
        if (!fitHeading) {
            return new Offsets(time, 0, mean(0).mount, false);
        }
        double best = bestHeading(heading -> -mean(heading).agreement);
        boolean blurred = mean(best).agreement - mean(best + Math.PI).agreement < TELLING_CONTRAST;
        // Where the data cannot choose, the mount is turned as little as may be, and heading takes the rest.
        double heading = blurred ? bestHeading(h -> -Math.abs(mean(h).mount.w())) : best;
        return new Offsets(time, heading, mean(heading).mount, blurred);
    }

    private static double bestHeading(DoubleUnaryOperator cost) {
        return Math.IEEEremainder(Offsets.least(cost, List.of(0.0), Math.PI / 12, 12, 1e-5), 2 * Math.PI);
    }

    private Mean mean(double heading) {
        double c = Math.cos(heading / 2);
        double s = Math.sin(heading / 2);
        double[][] outer = new double[4][4];
        for (int i = 0; i < 4; i++) {
            for (int j = 0; j < 4; j++) {
                outer[i][j] =
                        c * c * sums[i][j] + c * s * (sums[i][4 + j] + sums[4 + i][j]) + s * s * sums[4 + i][4 + j];
            }
        }
        // A high power of the matrix has the leading eigenvector in every row.
        double[][] power = outer;
        for (int i = 0; i < SQUARINGS; i++) {
            power = scaledSquare(power);
        }
        double[] v = List.of(power).stream()
                .max(Comparator.comparingDouble(row -> dot(row, row)))
                .orElseThrow();
        double spread =
                IntStream.range(0, 4).mapToDouble(i -> v[i] * dot(outer[i], v)).sum();
        return new Mean(new Quaternion(v[0], v[1], v[2], v[3]), spread / (dot(v, v) * trace(outer)));
    }

    /** Of a symmetric matrix, scaled so that repeated squaring stays in range. */
    private static double[][] scaledSquare(double[][] m) {
        double scale = Math.pow(trace(m), -2);
        double[][] square = new double[4][4];
        for (int i = 0; i < 4; i++) {
            for (int j = 0; j < 4; j++) {
                square[i][j] = scale * dot(m[i], m[j]);
            }
        }
        return square;
    }

    private static double trace(double[][] m) {
        return m[0][0] + m[1][1] + m[2][2] + m[3][3];
    }

    private static double dot(double[] u, double[] v) {
        return u[0] * v[0] + u[1] * v[1] + u[2] * v[2] + u[3] * v[3];
    }
}

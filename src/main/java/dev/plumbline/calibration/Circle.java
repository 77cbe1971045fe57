package dev.plumbline.calibration;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.input.judge.Sphere;
import dev.plumbline.support.Statistics;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The circle that the field draws about the vertical while a level vehicle turns.
 *
 * @param a with {@code b}, spans the level plane, so that a × b is up
 * @param centre in that plane
 */
record Circle(Vector3 a, Vector3 b, Vector3 centre, double radius) {
    /** A smaller one, in µT, or one whose points stray by more than this share of it, is noise about a short arc. */
    private static final double LEAST_RADIUS = 3;

    private static final double MOST_STRAY = 0.2;

    /** By linear least squares, which finds the centre from an arc too. Empty until the points show one. */
    static Optional<Circle> fit(List<Vector3> fields, Vector3 up) {
        Vector3 a = up.cross(Math.abs(up.x()) < 0.7 ? Vector3.X : Vector3.Y).unit();
        Vector3 b = up.cross(a);
        List<Vector3> near =
                fields.stream().filter(tame(fields, a).and(tame(fields, b))).toList();
        Vector3 mean = Sphere.mean(near);
        double xx = 0;
        double xy = 0;
        double yy = 0;
        double xr = 0;
        double yr = 0;
        for (Vector3 field : near) {
            double x = field.minus(mean).dot(a);
            double y = field.minus(mean).dot(b);
            xx += x * x;
            xy += x * y;
            yy += y * y;
            xr += x * (x * x + y * y) / 2;
            yr += y * (x * x + y * y) / 2;
        }
        double determinant = xx * yy - xy * xy;
        if (!(determinant > 0)) {
            return Optional.empty();
        }
        Vector3 centre = a.times(mean.dot(a) + (xr * yy - yr * xy) / determinant)
                .plus(b.times(mean.dot(b) + (yr * xx - xr * xy) / determinant));
        Circle point = new Circle(a, b, centre, 0);
        double radius = Statistics.median(near.stream().mapToDouble(point::distance));
        double stray = Statistics.median(near.stream().mapToDouble(v -> Math.abs(point.distance(v) - radius)));
        return radius >= LEAST_RADIUS && stray <= MOST_STRAY * radius
                ? Optional.of(new Circle(a, b, centre, radius))
                : Optional.empty();
    }

    /** Wild readings would drag a least-squares circle anywhere. */
    private static Predicate<Vector3> tame(List<Vector3> fields, Vector3 axis) {
        double low = Statistics.quantile(fields.stream().mapToDouble(axis::dot), 0.02);
        double high = Statistics.quantile(fields.stream().mapToDouble(axis::dot), 0.98);
        return v -> Math.abs(v.dot(axis) - (low + high) / 2) <= high - low;
    }

    /** The field's level part from the centre, with {@code a} as x and {@code b} as y. */
    Vector3 inPlane(Vector3 field) {
        return new Vector3(field.minus(centre).dot(a), field.minus(centre).dot(b), 0);
    }

    private double distance(Vector3 field) {
        return inPlane(field).norm();
    }

    /** Those that lie near it, {@link #inPlane}. */
    List<Vector3> arc(List<Vector3> fields) {
        return fields.stream()
                .map(this::inPlane)
                .filter(v -> Math.abs(v.norm() - radius) < radius / 2)
                .toList();
    }
}

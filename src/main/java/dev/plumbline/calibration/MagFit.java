package dev.plumbline.calibration;

import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.correction.Affine;
import dev.plumbline.imu.correction.Calibration;
import dev.plumbline.imu.evidence.Evidence;
import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Statistics;
import dev.plumbline.support.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Hard and soft iron: from a tumble, or from level circles for a vehicle that cannot be turned over. */
public final class MagFit {
    private record Point(Vector3 field, Vector3 up, double offGravity) {}

    private static final int MOST_POINTS = 1500;
    private static final int FEWEST_POINTS = 40;
    private static final double LEAST_COVERAGE = 0.45;

    /** A vehicle that never tilted by more than this, in radians, was not tumbled; the nearest to level are used. */
    private static final double LEVEL = Math.toRadians(25);

    private static final int CIRCLE_SECTORS = 12;

    /** As shares of the field: what may be left, and the least circle that is more than noise, in µT. */
    private static final double MOST_ERROR = 0.08;

    private static final double WEAKEST = 3;

    private MagFit() {}

    private static List<Point> points(Readings readings, Calibration known) {
        int[] rows = IntStream.range(0, readings.size())
                .filter(i -> readings.mag(i).norm() > 0)
                .toArray();
        return IntStream.range(0, rows.length)
                .filter(k -> k % (1 + rows.length / MOST_POINTS) == 0)
                .mapToObj(k -> {
                    Vector3 force = known.force(readings.accel(rows[k]));
                    return new Point(
                            readings.mag(rows[k]),
                            force.norm() > 0 ? force.unit() : force,
                            Math.abs(force.norm() / ImuSample.GRAVITY - 1));
                })
                .toList();
    }

    /** The directions seen so far. Until they show their own centre, the field is taken to be about zero. */
    public static Coverage coverage(Readings readings) {
        List<Vector3> fields =
                points(readings, Calibration.NONE).stream().map(Point::field).toList();
        return Coverage.of(fields, sphere(fields).map(Sphere::centre).orElse(Vector3.ZERO));
    }

    private static Optional<Sphere> sphere(List<Vector3> fields) {
        if (fields.size() < FEWEST_POINTS) {
            return Optional.empty();
        }
        // Wild readings would drag a least-squares sphere anywhere, so the farthest from the middle go first.
        Vector3 middle =
                new Vector3(median(fields, Vector3::x), median(fields, Vector3::y), median(fields, Vector3::z));
        double reach = 2
                * Statistics.quantile(
                        fields.stream().mapToDouble(p -> p.minus(middle).norm()), 0.85);
        List<Vector3> near =
                fields.stream().filter(p -> p.minus(middle).norm() <= reach).toList();
        return Sphere.fit(near)
                .flatMap(rough -> Sphere.fit(
                        LeastSquares.inliers(near, p -> p.minus(rough.centre()).norm() - rough.radius())))
                .filter(sphere -> sphere.radius() > 2 * WEAKEST && Sphere.extents(near)[0] > 0.15 * sphere.radius());
    }

    private static double median(List<Vector3> points, ToDoubleFunction<Vector3> part) {
        return Statistics.median(points.stream().mapToDouble(part));
    }

    public static Fit fit(Readings readings, Calibration known) {
        // Still poses in the same log show gravity best, and calibrate the accelerometer if nothing has.
        List<Stretch> poses = Stretch.poses(readings);
        Optional<Affine> accel = Optional.ofNullable(known.accel())
                .or(() -> AccelFit.correction(poses.stream().map(Stretch::accel).toList()));
        List<Point> points = points(readings, accel.map(known::withAccel).orElse(known));
        if (points.size() < FEWEST_POINTS) {
            throw Failure.of("there are only " + Words.count(points.size(), "magnetometer reading")
                    + "; record for longer, and check that the board has a compass and its --mag-unit is known");
        }
        Vector3 up = Sphere.mean(points.stream().map(Point::up).toList());
        boolean level = up.norm() > 0
                && Statistics.quantile(points.stream().mapToDouble(p -> Evidence.angle(p.up, up)), 0.95) < LEVEL;
        return level ? circles(points, up.unit(), known) : tumble(points, known);
    }

    private static Fit tumble(List<Point> points, Calibration known) {
        List<Vector3> fields = points.stream().map(Point::field).toList();
        Optional<Sphere> rough = sphere(fields);
        Coverage coverage = Coverage.of(fields, rough.map(Sphere::centre).orElse(Vector3.ZERO));
        if (rough.isEmpty()
                || coverage.share() < LEAST_COVERAGE
                || Ellipsoid.leverage(fields, rough.get(), Ellipsoid.NINE) < 0.05 * Math.sqrt(fields.size())) {
            throw Failure.of(Words.format(
                    "the readings cover only %.0f %% of all directions%s; turn the board every way, upside down too, or keep it level and go round in a full circle",
                    100 * coverage.share(), coverage.missingFaces()));
        }
        Sphere sphere = rough.get();
        Affine round = Ellipsoid.fit(fields, sphere, Ellipsoid.NINE);
        List<Vector3> good = LeastSquares.inliers(fields, p -> round.apply(p).norm() - sphere.radius());
        double after = Statistics.rms(LeastSquares.heldOut(
                good,
                some -> Ellipsoid.fit(some, sphere, Ellipsoid.NINE),
                (fit, p) -> fit.apply(p).norm() - sphere.radius()));
        refuseIfUnsteady(after / sphere.radius());
        double size = median(good, Vector3::norm);
        List<String> lines = new ArrayList<>(List.of(
                Words.format(
                        "Hard iron %s uT; field %.1f uT; %.0f %% of directions; %s",
                        Fit.show(round.offset(), 1),
                        sphere.radius(),
                        100 * coverage.share(),
                        Words.count(fields.size() - good.size(), "outlier")),
                Fit.errors(
                        "The field's size",
                        Statistics.rms(good.stream().mapToDouble(p -> p.norm() - size)),
                        after,
                        "uT",
                        "readings left out of the fit")));
        Affine found =
                aligned(round, points.stream().filter(p -> p.offGravity < 0.1).toList(), lines);
        return new Fit(known.withMag(found), lines, Fit.clouds("µT", fields, found));
    }

    /** Turns the corrected field into the accelerometer's axes, where its angle to gravity never changes. */
    private static Affine aligned(Affine round, List<Point> calm, List<String> lines) {
        if (calm.size() < FEWEST_POINTS) {
            lines.add("Not aligned to the accelerometer: there were too few calm readings of it");
            return round;
        }
        Function<Affine, double[]> dips = affine -> calm.stream()
                .mapToDouble(p -> affine.apply(p.field).unit().dot(p.up))
                .toArray();
        ToDoubleFunction<Affine> spread = affine -> {
            double middle = Statistics.median(DoubleStream.of(dips.apply(affine)));
            return Statistics.quantile(DoubleStream.of(dips.apply(affine)).map(dip -> Math.abs(dip - middle)), 0.8);
        };
        AxisMap axes = AxisMap.all().stream()
                .filter(AxisMap::isRotation)
                .min(Comparator.comparingDouble(map -> spread.applyAsDouble(round.then(map::apply))))
                .orElseThrow();
        Affine rough = round.then(axes::apply);
        Function<double[], Affine> turned =
                p -> rough.then(Quaternion.ofRotationVector(new Vector3(p[0], p[1], p[2]))::rotate);
        double[] solution = LeastSquares.solveRobustly(
                new double[] {0, 0, 0, Statistics.median(DoubleStream.of(dips.apply(rough)))}, calm, p -> {
                    Affine affine = turned.apply(p);
                    return point -> affine.apply(point.field).unit().dot(point.up) - p[3];
                });
        lines.add(Words.format(
                        "Aligned to the accelerometer by %.1f degrees",
                        Math.toDegrees(new Vector3(solution[0], solution[1], solution[2]).norm()))
                + (axes.equals(AxisMap.SAME)
                        ? ""
                        : ", after taking its axes as " + axes + "; the profile does that, so do not add --mag-axes"));
        return turned.apply(solution);
    }

    private static Fit circles(List<Point> points, Vector3 up, Calibration known) {
        double flattest = Math.max(
                Math.toRadians(2), Statistics.median(points.stream().mapToDouble(p -> Evidence.angle(p.up, up))));
        List<Vector3> fields = points.stream()
                .filter(p -> Evidence.angle(p.up, up) <= flattest)
                .map(Point::field)
                .toList();
        Vector3 a = up.cross(Math.abs(up.x()) < 0.7 ? Vector3.X : Vector3.Y).unit();
        Vector3 b = up.cross(a);
        UnaryOperator<Vector3> flat = v -> v.minus(up.times(v.dot(up)));
        ToDoubleFunction<Vector3> mid =
                axis -> (Statistics.quantile(fields.stream().mapToDouble(axis::dot), 0.02)
                                + Statistics.quantile(fields.stream().mapToDouble(axis::dot), 0.98))
                        / 2;
        Vector3 centre = a.times(mid.applyAsDouble(a)).plus(b.times(mid.applyAsDouble(b)));
        double radius = median(fields, v -> flat.apply(v).minus(centre).norm());
        long sectors = fields.stream()
                .map(v ->
                        Coverage.sector(v.minus(centre).dot(a), v.minus(centre).dot(b), CIRCLE_SECTORS))
                .distinct()
                .count();
        if (radius < WEAKEST || sectors < CIRCLE_SECTORS) {
            throw Failure.of(
                    "the board stayed level but did not go round a full circle; make two slow circles, or turn it every way");
        }
        Function<double[], Affine> ellipse = p -> Affine.NONE
                .withOffset(centre.plus(a.times(p[0] * radius)).plus(b.times(p[1] * radius)))
                .then(v -> v.plus(a.times(p[2] * v.dot(a) + p[4] * v.dot(b)))
                        .plus(b.times(p[4] * v.dot(a) + p[3] * v.dot(b))));
        BiFunction<Affine, Vector3, Double> error =
                (affine, v) -> flat.apply(affine.apply(v)).norm() - radius;
        Function<List<Vector3>, Affine> fit =
                some -> ellipse.apply(LeastSquares.solveRobustly(new double[5], some, p -> {
                    Affine affine = ellipse.apply(p);
                    return v -> error.apply(affine, v) / radius;
                }));
        Affine level = fit.apply(fields);
        List<Vector3> good = LeastSquares.inliers(fields, v -> error.apply(level, v));
        double after = Statistics.rms(LeastSquares.heldOut(good, fit, error));
        refuseIfUnsteady(after / radius / 1.5);
        double size = median(good, v -> flat.apply(v).norm());
        return new Fit(
                known.withMag(level),
                List.of(
                        "Hard iron " + Fit.show(level.offset(), 1)
                                + " uT, from level circles. Its vertical part cannot be seen this way, so heading is right when level and less so when heeled",
                        Fit.errors(
                                "The level field's size",
                                Statistics.rms(good.stream()
                                        .mapToDouble(v -> flat.apply(v).norm() - size)),
                                after,
                                "uT",
                                "readings left out of the fit")),
                Fit.clouds("µT", fields, level));
    }

    private static void refuseIfUnsteady(double share) {
        if (share > MOST_ERROR) {
            throw Failure.of(
                    "the field is not steady, even when corrected; move away from iron, magnets and motors, and go round again");
        }
    }
}

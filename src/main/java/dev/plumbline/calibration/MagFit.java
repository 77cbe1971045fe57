package dev.plumbline.calibration;

import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.sensor.Affine;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.input.judge.Sphere;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Statistics;
import dev.plumbline.support.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Hard and soft iron: from a tumble, or from level circles for a vehicle that cannot be turned over. */
public final class MagFit {
    private record Point(int row, Vector3 field, Vector3 up, double offGravity) {}

    private static final int MOST_POINTS = 1500;
    public static final int FEWEST_POINTS = 40;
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
                            rows[k],
                            readings.mag(rows[k]),
                            force.norm() > 0 ? force.unit() : force,
                            Math.abs(force.norm() / ImuSample.GRAVITY - 1));
                })
                .toList();
    }

    /** The directions seen so far, judged as {@link #fit} will judge them. None count until they show their centre. */
    public static MagGuide guide(Readings readings, Calibration known) {
        List<Point> points = points(readings, known);
        Coverage none = Coverage.of(List.of(), Vector3.ZERO);
        if (points.size() < FEWEST_POINTS) {
            return new MagGuide(none, false, MagGuide.START);
        }
        Optional<Vector3> up = vertical(points);
        if (up.isPresent()) {
            List<Vector3> fields = flattest(points, up.get()).stream()
                    .map(earlier(known)::apply)
                    .toList();
            List<Vector3> arc = Circle.fit(fields, up.get())
                    .map(circle -> circle.arc(fields))
                    .orElse(List.of());
            boolean enough = isFullCircle(arc);
            return new MagGuide(
                    Coverage.of(arc, Vector3.ZERO),
                    enough,
                    enough
                            ? "That is enough for a level calibration; a second circle makes it better."
                            : arc.isEmpty() ? MagGuide.START : "Keep going round: the circle is not closed yet.");
        }
        List<Vector3> fields = points.stream().map(Point::field).toList();
        Optional<Sphere> sphere = sphere(fields);
        boolean enough = sphere.isPresent() && isAllRound(fields, sphere.get());
        return new MagGuide(
                sphere.map(found -> Coverage.of(fields, found.centre())).orElse(none),
                enough,
                enough
                        ? "That is enough for a full calibration; more directions make it better."
                        : "Keep turning the board every way, upside down too.");
    }

    /** Whether the board was turned over, which alone can show a compass's axes. */
    public static boolean isTumble(Readings readings, Calibration known) {
        List<Point> points = points(readings, known);
        return points.isEmpty() || vertical(points).isEmpty();
    }

    /** Up, in the sensor's axes, if the board stayed level. */
    private static Optional<Vector3> vertical(List<Point> points) {
        Vector3 up = Sphere.mean(points.stream().map(Point::up).toList());
        boolean level =
                up.norm() > 0 && Statistics.quantile(points.stream().mapToDouble(p -> p.up.angleTo(up)), 0.95) < LEVEL;
        return level ? Optional.of(up.unit()) : Optional.empty();
    }

    private static List<Vector3> flattest(List<Point> points, Vector3 up) {
        double limit =
                Math.max(Math.toRadians(2), Statistics.median(points.stream().mapToDouble(p -> p.up.angleTo(up))));
        return points.stream()
                .filter(p -> p.up.angleTo(up) <= limit)
                .map(Point::field)
                .toList();
    }

    private static Affine earlier(Calibration known) {
        return Objects.requireNonNullElse(known.mag(), Affine.NONE);
    }

    private static Optional<Circle> wholeCircle(List<Vector3> raw, Vector3 up, Calibration known) {
        List<Vector3> fields = raw.stream().map(earlier(known)::apply).toList();
        return Circle.fit(fields, up).filter(found -> isFullCircle(found.arc(fields)));
    }

    private static boolean isFullCircle(List<Vector3> arc) {
        return arc.stream()
                        .map(v -> Coverage.sector(v.x(), v.y(), CIRCLE_SECTORS))
                        .distinct()
                        .count()
                == CIRCLE_SECTORS;
    }

    private static boolean isAllRound(List<Vector3> fields, Sphere sphere) {
        return Coverage.of(fields, sphere.centre()).share() >= LEAST_COVERAGE
                && Ellipsoid.leverage(fields, sphere, Ellipsoid.NINE) >= 0.05 * Math.sqrt(fields.size());
    }

    private static Optional<Sphere> sphere(List<Vector3> fields) {
        if (fields.size() < FEWEST_POINTS) {
            return Optional.empty();
        }
        // Wild readings would drag a least-squares sphere anywhere, so the farthest from the middle go first.
        Vector3 middle = middle(fields);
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
        if (vertical(points).isEmpty()) {
            return tumble(points, known);
        }
        TrueUp truth = new TrueUp(readings, accel.map(known::withAccel).orElse(known));
        List<Point> upright = upright(points, truth);
        Vector3 up = middle(upright.stream().map(Point::up).toList()).unit();
        TrueUp.Vertical vertical = truth.ofCircles(up).orElse(new TrueUp.Vertical(up, up));
        List<Vector3> flattest = flattest(upright, vertical.estimated());
        // Where it is the estimate that wanders, and not the vehicle, the flattest points are all of one stretch.
        return circles(
                readings,
                wholeCircle(flattest, vertical.axis(), known).isPresent()
                        ? flattest
                        : upright.stream().map(Point::field).toList(),
                vertical.axis(),
                known);
    }

    /** With the estimator's up for the force's, unless it mostly has none, as in a log with no gyro. */
    private static List<Point> upright(List<Point> points, TrueUp truth) {
        List<Point> found = new ArrayList<>();
        for (Point p : points) {
            truth.at(p.row).ifPresent(up -> found.add(new Point(p.row, p.field, up, p.offGravity)));
        }
        return 2 * found.size() > points.size() ? found : points;
    }

    private static Vector3 middle(List<Vector3> vectors) {
        return new Vector3(median(vectors, Vector3::x), median(vectors, Vector3::y), median(vectors, Vector3::z));
    }

    private static Fit tumble(List<Point> points, Calibration known) {
        List<Vector3> fields = points.stream().map(Point::field).toList();
        Optional<Sphere> rough = sphere(fields);
        Coverage coverage = Coverage.of(fields, rough.map(Sphere::centre).orElse(Vector3.ZERO));
        if (rough.isEmpty() || !isAllRound(fields, rough.get())) {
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

    /** Corrects what the earlier calibration leaves in the level plane, and so keeps all that circles cannot see. */
    private static Fit circles(Readings readings, List<Vector3> raw, Vector3 up, Calibration known) {
        List<Vector3> fields = raw.stream().map(earlier(known)::apply).toList();
        Circle circle = wholeCircle(raw, up, known)
                .orElseThrow(
                        () -> Failure.of(
                                "the board stayed level but did not go round a full circle; make two slow circles, or turn it every way"));
        Vector3 a = circle.a();
        Vector3 b = circle.b();
        Vector3 centre = circle.centre();
        double radius = circle.radius();
        UnaryOperator<Vector3> flat = v -> v.minus(up.times(v.dot(up)));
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
        Affine found = earlier(known).followedBy(level);
        if (TurnSense.isMirrored(readings, Objects.requireNonNullElse(known.gyro(), Affine.NONE), found, up)) {
            throw Failure.of(
                    "the compass turns the opposite way to the gyro, so their axes differ, and circles cannot tell how; give --mag-axes (often x,-y,-z for an ICM-20948 and y,x,-z for an MPU-9250), or turn the board every way; if the axes are right, zero the gyro first");
        }
        double size = median(good, v -> flat.apply(v).norm());
        return new Fit(
                known.withMag(found),
                List.of(
                        "Hard iron " + Fit.show(found.offset(), 1)
                                + " uT, from level circles. Its vertical part cannot be seen this way, so "
                                + (known.mag() == null
                                        ? "heading is right when level and less so when heeled"
                                        : "that stays as it was"),
                        Fit.errors(
                                "The level field's size",
                                Statistics.rms(good.stream()
                                        .mapToDouble(v -> flat.apply(v).norm() - size)),
                                after,
                                "uT",
                                "readings left out of the fit")),
                Fit.clouds("µT", raw, found));
    }

    private static void refuseIfUnsteady(double share) {
        if (share > MOST_ERROR) {
            throw Failure.of(
                    "the field is not steady, even when corrected; move away from iron, magnets and motors, and go round again");
        }
    }
}

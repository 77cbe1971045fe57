package dev.plumbline.calibration;

import dev.plumbline.estimation.strapdown.Integrator;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.sensor.Affine;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Statistics;
import dev.plumbline.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Bias from rest; and scale and misalignment, from how gravity moved in the turns between still poses. */
final class GyroFit {
    private record Turn(Vector3 from, Vector3 to, List<Vector3> steps) {}

    private static final double LEAST_REST_SECONDS = 2;
    private static final double MOST_BIAS = Math.toRadians(35);
    private static final double LONGEST_TURN_SECONDS = 15;
    private static final int FEWEST_TURNS = 8;
    private static final double LEAST_LEVERAGE = 0.4;
    private static final double MOST_TURN_ERROR = Math.toRadians(3);
    /** In µT: a turn of 10° or more between the halves of a rest, and far over a compass's drift. */
    private static final double MOST_FIELD_CHANGE = 5;

    private static final double DEGREES = Math.toDegrees(1);

    private GyroFit() {}

    static Fit fit(Readings readings, Calibration known, boolean timed) {
        // A steady turn about the vertical is as steady as rest, and only a compass shows it.
        List<Stretch> poses = Stretch.poses(readings).stream()
                .filter(pose ->
                        !(pose.half(0).field().minus(pose.half(1).field()).norm() > MOST_FIELD_CHANGE))
                .toList();
        double still = poses.stream().mapToDouble(Stretch::seconds).sum();
        if (!readings.hasGyro()) {
            throw Failure.of(
                    "the gyro reads nothing; a module that zeroes its own gyro needs no calibration, and a log needs gyro columns");
        }
        if (still < LEAST_REST_SECONDS || (poses.size() < 4 && still < 0.8 * readings.seconds() - 1)) {
            throw Failure.of(Words.format(
                    "the board moved: it was still for %.1f s of %.1f; leave it untouched on something firm for ten seconds",
                    still, readings.seconds()));
        }

        Vector3 bias = mean(poses);
        Vector3 early = mean(poses.stream().map(pose -> pose.half(0)).toList());
        List<Vector3> late = poses.stream().map(pose -> pose.half(1).gyro()).toList();
        double after = Statistics.rms(
                late.stream().mapToDouble(rate -> rate.minus(early).norm()));
        if (bias.norm() > MOST_BIAS || after > Math.toRadians(1)) {
            throw Failure.of(
                    "the gyro's readings at rest, " + Fit.show(bias, DEGREES)
                            + " deg/s, are too large or too unsteady for a bias; check that nothing turns the board, and --gyro-unit");
        }
        List<String> lines = new ArrayList<>(List.of(
                "Bias " + Fit.show(bias, DEGREES) + Words.format(" deg/s, from %.0f s at rest", still),
                Fit.errors(
                        "Rate at rest",
                        DEGREES * Statistics.rms(late.stream().mapToDouble(Vector3::norm)),
                        DEGREES * after,
                        "deg/s",
                        "the second half of each rest, left out of the fit")));
        double temperature = Stretch.all(readings).temperature();
        Calibration result = known.withGyroBias(bias, temperature);
        List<Turn> turns = turns(poses, known);
        if (timed
                && turns.size() >= FEWEST_TURNS
                && LeastSquares.leverage(new double[9], p -> residuals(turns, p)) > LEAST_LEVERAGE) {
            Affine matrix = matrix(solve(turns));
            double turnError = Statistics.rms(LeastSquares.heldOut(
                    turns,
                    some -> matrix(solve(some)),
                    (fit, turn) -> miss(turn, fit).norm()));
            if (turnError > MOST_TURN_ERROR || Math.abs(matrix.determinant() - 1) > 0.4) {
                throw Failure.of(
                        "the gyro does not explain the turns between poses; turn more gently, so that it does not clip, and check --rate and --gyro-unit with 'plumbline inspect'");
            }
            result = known.withGyro(matrix.withOffset(bias), temperature);
            lines.add("Scale "
                    + Fit.show(
                            new Vector3(
                                    matrix.x().x(), matrix.y().y(), matrix.z().z()),
                            1) + ", with misalignment, from " + Words.count(turns.size(), "turn"));
            lines.add(Fit.errors(
                    "Tilt after a turn",
                    DEGREES
                            * Statistics.rms(turns.stream()
                                    .mapToDouble(turn -> miss(turn, Affine.NONE).norm())),
                    DEGREES * turnError,
                    "degrees",
                    "turns left out of the fit"));
        } else {
            lines.add("Scale was not fitted: that needs " + (timed ? "" : "--rate, and ") + FEWEST_TURNS
                    + " or more turns, about all three axes, between still poses");
        }
        List<Vector3> rests = poses.stream()
                .flatMap(pose -> pose.split(0.25).stream())
                .map(block -> block.gyro().times(DEGREES))
                .toList();
        return new Fit(result, lines, Fit.clouds("°/s at rest", rests, Affine.NONE.withOffset(bias.times(DEGREES))));
    }

    private static Vector3 mean(List<Stretch> stretches) {
        double count = stretches.stream().mapToInt(s -> s.to() - s.from()).sum();
        return stretches.stream()
                .map(s -> s.gyro().times((s.to() - s.from()) / count))
                .reduce(Vector3.ZERO, Vector3::plus);
    }

    /** The same poses calibrate the accelerometer if it has not been, so the order of the two steps does not matter. */
    private static List<Turn> turns(List<Stretch> poses, Calibration known) {
        Optional<Affine> accel = Optional.ofNullable(known.accel())
                .or(() -> AccelFit.correction(poses.stream().map(Stretch::accel).toList()));
        List<Turn> turns = new ArrayList<>();
        for (int i = 1; i < poses.size() && accel.isPresent(); i++) {
            Stretch before = poses.get(i - 1);
            Stretch after = poses.get(i);
            Readings readings = before.readings();
            Vector3 bias = mean(List.of(before, after));
            List<Vector3> steps = IntStream.range(before.to(), after.from())
                    .mapToObj(k -> readings.gyro(k).minus(bias).times(readings.time(k) - readings.time(k - 1)))
                    .toList();
            double seconds = readings.time(after.from()) - readings.time(before.to());
            if (seconds > 0 && seconds < LONGEST_TURN_SECONDS && turns.size() < 60) {
                turns.add(new Turn(
                        accel.get().apply(before.accel()).unit(),
                        accel.get().apply(after.accel()).unit(),
                        steps));
            }
        }
        return turns.stream()
                .filter(turn -> turn.steps.stream().mapToDouble(Vector3::norm).sum() > 0.2)
                .toList();
    }

    private static double[] solve(List<Turn> turns) {
        return LeastSquares.solve(new double[9], p -> residuals(turns, p));
    }

    private static double[] residuals(List<Turn> turns, double[] p) {
        return turns.stream()
                .map(turn -> miss(turn, matrix(p)))
                .flatMapToDouble(v -> DoubleStream.of(v.x(), v.y(), v.z()))
                .toArray();
    }

    private static Vector3 miss(Turn turn, Affine matrix) {
        Integrator integrator = new Integrator();
        Quat attitude = new Quat();
        turn.steps.forEach(step -> integrator.advance(attitude, Vec3.of(matrix.apply(step)), 1));
        return Vec3.of(turn.from).rotateBack(attitude).toVector().minus(turn.to);
    }

    private static Affine matrix(double[] p) {
        return new Affine(
                Vector3.ZERO,
                new Vector3(1 + p[0], p[1], p[2]),
                new Vector3(p[3], 1 + p[4], p[5]),
                new Vector3(p[6], p[7], 1 + p[8]));
    }
}

package dev.plumbline.input.binary;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Problem;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.support.Words;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * How the chosen IMU's numbers are to be taken. An autopilot is believed. A robot's drivers often stray from what ROS
 * prescribes, so its first readings are examined.
 *
 * @param eastNorthUp whether the IMU's own orientation agrees with its accelerometer about which way is up
 */
record Conventions(
        Unit gyro,
        Unit accel,
        Mounting mounting,
        ReadingPlan.Clock clock,
        boolean eastNorthUp,
        List<Problem> problems) {

    /** The cosine of the most by which an orientation's up may differ from the accelerometer's, on average. */
    private static final double AGREEMENT = 0.8;

    static Conventions of(Series imu, LogFacts facts, ReadingOptions options) {
        Unit gyro = Objects.requireNonNullElse(options.gyroUnit(), Unit.RADIANS_PER_SECOND);
        Unit accel = Objects.requireNonNullElse(options.accelUnit(), Unit.METRES_PER_SECOND2);
        if (facts.isAutopilot()) {
            return new Conventions(gyro, accel, facts.mounting(), ReadingPlan.Clock.EXACT, false, List.of());
        }
        double[] forces = sorted(imu, i -> size(imu, i, LogMessage.ACCEL));
        if (options.accelUnit() == null && quantile(forces, 0.25) > 0.85 && quantile(forces, 0.75) < 1.2) {
            accel = Unit.G;
        }
        double[] steps = sorted(imu, i -> i == 0 ? Double.NaN : imu.time(i) - imu.time(i - 1));
        return new Conventions(
                gyro,
                accel,
                mounting(imu.frame, facts),
                quantile(steps, 0.25) == 0 ? ReadingPlan.Clock.COARSE : ReadingPlan.Clock.EXACT,
                quantile(sorted(imu, i -> upwards(imu, i)), 0.5) > AGREEMENT,
                problems(imu, quantile(forces, 0.5) * accel.factor()));
    }

    /** ROS marks the two exceptions to its forward-left-up by the ending of the frame's name. */
    private static Mounting mounting(String frame, LogFacts facts) {
        if (frame.matches(".*_optical(_frame)?")) {
            return Mounting.parse("rdf");
        }
        return frame.matches(".*_(ned|frd)") ? Mounting.FRD : facts.mounting();
    }

    private static List<Problem> problems(Series imu, double force) {
        String name = Choice.printable(imu.name);
        String cure = "; choose a topic of raw readings with --sensor";
        if (sorted(imu, i -> size(imu, i, LogMessage.VECTOR)).length == 0) {
            return List.of(new Problem(Set.of(Problem.Lack.GYRO), name + " has no gyro readings" + cure));
        }
        if (!(force > 0)) {
            return List.of(new Problem(Set.of(Problem.Lack.ACCEL), name + " has no accelerometer readings" + cure));
        }
        String reads = Words.format("the accelerometer of %s reads %.2f m/s2, where gravity is 9.81", name, force);
        if (force < 0.4 * ImuSample.GRAVITY) {
            return List.of(new Problem(Set.of(Problem.Lack.GRAVITY), reads + ", so gravity has been removed" + cure));
        }
        return force > 4 * ImuSample.GRAVITY
                ? List.of(new Problem(Set.of(Problem.Lack.ACCEL_UNIT), reads + "; give its --accel-unit"))
                : List.of();
    }

    /** The share of the specific force that the orientation turns onto the world's z axis. */
    private static double upwards(Series imu, int i) {
        double w = imu.get(i, LogMessage.ROTATION);
        double x = imu.get(i, LogMessage.ROTATION + 1);
        double y = imu.get(i, LogMessage.ROTATION + 2);
        double z = imu.get(i, LogMessage.ROTATION + 3);
        return (2 * (x * z - w * y) * imu.get(i, LogMessage.ACCEL)
                        + 2 * (y * z + w * x) * imu.get(i, LogMessage.ACCEL + 1)
                        + (1 - 2 * (x * x + y * y)) * imu.get(i, LogMessage.ACCEL + 2))
                / size(imu, i, LogMessage.ACCEL);
    }

    static double size(Series series, int index, int first) {
        double x = series.get(index, first);
        double y = series.get(index, first + 1);
        double z = series.get(index, first + 2);
        return Math.sqrt(x * x + y * y + z * z);
    }

    private static double[] sorted(Series series, IntToDoubleFunction value) {
        return IntStream.range(0, series.size())
                .mapToDouble(value)
                .filter(Double::isFinite)
                .sorted()
                .toArray();
    }

    private static double quantile(double[] sorted, double share) {
        return sorted.length == 0 ? Double.NaN : sorted[(int) (share * sorted.length)];
    }
}

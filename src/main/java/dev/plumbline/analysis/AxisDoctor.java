package dev.plumbline.analysis;

import dev.plumbline.calibration.Sphere;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.input.Evidence;
import dev.plumbline.support.Statistics;
import dev.plumbline.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds wrong scales and axes, by trying others and seeing whether the sensors then agree far better. */
final class AxisDoctor {
    /** An alternative must leave under this share of gravity's turning unexplained, and under half of what is now. */
    private static final double AGREES = 0.35;

    private static final double NOTICEABLE = 0.15;

    /** In radians: the angle between gravity and the field is steadier than this on a sound compass. */
    private static final double STEADY_DIP = Math.toRadians(9);

    private static final double MOST_IRON = 0.2;

    private AxisDoctor() {}

    static Optional<Finding> gyro(List<Survey.Kept> kept) {
        Evidence evidence = new Evidence(kept.stream().map(Survey.Kept::point).toList());
        double now = evidence.disagreement(rate -> rate);
        if (!(now > NOTICEABLE)) {
            return Optional.empty();
        }
        List<Double> scales = Stream.concat(
                        Stream.of(Math.PI / 180, 180 / Math.PI, 1e-3, 1e3),
                        IntStream.rangeClosed(-36, 36).mapToObj(i -> Math.pow(2, i / 8.0)))
                .toList();
        Map.Entry<Double, Double> scale = best(scales, factor -> evidence.disagreement(rate -> rate.times(factor)));
        Map.Entry<AxisMap, Double> map = best(AxisMap.all(), axes -> evidence.disagreement(axes::apply));
        double least = Math.min(scale.getValue(), map.getValue());
        if (least > Math.min(AGREES, now / 2) || now - least < NOTICEABLE) {
            return Optional.empty();
        }
        return Optional.of(scale.getValue() <= map.getValue() ? wrongScale(scale.getKey()) : wrongAxes(map.getKey()));
    }

    /** The first of those that are about as good as the best. */
    private static <T> Map.Entry<T, Double> best(List<T> choices, ToDoubleFunction<T> cost) {
        double[] costs = choices.stream().mapToDouble(cost).toArray();
        double least = DoubleStream.of(costs).min().orElseThrow();
        int first = IntStream.range(0, costs.length)
                .filter(i -> !(costs[i] > least * 1.1 + 0.005))
                .findFirst()
                .orElseThrow();
        return Map.entry(choices.get(first), costs[first]);
    }

    private static Finding wrongScale(double factor) {
        String cure = factor == Math.PI / 180
                ? "its unit is degrees, not radians: add --gyro-unit deg/s"
                : factor == 180 / Math.PI
                        ? "its unit is radians, not degrees: add --gyro-unit rad/s"
                        : Words.format(
                                "either the gyro's unit or range is wrong (check --gyro-unit), or the true sample rate is %.2g times that "
                                        + "assumed (check --rate and --time-unit)",
                                1 / factor);
        return new Finding(
                "gyro_scale",
                Words.format("the gyro shows %.3g times the turning that gravity does; %s", 1 / factor, cure));
    }

    private static Finding wrongAxes(AxisMap map) {
        String[] names = new String[3];
        int[] axes = {map.x(), map.y(), map.z()};
        for (int i = 0; i < 3; i++) {
            names[Math.abs(axes[i]) - 1] = (axes[i] < 0 ? "-g" : "g") + (char) ('x' + i);
        }
        return new Finding(
                "gyro_axes",
                "an axis is swapped or flipped: the gyro agrees with the accelerometer only as " + map
                        + "; in --columns, name the gyro's three columns " + String.join(",", names)
                        + " (or change the accelerometer's, if those are the wrong ones)");
    }

    /** The readings have already been through {@code applied}. */
    static List<Finding> compass(List<Survey.Kept> kept, AxisMap applied) {
        List<Survey.Kept> all = kept.stream().filter(k -> k.field().norm() > 0).toList();
        List<Survey.Kept> some = IntStream.range(0, all.size())
                .filter(i -> i % (1 + all.size() / 3000) == 0)
                .mapToObj(all::get)
                .toList();
        if (some.size() < 20) {
            return List.of();
        }
        List<Vector3> fields = some.stream().map(Survey.Kept::field).toList();
        double size = Statistics.median(fields.stream().mapToDouble(Vector3::norm));
        double swing = (Statistics.quantile(fields.stream().mapToDouble(Vector3::norm), 0.95)
                        - Statistics.quantile(fields.stream().mapToDouble(Vector3::norm), 0.05))
                / size;
        Optional<Sphere> sphere = Sphere.fit(fields).filter(s -> Sphere.extents(fields)[0] > 0.15 * s.radius());
        List<Finding> findings = new ArrayList<>();
        if (swing > 1.5 * MOST_IRON
                || size < 18
                || size > 75
                || (swing > MOST_IRON
                        && sphere.filter(s -> s.centre().norm() > MOST_IRON * s.radius())
                                .isPresent())) {
            findings.add(new Finding(
                    "compass_calibration",
                    Words.format(
                            "the field reads %.0f uT and varies by %.0f %%, where the Earth's is a steady 22 to 67; the compass needs calibration "
                                    + "(plumbline calibrate mag), or is near iron",
                            size, 100 * swing)));
        }
        Vector3 centre = sphere.map(Sphere::centre).orElse(Vector3.ZERO);
        List<Survey.Kept> calm = some.stream()
                .filter(k -> Math.abs(k.point().accel().norm() / ImuSample.GRAVITY - 1) < 0.12)
                .toList();
        // A map and its mirror image keep the angle equally steady; the chips' own maps are not mirrors.
        List<AxisMap> turns = AxisMap.all().stream().filter(AxisMap::isRotation).toList();
        ToDoubleFunction<AxisMap> unsteadiness = axes -> {
            double[] angles = calm.stream()
                    .mapToDouble(k -> Evidence.angle(
                            k.point().accel(), axes.apply(k.field().minus(centre))))
                    .toArray();
            double middle = Statistics.median(DoubleStream.of(angles));
            return Statistics.quantile(DoubleStream.of(angles).map(angle -> Math.abs(angle - middle)), 0.8);
        };
        double now = unsteadiness.applyAsDouble(AxisMap.SAME);
        if (now > STEADY_DIP) {
            Map.Entry<AxisMap, Double> map = best(turns, unsteadiness);
            // Turns about the vertical alone fit several maps equally, and then none may be advised.
            boolean alone = turns.stream()
                    .filter(other -> !other.equals(map.getKey()))
                    .allMatch(other -> unsteadiness.applyAsDouble(other) > 2 * map.getValue());
            if (map.getValue() < now / 2.5 && map.getValue() < STEADY_DIP && alone) {
                findings.add(new Finding(
                        "compass_axes",
                        "the compass's axes differ from the gyro's; add --mag-axes "
                                + map.getKey().after(applied)));
            }
        }
        return findings;
    }
}

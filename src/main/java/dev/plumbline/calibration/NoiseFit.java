package dev.plumbline.calibration;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Statistics;
import dev.plumbline.support.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Noise density and bias instability, from the Allan deviation of a long rest. */
final class NoiseFit {
    private static final double LEAST_SECONDS = 50;

    /** The floor of the Allan deviation is this share of the bias instability (IEEE 952). */
    private static final double FLICKER = 0.664;

    /** Above the chip's low-pass and below its drift, where white noise rules. */
    private static final double WHITE_FROM = 0.1;

    private static final double WHITE_TO = 2;
    private static final double DEGREES = Math.toDegrees(1);

    private NoiseFit() {}

    static Fit fit(Readings readings, Calibration known, boolean timed) {
        if (!timed || !readings.hasGyro()) {
            throw Failure.of("noise needs a gyro and the samples' times; add --rate HZ");
        }
        Stretch rest = Stretch.poses(readings).stream()
                .max(Comparator.comparingDouble(Stretch::seconds))
                .filter(longest -> longest.seconds() >= LEAST_SECONDS)
                .orElseThrow(
                        () -> Failure.of(
                                "the board moved, or the log is short; leave it untouched for at least a minute, and an hour for bias instability"));
        NavigableMap<Double, Double> gyro = allan(rest, readings::gyro);
        NavigableMap<Double, Double> accel = allan(rest, readings::accel);
        Map.Entry<Double, Double> floor = Collections.min(gyro.entrySet(), Map.Entry.comparingByValue());
        Calibration.Noise noise = new Calibration.Noise(density(gyro), density(accel), floor.getValue() / FLICKER);
        List<String> lines = new ArrayList<>(List.of("Allan deviation of the gyro, deg/s"));
        gyro.forEach((tau, value) -> lines.add(Words.format(
                "%9.3f s %9.5f %s",
                tau, DEGREES * value, "#".repeat(1 + (int) Math.min(50, 16 * Math.log10(value / floor.getValue()))))));
        lines.add(Words.format(
                "Gyro noise %.5f deg/s per root Hz; its two halves alone give %.5f and %.5f",
                DEGREES * noise.gyro(),
                DEGREES * density(allan(rest.half(0), readings::gyro)),
                DEGREES * density(allan(rest.half(1), readings::gyro))));
        lines.add(
                Words.format("Accelerometer noise %.0f micro-g per root Hz", 1e6 * noise.accel() / ImuSample.GRAVITY));
        lines.add(Words.format(
                "Bias instability %s%.1f deg/h%s",
                floor.getKey().equals(gyro.lastKey()) ? "at most " : "",
                3600 * DEGREES * noise.biasInstability(),
                floor.getKey().equals(gyro.lastKey())
                        ? "; the curve is still falling, so a longer rest would show less"
                        : ""));
        List<Double> taus = List.copyOf(gyro.keySet());
        return new Fit(
                known.withNoise(noise),
                lines,
                List.of(
                        new Fit.Plot(
                                "Allan deviation of the gyro, °/s",
                                "log",
                                "τ, s",
                                taus,
                                Map.of(
                                        "gyro",
                                        gyro.values().stream()
                                                .map(v -> DEGREES * v)
                                                .toList())),
                        new Fit.Plot(
                                "Allan deviation of the accelerometer, m/s²",
                                "log",
                                "τ, s",
                                taus,
                                Map.of("accelerometer", List.copyOf(accel.values())))));
    }

    private static double density(NavigableMap<Double, Double> allan) {
        Map<Double, Double> white = allan.subMap(WHITE_FROM, WHITE_TO);
        return Statistics.median((white.isEmpty() ? allan : white)
                .entrySet().stream().mapToDouble(point -> point.getValue() * Math.sqrt(point.getKey())));
    }

    /** Overlapping, by averaging time in octaves, as the root mean square of the three axes. */
    private static NavigableMap<Double, Double> allan(Stretch rest, IntFunction<Vector3> sensor) {
        int count = rest.to() - rest.from();
        TreeMap<Double, Double> variances = new TreeMap<>();
        double[] sums = new double[count + 1];
        for (Vector3 axis : List.of(Vector3.X, Vector3.Y, Vector3.Z)) {
            for (int i = 0; i < count; i++) {
                sums[i + 1] = sums[i] + sensor.apply(rest.from() + i).dot(axis);
            }
            for (int m = 1; m <= count / 9; m *= 2) {
                int size = m;
                double mean = IntStream.rangeClosed(0, count - 2 * m)
                        .mapToDouble(i -> Math.pow((sums[i + 2 * size] - 2 * sums[i + size] + sums[i]) / size, 2))
                        .average()
                        .orElseThrow();
                variances.merge(m * rest.seconds() / (count - 1), mean / 6, Double::sum);
            }
        }
        variances.replaceAll((tau, variance) -> Math.sqrt(Math.max(1e-24, variance)));
        return variances;
    }
}

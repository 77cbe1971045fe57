package dev.plumbline.calibration;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.input.judge.Sphere;
import dev.plumbline.support.Statistics;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How one sensor behaved over a few seconds, with motion told from vibration: vibration averages out, at any sample
 * rate, and motion does not.
 *
 * @param wander how far the mean of a quarter of the readings strays, beyond what their noise explains
 * @param sway the scatter of the readings, beyond what their noise explains
 * @param error the standard error of the mean
 */
public record Steadiness(Vector3 mean, double wander, double sway, double error) {
    public static final int FEWEST = 8;

    private static final int PARTS = 4;
    private static final double SIGMAS = 3;

    /** Takes at least {@link #FEWEST} readings, in order. */
    public static Steadiness of(List<Vector3> readings) {
        int n = readings.size();
        Vector3 mean = Sphere.mean(readings);
        // The second difference ignores smooth motion; white noise comes out of it six times as strong.
        double noise = Statistics.rms(IntStream.range(2, n)
                        .mapToDouble(i -> readings.get(i)
                                .plus(readings.get(i - 2))
                                .minus(readings.get(i - 1).times(2))
                                .norm()))
                / Math.sqrt(6);
        double stray = IntStream.range(0, PARTS)
                .mapToDouble(k -> Sphere.mean(readings.subList(k * n / PARTS, (k + 1) * n / PARTS))
                        .minus(mean)
                        .norm())
                .max()
                .orElseThrow();
        double scatter =
                Statistics.rms(readings.stream().mapToDouble(v -> v.minus(mean).norm()));
        double error = noise / Math.sqrt(n);
        return new Steadiness(mean, stray - SIGMAS * error * Math.sqrt(PARTS - 1), scatter - 2 * noise, error);
    }
}

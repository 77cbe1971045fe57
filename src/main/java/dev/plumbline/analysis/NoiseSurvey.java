package dev.plumbline.analysis;

import dev.plumbline.estimation.strapdown.NoiseFloor;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.support.Statistics;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Each axis's noise floor as the estimator measures it, once a second through a log. */
final class NoiseSurvey {
    private static final int MOST_SECONDS = 20_000;

    private final NoiseFloor gyro = new NoiseFloor();
    private final NoiseFloor accelerometer = new NoiseFloor();
    private final List<double[]> floors = new ArrayList<>();
    private final Vec3 reading = new Vec3();
    private double seconds;

    /** The step is 0 after a break. */
    void add(ImuSample s, double step) {
        if (step == 0) {
            gyro.restart();
            accelerometer.restart();
            return;
        }
        gyro.add(reading.set(s.gx(), s.gy(), s.gz()), step);
        accelerometer.add(reading.set(s.ax(), s.ay(), s.az()), step);
        seconds += step;
        if (seconds >= 1 && floors.size() < MOST_SECONDS) {
            seconds = 0;
            gyro.update();
            accelerometer.update();
            Vec3 g = gyro.densitySquared;
            Vec3 a = accelerometer.densitySquared;
            floors.add(new double[] {g.x, g.y, g.z, a.x, a.y, a.z});
        }
    }

    /** The usual density on axis 0 to 5, gx to az, in SI units per √Hz; NaN for a log of under a second. */
    double median(int axis) {
        return Math.sqrt(Statistics.median(floors.stream().mapToDouble(floor -> floor[axis])));
    }

    /** The noisiest of the three axes from that one on. */
    double worst(int first) {
        return IntStream.range(first, first + 3).mapToDouble(this::median).max().orElseThrow();
    }
}

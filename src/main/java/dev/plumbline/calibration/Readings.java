package dev.plumbline.calibration;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.support.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The raw samples of one calibration session, at 48 bytes each. */
public final class Readings {
    /** Eight hours at 200 Hz. */
    public static final int MOST = 6_000_000;

    private static final int WIDTH = 10;
    private static final int PAGE = 1 << 12;

    private final List<float[]> pages = new ArrayList<>();
    private final List<double[]> times = new ArrayList<>();
    private int size;

    public void add(ImuSample s) {
        if (size == MOST) {
            throw Failure.of("a calibration takes at most " + MOST + " samples; cut the log down");
        }
        if (size % PAGE == 0) {
            pages.add(new float[PAGE * WIDTH]);
            times.add(new double[PAGE]);
        }
        double[] values = {s.gx(), s.gy(), s.gz(), s.ax(), s.ay(), s.az(), s.mx(), s.my(), s.mz(), s.temperature()};
        for (int i = 0; i < WIDTH; i++) {
            pages.get(size / PAGE)[size % PAGE * WIDTH + i] = (float) values[i];
        }
        times.get(size / PAGE)[size % PAGE] = s.time();
        size++;
    }

    public int size() {
        return size;
    }

    public double seconds() {
        return size == 0 ? 0 : time(size - 1) - time(0);
    }

    double time(int i) {
        return times.get(i / PAGE)[i % PAGE];
    }

    Vector3 gyro(int i) {
        return vector(i, 0);
    }

    Vector3 accel(int i) {
        return vector(i, 3);
    }

    /** NaN where there was no reading. */
    Vector3 mag(int i) {
        return vector(i, 6);
    }

    double temperature(int i) {
        return pages.get(i / PAGE)[i % PAGE * WIDTH + 9];
    }

    /** Whether any gyro reading is not zero. */
    boolean hasGyro() {
        return IntStream.range(0, size).anyMatch(i -> gyro(i).norm() > 0);
    }

    private Vector3 vector(int i, int first) {
        float[] page = pages.get(i / PAGE);
        int at = i % PAGE * WIDTH + first;
        return new Vector3(page[at], page[at + 1], page[at + 2]);
    }
}

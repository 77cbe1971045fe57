package dev.plumbline.analysis;

import dev.plumbline.geometry.mutable.Quat;
import java.util.Arrays;

/** Attitudes in time order, north-east-down, at 24 bytes each. */
public final class Track {
    /** Further apart than this many usual steps, and than this many seconds, two rows have nothing known between. */
    private static final double GAP_IN_STEPS = 10;

    private static final double SHORTEST_GAP = 0.5;

    private double[] times = new double[1024];
    private float[] parts = new float[4 * 1024];
    private int size;
    private long dropped;

    /** A time that is not later than the last is dropped. */
    public void add(double time, Quat q) {
        if (size > 0 && time <= times[size - 1]) {
            dropped++;
            return;
        }
        if (size == times.length) {
            times = Arrays.copyOf(times, size + size / 2);
            parts = Arrays.copyOf(parts, 4 * times.length);
        }
        times[size] = time;
        parts[4 * size] = (float) q.w;
        parts[4 * size + 1] = (float) q.x;
        parts[4 * size + 2] = (float) q.y;
        parts[4 * size++ + 3] = (float) q.z;
    }

    /** A row had no attitude. */
    void skip() {
        dropped++;
    }

    long dropped() {
        return dropped;
    }

    int size() {
        return size;
    }

    double time(int row) {
        return times[row];
    }

    Quat get(int row, Quat out) {
        return out.set(parts[4 * row], parts[4 * row + 1], parts[4 * row + 2], parts[4 * row + 3])
                .normalize();
    }

    /** Writes the attitude at that time into {@code out}, or returns false if it is outside the track or in a gap. */
    boolean at(double time, Quat out, Quat scratch) {
        int found = Arrays.binarySearch(times, 0, size, time);
        int after = -found - 1;
        if (found >= 0) {
            get(found, out);
            return true;
        }
        if (after == 0 || after == size) {
            return false;
        }
        double step = times[after] - times[after - 1];
        get(after - 1, out).slerp(get(after, scratch), (time - times[after - 1]) / step);
        return step <= Math.max(SHORTEST_GAP, GAP_IN_STEPS * (times[size - 1] - times[0]) / size);
    }
}

package dev.plumbline.analysis;

import dev.plumbline.geometry.mutable.Quat;
import java.util.ArrayList;
import java.util.List;

/** Attitudes in time order, north-east-down, at 24 bytes each. */
public final class Track {
    /** Further apart than this many usual steps, and than this many seconds, two rows have nothing known between. */
    private static final double GAP_IN_STEPS = 10;

    private static final double SHORTEST_GAP = 0.5;

    /** Rows are kept in blocks of this many, so that growing copies nothing and leaves at most one block spare. */
    private static final int BLOCK = 1 << 12;

    private final List<double[]> times = new ArrayList<>();
    private final List<float[]> parts = new ArrayList<>();
    private int size;
    private long dropped;

    /** A time that is not later than the last is dropped. */
    public void add(double time, Quat q) {
        if (size > 0 && time <= time(size - 1)) {
            dropped++;
            return;
        }
        if (size % BLOCK == 0) {
            times.add(new double[BLOCK]);
            parts.add(new float[4 * BLOCK]);
        }
        times.get(size / BLOCK)[size % BLOCK] = time;
        set(size++, q);
    }

    void set(int row, Quat q) {
        float[] block = parts.get(row / BLOCK);
        int at = 4 * (row % BLOCK);
        block[at] = (float) q.w;
        block[at + 1] = (float) q.x;
        block[at + 2] = (float) q.y;
        block[at + 3] = (float) q.z;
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
        return times.get(row / BLOCK)[row % BLOCK];
    }

    Quat get(int row, Quat out) {
        float[] block = parts.get(row / BLOCK);
        int at = 4 * (row % BLOCK);
        return out.set(block[at], block[at + 1], block[at + 2], block[at + 3]).normalize();
    }

    /** Writes the attitude at that time into {@code out}, or returns false if it is outside the track or in a gap. */
    boolean at(double time, Quat out, Quat scratch) {
        int after = firstFrom(time);
        if (after < size && time(after) == time) {
            get(after, out);
            return true;
        }
        if (after == 0 || after == size) {
            return false;
        }
        double step = time(after) - time(after - 1);
        get(after - 1, out).slerp(get(after, scratch), (time - time(after - 1)) / step);
        return step <= Math.max(SHORTEST_GAP, GAP_IN_STEPS * (time(size - 1) - time(0)) / size);
    }

    /** The first row at or after that time, or the size if there is none. */
    private int firstFrom(double time) {
        int low = 0;
        int high = size;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (time(middle) < time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}

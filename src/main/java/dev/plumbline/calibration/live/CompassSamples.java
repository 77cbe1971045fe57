package dev.plumbline.calibration.live;

import dev.plumbline.calibration.Readings;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import java.util.Arrays;

/**
 * The samples of a compass calibration, which may last for any time in a fixed space. They are kept in blocks of about
 * a second. Those of a long wait are dropped, and when the space is full, every other one. Adding allocates nothing.
 */
public final class CompassSamples {
    private static final int WIDTH = 10;
    private static final int BLOCK = 50;
    private static final int MOST = 600 * BLOCK;

    /** A block whose mean field is within this of where the wait began, in µT, shows nothing new. */
    private static final double SAME_FIELD = 1;

    /** Enough for a still pose, which calibrates the accelerometer. */
    private static final int WAITING_BLOCKS = 4;

    private final double[] rows = new double[MOST * WIDTH];
    private final Vec3 mean = new Vec3();
    private final Vec3 waitingAt = new Vec3();
    private int waited;
    private int size;

    public synchronized void add(ImuSample s) {
        int at = size++ * WIDTH;
        rows[at] = s.time();
        put(at + 1, s.gx(), s.gy(), s.gz());
        put(at + 4, s.ax(), s.ay(), s.az());
        put(at + 7, s.mx(), s.my(), s.mz());
        mean.set(mean.x + s.mx() / BLOCK, mean.y + s.my() / BLOCK, mean.z + s.mz() / BLOCK);
        if (size % BLOCK == 0) {
            endBlock();
        }
    }

    private void put(int at, double x, double y, double z) {
        rows[at] = x;
        rows[at + 1] = y;
        rows[at + 2] = z;
    }

    private void endBlock() {
        if (mean.distanceSquared(waitingAt) > SAME_FIELD * SAME_FIELD) {
            waitingAt.set(mean);
            waited = 0;
        } else if (waited < WAITING_BLOCKS) {
            waited++;
        } else {
            size -= BLOCK;
        }
        mean.clear();
        if (size == MOST) {
            size = MOST / 2;
            for (int row = BLOCK; row < size; row += BLOCK) {
                System.arraycopy(rows, 2 * row * WIDTH, rows, row * WIDTH, BLOCK * WIDTH);
            }
        }
    }

    public Readings readings() {
        double[] r = copy();
        Readings readings = new Readings();
        ImuSample s = new ImuSample();
        for (int at = 0; at < r.length; at += WIDTH) {
            readings.add(s.at(r[at])
                    .gyro(r[at + 1], r[at + 2], r[at + 3])
                    .accel(r[at + 4], r[at + 5], r[at + 6])
                    .mag(r[at + 7], r[at + 8], r[at + 9]));
        }
        return readings;
    }

    private synchronized double[] copy() {
        return Arrays.copyOf(rows, size * WIDTH);
    }
}

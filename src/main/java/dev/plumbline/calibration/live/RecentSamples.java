package dev.plumbline.calibration.live;

import dev.plumbline.calibration.Steadiness;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The last seconds of raw samples, averaged down to about 50 Hz. Adding one allocates nothing. */
public final class RecentSamples {
    private static final double SECONDS = 2;
    private static final double STEP = 0.019;

    /** A longer silence, or a clock that runs back, begins the window again. */
    private static final double LONGEST_STEP = 2;

    private static final int MOST = 128;

    private final ImuSample[] ring = Stream.generate(ImuSample::new).limit(MOST).toArray(ImuSample[]::new);
    private final ImuSample pending = new ImuSample();
    private final Vec3 rateSum = new Vec3();
    private final Vec3 forceSum = new Vec3();
    private int summed;
    private int next;
    private int size;
    private double keptAt = Double.NaN;

    /** Returns whether the sample completed a step, which is then the {@link #newest}. */
    public boolean add(ImuSample s) {
        if (!s.isPlausible()) {
            return false;
        }
        double step = s.time() - keptAt;
        if (!(step >= 0 && step <= LONGEST_STEP)) {
            size = 0;
            beginStep();
        }
        rateSum.set(rateSum.x + s.gx(), rateSum.y + s.gy(), rateSum.z + s.gz());
        forceSum.set(forceSum.x + s.ax(), forceSum.y + s.ay(), forceSum.z + s.az());
        summed++;
        if (s.hasMag() && (s.mx() != 0 || s.my() != 0 || s.mz() != 0)) {
            pending.mag(s.mx(), s.my(), s.mz());
        }
        if (Double.isFinite(s.temperature())) {
            pending.temperature(s.temperature());
        }
        if (step >= 0 && step < STEP) {
            return false;
        }
        keptAt = s.time();
        ring[next]
                .copyFrom(pending)
                .time(keptAt)
                .gyro(rateSum.x / summed, rateSum.y / summed, rateSum.z / summed)
                .accel(forceSum.x / summed, forceSum.y / summed, forceSum.z / summed);
        next = (next + 1) % MOST;
        size = Math.min(MOST, size + 1);
        beginStep();
        return true;
    }

    private void beginStep() {
        summed = 0;
        rateSum.clear();
        forceSum.clear();
        pending.at(Double.NaN);
    }

    /** The next call overwrites it. */
    public ImuSample newest() {
        return back(0);
    }

    private ImuSample back(int steps) {
        return ring[(next - 1 - steps + MOST) % MOST];
    }

    public boolean hasCompass() {
        for (int i = 0; i < size; i++) {
            if (back(i).hasMag()) {
                return true;
            }
        }
        return false;
    }

    /** Copies of the last two seconds, or of longer from a slow board, oldest first; empty until there are so many. */
    public List<ImuSample> window() {
        List<ImuSample> window = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            if (i >= Steadiness.FEWEST && keptAt - back(i).time() >= SECONDS) {
                return window;
            }
            window.add(0, new ImuSample().copyFrom(back(i)));
        }
        return List.of();
    }
}

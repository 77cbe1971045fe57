package dev.plumbline.estimation.result;

import dev.plumbline.estimation.filter.Journal;
import dev.plumbline.estimation.filter.Kalman;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * Rate of climb from an altitude and the upward acceleration together. The accelerometer answers at once, and the
 * altitude stops it from drifting. It is a Kalman filter of height, climb and the accelerometer's offset.
 */
final class Variometer implements Stateful {
    /** Densities of what the accelerometer gets wrong, m/s²/√Hz, and of its offset's wandering, m/s²/√s. */
    private static final double NOISE = 0.1;

    private static final double OFFSET_WALK = 0.02;
    private static final double OFFSET_SIGMA = 0.5;
    private static final double FIRST_CLIMB_SIGMA = 10;

    /** Known worse than this, in m/s, the climb is not shown. */
    private static final double MOST_SIGMA = 0.7;

    /** An altitude this many sigmas off is a gust in the cabin or a jump of the fix; for a second, it is a new level. */
    private static final double GATE = 6;

    private static final double GATE_SECONDS = 1;

    /** Altitudes that come more often than this share their errors, s. */
    private final double memorySeconds;

    private final double sigma;
    private final Kalman kalman = new Kalman(new Kalman.Workspace(3), Journal.NONE);
    private boolean running;

    /** Since the last altitude, and since the last that fitted. */
    private double elapsed;

    private double unfitted;

    /** {@code sigma} is the altitude's noise in metres, which lasts for about {@code memorySeconds}. */
    Variometer(double sigma, double memorySeconds) {
        this.sigma = sigma;
        this.memorySeconds = memorySeconds;
    }

    void stop() {
        running = false;
    }

    boolean isRunning() {
        return running;
    }

    /** Takes the mean upward acceleration of a step. */
    void advance(double acceleration, double seconds) {
        if (running) {
            double[] x = kalman.x;
            double gained = (acceleration - x[2]) * seconds;
            x[0] += (x[1] + gained / 2) * seconds;
            x[1] += gained;
            elapsed += seconds;
            running = elapsed <= Instruments.FRESH_SECONDS;
        }
    }

    /** {@code ahead} is by how many seconds the altitude is later than the last step. */
    void measure(double altitude, double ahead) {
        if (!running) {
            running = true;
            kalman.reset(0, 1, altitude, sigma * sigma);
            kalman.reset(1, 1, 0, FIRST_CLIMB_SIGMA * FIRST_CLIMB_SIGMA);
            kalman.reset(2, 1, 0, OFFSET_SIGMA * OFFSET_SIGMA);
            elapsed = unfitted = 0;
        }
        if (elapsed == 0) {
            return;
        }
        kalman.couple(0, 1, elapsed);
        kalman.couple(0, 2, -elapsed * elapsed / 2);
        kalman.couple(1, 2, -elapsed);
        kalman.addNoise(1, 1, NOISE * NOISE * elapsed);
        kalman.addNoise(2, 1, OFFSET_WALK * OFFSET_WALK * elapsed);
        double innovation = altitude - kalman.x[0] - kalman.x[1] * ahead;
        if (innovation * innovation < GATE * GATE * (kalman.variance(0, 1) + sigma * sigma)) {
            double variance = sigma * sigma * Math.max(1, memorySeconds / elapsed);
            kalman.update(kalman.row().plus(0, 1), innovation, variance, null);
            kalman.commit();
            unfitted = 0;
        } else {
            unfitted += elapsed;
            running = unfitted <= GATE_SECONDS;
        }
        elapsed = 0;
    }

    /** In m/s; NaN unless it is known well. */
    double climb() {
        return running && kalman.variance(1, 1) < MOST_SIGMA * MOST_SIGMA ? kalman.x[1] : Double.NaN;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("kalman", kalman);
        running = state.value("running", running);
        elapsed = state.value("elapsed", elapsed);
        unfitted = state.value("unfitted", unfitted);
    }
}

package dev.plumbline.io;

import dev.plumbline.estimation.Attitude;
import dev.plumbline.estimation.Estimator;
import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.Status;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.output.LatestAttitude;

/**
 * The newest attitude, for any thread to read. It turns {@link Status#INVALID}, with {@link Reason#NO_DATA}, when nothing has
 * been published for 0.2 s, or for three periods of a slow board.
 */
public final class LiveAttitude {
    private final LatestAttitude latest = new LatestAttitude(1);
    private double lastTime = Double.NaN;

    /** Call with each result of {@link Estimator#update}. It copies the attitude, and allocates nothing. */
    public synchronized void publish(Attitude attitude) {
        if (!(attitude instanceof Estimate estimate)) {
            throw new IllegalArgumentException("only an attitude from one of Plumbline's estimators can be published");
        }
        // The same attitude again is no news, and must not keep the view alive.
        if (estimate.time != lastTime || !estimate.status().isUsable()) {
            latest.accept(estimate);
        }
        lastTime = estimate.time;
    }

    /** A copy that never changes. */
    public Attitude get() {
        return latest.read(new Estimate());
    }
}

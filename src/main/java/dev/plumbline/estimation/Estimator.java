package dev.plumbline.estimation;

import dev.plumbline.estimation.tracking.Tracker;
import dev.plumbline.imu.ImuSample;

/** Follows one board's attitude. It allocates nothing per sample, and one thread at a time may use it. */
public interface Estimator {
    static Estimator create(EstimatorSettings settings) {
        return new Tracker(settings);
    }

    /**
     * Takes the next sample, in the sensor's axes, and returns the attitude at its time.
     *
     * <p>A sample that is not {@linkplain ImuSample#isPlausible() plausible}, or whose time is missing or repeats,
     * changes no angle. A time that goes back starts a new alignment, which keeps what was learned about the sensor.
     *
     * @return a view that the next call overwrites; keep {@link Attitude#snapshot()} instead
     */
    Attitude update(ImuSample sample);
}

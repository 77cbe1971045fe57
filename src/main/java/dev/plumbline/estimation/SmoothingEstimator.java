package dev.plumbline.estimation;

import dev.plumbline.estimation.smoothing.LibraryEstimator;
import dev.plumbline.imu.sensor.Calibration;
import java.util.function.Consumer;

/**
 * An estimator for recorded data, which also improves each attitude with the samples that follow it. Unlike the plain one
 * it allocates: it holds up to ten minutes or 120,000 samples, and hands on the older half when that is full.
 */
public interface SmoothingEstimator extends Estimator {
    /**
     * Makes one for a single log.
     *
     * @param smoothed gets one attitude for each sample, in order, from inside {@link #update} and {@link #finish}; it may
     *     keep them
     * @throws IllegalArgumentException for {@link Filter#CLASSIC}, which cannot be smoothed
     */
    static SmoothingEstimator create(EstimatorSettings settings, Consumer<Attitude> smoothed) {
        return LibraryEstimator.smoothing(settings, Calibration.NONE, smoothed);
    }

    /** Hands on all that is still held. Call it after the last sample. */
    void finish();
}

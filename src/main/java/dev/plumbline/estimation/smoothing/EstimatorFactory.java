package dev.plumbline.estimation.smoothing;

import dev.plumbline.estimation.Attitude;
import dev.plumbline.estimation.Estimator;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.SmoothingEstimator;
import dev.plumbline.imu.sensor.Calibration;
import java.util.function.Consumer;

/** Named in the jar's services, and in its module. */
public final class EstimatorFactory implements Estimator.Factory {
    @Override
    public Estimator estimator(EstimatorSettings settings) {
        return LibraryEstimator.plain(settings, Calibration.NONE);
    }

    @Override
    public SmoothingEstimator smoother(EstimatorSettings settings, Consumer<Attitude> smoothed) {
        return LibraryEstimator.smoothing(settings, Calibration.NONE, smoothed);
    }
}

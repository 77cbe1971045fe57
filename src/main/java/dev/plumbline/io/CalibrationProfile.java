package dev.plumbline.io;

import dev.plumbline.calibration.Profile;
import dev.plumbline.calibration.TomlFile;
import dev.plumbline.estimation.Attitude;
import dev.plumbline.estimation.Estimator;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.SmoothingEstimator;
import dev.plumbline.estimation.smoothing.LibraryEstimator;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.support.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;

/** A profile that {@code plumbline calibrate} wrote. It is immutable. */
public final class CalibrationProfile {
    private final Calibration calibration;

    private CalibrationProfile(Calibration calibration) {
        this.calibration = calibration;
    }

    /**
     * Reads a profile.
     *
     * @throws IOException if it cannot be read or is damaged; the message names the line and the cure
     */
    public static CalibrationProfile load(Path file) throws IOException {
        try {
            return new CalibrationProfile(Profile.of(TomlFile.read(file)).calibration());
        } catch (Failure failure) {
            throw new IOException(failure.reason(), failure);
        }
    }

    /**
     * An estimator that takes raw samples and corrects them. The settings' mounting need only be rough if the profile has
     * been levelled.
     */
    public Estimator createEstimator(EstimatorSettings settings) {
        return LibraryEstimator.plain(settings, calibration);
    }

    /** The same for {@link SmoothingEstimator#create}. */
    public SmoothingEstimator createSmoother(EstimatorSettings settings, Consumer<Attitude> smoothed) {
        return LibraryEstimator.smoothing(settings, calibration, smoothed);
    }
}

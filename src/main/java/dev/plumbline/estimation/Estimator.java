package dev.plumbline.estimation;

import dev.plumbline.estimation.smoothing.LibraryEstimator;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Measurements;
import dev.plumbline.imu.sensor.Calibration;
import java.util.Optional;

/**
 * Follows one board's attitude. It allocates nothing per sample, and one thread at a time may use it.
 * Only Plumbline implements this interface, and later releases may add to it.
 */
public interface Estimator extends Measurements {
    static Estimator create(EstimatorSettings settings) {
        return LibraryEstimator.plain(settings, Calibration.NONE);
    }

    /**
     * Takes the next sample, in the sensor's axes, and returns the attitude at its time.
     *
     * <p>A sample that is not {@linkplain ImuSample#isPlausible() plausible}, or whose time is missing or repeats,
     * changes no angle. A time that goes back starts a new alignment, which keeps what was learned about the sensor.
     * Times that keep repeating, or keep leaping by over 2 s, are a {@link Reason#BAD_CLOCK}.
     *
     * @return a view that the next call overwrites; keep {@link Attitude#snapshot()} instead
     */
    Attitude update(ImuSample sample);

    /** Aligns afresh from the next sample, and keeps what was learned about the sensor. Best done at rest. */
    void reset();

    /**
     * Makes a {@linkplain HeadingReference#RELATIVE relative} heading read this from now on; while aligning, from the
     * end of that. It stays relative. A heading from a compass or a receiver is left alone.
     */
    void setHeadingDegrees(double degrees);

    /** For {@link EstimatorSettings#withLearned} at a later start; empty until a rest has shown the gyro's bias. */
    Optional<Learned> learned();
}

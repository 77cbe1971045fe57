package dev.plumbline.estimation;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Measurements;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Follows one board's attitude. It allocates nothing per sample, and one thread at a time may use it.
 *
 * <p>Plumbline's own estimators have every method here. The defaults are for a stand-in that a program writes itself.
 */
public interface Estimator extends Measurements {
    static Estimator create(EstimatorSettings settings) {
        return Implementation.FACTORY.estimator(settings);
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
    default void reset() {
        throw new UnsupportedOperationException("reset");
    }

    /**
     * Makes a {@linkplain HeadingReference#RELATIVE relative} heading read this from now on; while aligning, from the
     * end of that. It stays relative. A heading from a compass or a receiver is left alone.
     */
    default void setHeadingDegrees(double degrees) {
        throw new UnsupportedOperationException("setHeadingDegrees");
    }

    /** For {@link EstimatorSettings#withLearned} at a later start; empty until a rest has shown the gyro's bias. */
    default Optional<Learned> learned() {
        return Optional.empty();
    }

    /** How this package reaches the code behind it, without depending on it. Not for users. */
    interface Factory {
        Estimator estimator(EstimatorSettings settings);

        SmoothingEstimator smoother(EstimatorSettings settings, Consumer<Attitude> smoothed);
    }
}

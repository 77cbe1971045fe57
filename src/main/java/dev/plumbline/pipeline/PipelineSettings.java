package dev.plumbline.pipeline;

import dev.plumbline.calibration.Profile;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Filter;
import dev.plumbline.estimation.Learned;
import dev.plumbline.imu.Mounting;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.support.Failure;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Everything that decides which attitudes a stream of bytes gives.
 *
 * @param mounting null leaves it to the input's format
 * @param learned what earlier runs learned, by board
 * @param smooth whether estimates wait for the samples after them
 * @param qnh the altimeter setting in Pa; NaN for none
 */
public record PipelineSettings(
        ReadingOptions reading,
        EstimatorSettings estimator,
        @Nullable Mounting mounting,
        Profile profile,
        Map<String, Learned> learned,
        boolean smooth,
        Set<Named> named,
        double qnh) {
    /** Settings that can be given their default, and then still outrank a recording's. */
    public enum Named {
        FILTER,
        MOTION
    }

    public static final PipelineSettings DEFAULTS = new PipelineSettings(
            ReadingOptions.NONE,
            EstimatorSettings.defaults(),
            null,
            Profile.NONE,
            Map.of(),
            false,
            Set.of(),
            Double.NaN);

    /** A recording's settings, with each estimating flag that the user gave in place of its own. */
    public PipelineSettings over(PipelineSettings recorded) {
        EstimatorSettings theirs = recorded.estimator;
        EstimatorSettings both = theirs.withFilter(named.contains(Named.FILTER) ? estimator.filter() : theirs.filter())
                .withMotion(named.contains(Named.MOTION) ? estimator.motion() : theirs.motion())
                .withMagnetometer(estimator.magnetometer() && theirs.magnetometer())
                .withNoiseless(estimator.noiseless() || theirs.noiseless());
        if (estimator.cruiseSpeed().isPresent()) {
            both = both.withCruiseSpeed(estimator.cruiseSpeed().getAsDouble());
        }
        if (estimator.declination().isPresent()) {
            both = both.withDeclinationRadians(estimator.declination().getAsDouble());
        }
        if (estimator.latitudeDegrees().isPresent()) {
            both = both.withPositionDegrees(
                    estimator.latitudeDegrees().getAsDouble(),
                    estimator.longitudeDegrees().getAsDouble());
        }
        Mounting mounted = mounting == null ? recorded.mounting : mounting;
        return new PipelineSettings(
                        recorded.reading,
                        both,
                        mounted,
                        profile,
                        recorded.learned,
                        false,
                        named,
                        Double.isNaN(qnh) ? recorded.qnh : qnh)
                .withSmooth(smooth);
    }

    public PipelineSettings withLearned(Map<String, Learned> value) {
        return new PipelineSettings(reading, estimator, mounting, profile, Map.copyOf(value), smooth, named, qnh);
    }

    public PipelineSettings withReading(ReadingOptions value) {
        return new PipelineSettings(value, estimator, mounting, profile, learned, smooth, named, qnh);
    }

    public PipelineSettings withEstimator(EstimatorSettings value) {
        return new PipelineSettings(reading, value, mounting, profile, learned, smooth, named, qnh);
    }

    public PipelineSettings withProfile(Profile value) {
        return new PipelineSettings(reading, estimator, mounting, value, learned, smooth, named, qnh);
    }

    public PipelineSettings withSmooth(boolean value) {
        if (value && estimator.filter() != Filter.ADAPTIVE) {
            throw Failure.wrongCall("--smooth needs the adaptive filter's covariance; leave out --filter");
        }
        return new PipelineSettings(reading, estimator, mounting, profile, learned, value, named, qnh);
    }
}

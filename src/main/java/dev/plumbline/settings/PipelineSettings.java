package dev.plumbline.settings;

import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.support.Failure;
import dev.plumbline.estimation.Filter;
import dev.plumbline.imu.Mounting;
import org.jspecify.annotations.Nullable;
import dev.plumbline.protocol.ReadingOptions;

/**
 * Everything that decides which attitudes a stream of bytes gives.
 *
 * @param mounting null leaves it to the input's format
 * @param smooth whether estimates wait for the samples after them
 */
public record PipelineSettings(ReadingOptions reading, EstimatorSettings estimator, @Nullable Mounting mounting, Profile profile, boolean smooth) {
    public static final PipelineSettings DEFAULTS = new PipelineSettings(ReadingOptions.NONE, EstimatorSettings.defaults(), null, Profile.NONE, false);

    public PipelineSettings withReading(ReadingOptions value) {
        return new PipelineSettings(value, estimator, mounting, profile, smooth);
    }

    public PipelineSettings withEstimator(EstimatorSettings value) {
        return new PipelineSettings(reading, value, mounting, profile, smooth);
    }

    public PipelineSettings withProfile(Profile value) {
        return new PipelineSettings(reading, estimator, mounting, value, smooth);
    }

    public PipelineSettings withSmooth(boolean value) {
        if (value && estimator.filter() != Filter.ADAPTIVE) {
            throw Failure.wrongCall("--smooth needs the adaptive filter's covariance; leave out --filter");
        }
        return new PipelineSettings(reading, estimator, mounting, profile, value);
    }
}

package dev.plumbline.settings;

import dev.plumbline.support.Failure;
import dev.plumbline.estimation.Filter;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.imu.Mounting;
import dev.plumbline.protocol.ReadingOptions;
import org.jspecify.annotations.Nullable;

/**
 * Everything that decides which attitudes a stream of bytes gives.
 *
 * @param mounting null leaves it to the input's format
 * @param smooth whether estimates wait for the samples after them
 */
public record PipelineSettings(
        ReadingOptions reading,
        EstimatorSettings estimator,
        @Nullable Mounting mounting,
        boolean smooth) {
    public static final PipelineSettings DEFAULTS =
            new PipelineSettings(ReadingOptions.NONE, EstimatorSettings.defaults(), null, false);

    public PipelineSettings withEstimator(EstimatorSettings value) {
        return new PipelineSettings(reading, value, mounting, smooth);
    }

    public PipelineSettings withSmooth(boolean value) {
        if (value && estimator.filter() != Filter.ADAPTIVE) {
            throw Failure.wrongCall("--smooth needs the adaptive filter's covariance; leave out --filter");
        }
        return new PipelineSettings(reading, estimator, mounting, value);
    }
}

package dev.plumbline.settings;

import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Filter;
import dev.plumbline.estimation.core.Learned;
import dev.plumbline.imu.Mounting;
import dev.plumbline.protocol.ReadingOptions;
import dev.plumbline.support.Failure;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything that decides which attitudes a stream of bytes gives.
 *
 * @param mounting null leaves it to the input's format
 * @param learned what earlier runs learned, by board
 * @param smooth whether estimates wait for the samples after them
 */
public record PipelineSettings(
        ReadingOptions reading,
        EstimatorSettings estimator,
        @Nullable Mounting mounting,
        Profile profile,
        Map<String, Learned> learned,
        boolean smooth) {
    public static final PipelineSettings DEFAULTS = new PipelineSettings(
            ReadingOptions.NONE, EstimatorSettings.defaults(), null, Profile.NONE, Map.of(), false);

    public PipelineSettings withLearned(Map<String, Learned> value) {
        return new PipelineSettings(reading, estimator, mounting, profile, Map.copyOf(value), smooth);
    }

    public PipelineSettings withReading(ReadingOptions value) {
        return new PipelineSettings(value, estimator, mounting, profile, learned, smooth);
    }

    public PipelineSettings withEstimator(EstimatorSettings value) {
        return new PipelineSettings(reading, value, mounting, profile, learned, smooth);
    }

    public PipelineSettings withProfile(Profile value) {
        return new PipelineSettings(reading, estimator, mounting, value, learned, smooth);
    }

    public PipelineSettings withSmooth(boolean value) {
        if (value && estimator.filter() != Filter.ADAPTIVE) {
            throw Failure.wrongCall("--smooth needs the adaptive filter's covariance; leave out --filter");
        }
        return new PipelineSettings(reading, estimator, mounting, profile, learned, value);
    }
}

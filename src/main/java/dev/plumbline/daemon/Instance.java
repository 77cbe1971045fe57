package dev.plumbline.daemon;

import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.pipeline.PipelineSettings;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a command says about itself, for the status report and the page's buttons.
 *
 * @param note a line to show on the page, such as the test pattern's pose; it may change, and is empty for none
 * @param profileFile where the buttons save what they find
 * @param changes null unless the page may change the settings
 */
public record Instance(
        String source,
        PipelineSettings settings,
        Supplier<String> note,
        Kind kind,
        @Nullable Path profileFile,
        @Nullable LiveSettings changes) {
    /** Where the samples come from. */
    public enum Kind {
        BOARD,
        SIMULATION,
        REPLAY
    }

    /** Whether there is a board that the buttons can calibrate. */
    boolean adjustable() {
        return kind != Kind.REPLAY;
    }

    EstimatorSettings estimator() {
        return (changes == null ? settings : changes.inForce().daemon().settings()).estimator();
    }
}

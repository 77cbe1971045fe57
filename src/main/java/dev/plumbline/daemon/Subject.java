package dev.plumbline.daemon;

import dev.plumbline.estimation.EstimatorSettings;
import java.util.function.Supplier;

/**
 * What a command says about itself, for the status report.
 *
 * @param note a line to show on the page, such as the test pattern's pose; it may change, and is empty for none
 */
public record Subject(String source, EstimatorSettings estimator, Supplier<String> note) {
    public Subject(String source, EstimatorSettings estimator) {
        this(source, estimator, () -> "");
    }
}

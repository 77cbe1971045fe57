package dev.plumbline.output;

import dev.plumbline.estimation.result.Estimate;

/** Takes each estimate, on the thread that feeds the pipeline. */
@FunctionalInterface
public interface AttitudeSink {
    /** The estimate is overwritten after this returns: copy what you keep. */
    void accept(Estimate estimate);

    default AttitudeSink andThen(AttitudeSink next) {
        return estimate -> {
            accept(estimate);
            next.accept(estimate);
        };
    }
}

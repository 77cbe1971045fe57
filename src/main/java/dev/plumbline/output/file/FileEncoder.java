package dev.plumbline.output.file;

import dev.plumbline.estimation.result.Estimate;

/** Turns a whole replay into one file, and hands its content on as it goes. */
public interface FileEncoder {
    /** The estimate is overwritten after this returns. */
    void accept(Estimate estimate);

    /** Ends the file, or throws a {@link dev.plumbline.support.Failure} if the replay gave nothing to put in it. */
    default void finish() {}
}

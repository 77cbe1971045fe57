package dev.plumbline.pipeline;

import dev.plumbline.protocol.DecoderOutput;
import dev.plumbline.protocol.ReadingOptions;
import dev.plumbline.protocol.ReadingPlan;

/** A receiver that can also take samples and events from a reader that has decoded them itself. */
public interface LogReceiver extends Receiver {
    ReadingOptions options();

    /** {@code --sensor} has been used to choose what is fed, and so does not apply within it. */
    void sensorChosen();

    /** In place of any bytes: begins a stream with this plan, and returns where its samples go until {@link #finish}. */
    DecoderOutput begin(ReadingPlan plan);
}

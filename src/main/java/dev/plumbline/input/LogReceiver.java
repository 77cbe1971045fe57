package dev.plumbline.input;

import dev.plumbline.device.ByteSink;

/** A receiver that can also take samples and events from a reader that has decoded them itself. */
public interface LogReceiver extends ByteSink {
    ReadingOptions options();

    /** {@code --sensor} has been used to choose what is fed, and so does not apply within it. */
    void sensorChosen();

    /** In place of any bytes: begins a stream with this plan, and returns where its samples go until {@link #finish}. */
    DecoderOutput begin(ReadingPlan plan);
}

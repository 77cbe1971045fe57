package dev.plumbline.input;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.Event;
import dev.plumbline.imu.event.EventSink;
import dev.plumbline.imu.units.Unit;

/** Where decoded samples go. Before each comes the newest event of each kind since the one before, with its time. */
public interface SampleSink extends EventSink {
    SampleSink NONE = new SampleSink() {
        @Override
        public void onPlan(ReadingPlan plan) {}

        @Override
        public void onSample(ImuSample sample) {}
    };

    /** Called before the first sample of each stream. */
    void onPlan(ReadingPlan plan);

    @Override
    default void accept(Event event) {}

    default void onBoard(Board board) {}

    /** See {@link DecoderOutput#untrimmed}. */
    default void onUntrimmed() {}

    /** The gyro has proved to be in that unit, and not in the one that the samples so far were read in. */
    default void onGyroUnit(Unit unit) {}

    /** The sample is overwritten after this returns. */
    void onSample(ImuSample sample);
}

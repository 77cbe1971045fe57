package dev.plumbline.pipeline.clock;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.PendingEvents;
import dev.plumbline.input.SampleState;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * A sample, and the events that came since the one before. They pass through the clocks together, so that an event
 * keeps its place in the stream while its sample is held back or given another time.
 */
public final class SampleWithEvents implements Stateful {
    public final ImuSample sample = new ImuSample();
    public final PendingEvents events = new PendingEvents();

    /** The sample's. */
    public double time() {
        return sample.time();
    }

    void copyFrom(SampleWithEvents other) {
        sample.copyFrom(other.sample);
        events.copyFrom(other.events);
    }

    @Override
    public void transfer(StateTransfer state) {
        SampleState.transfer(state, sample);
        state.part("events", events);
    }
}

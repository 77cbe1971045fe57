package dev.plumbline.analysis;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.Event;
import dev.plumbline.input.Board;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.input.SampleSink;

/** Lets two listeners share a pipeline's one tap. */
public record Tee(SampleSink first, SampleSink second) implements SampleSink {
    @Override
    public void onPlan(ReadingPlan plan) {
        first.onPlan(plan);
        second.onPlan(plan);
    }

    @Override
    public void onBoard(Board board) {
        first.onBoard(board);
        second.onBoard(board);
    }

    @Override
    public void onUntrimmed() {
        first.onUntrimmed();
        second.onUntrimmed();
    }

    @Override
    public void accept(Event event) {
        first.accept(event);
        second.accept(event);
    }

    @Override
    public void onSample(ImuSample sample) {
        first.onSample(sample);
        second.onSample(sample);
    }
}

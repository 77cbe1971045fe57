package dev.plumbline.output.file;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.event.Event;
import dev.plumbline.input.Channel;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.input.SampleSink;
import dev.plumbline.support.Notices;

/** Writes the samples and events, as they were read and before any calibration, in the project's own log form. */
public final class Export implements SampleSink {
    private final Output output;
    private final Notices notices;
    private final LogEncoder encoder = new LogEncoder(Channel.ALL);

    public Export(Output output, Notices notices) {
        this.output = output;
        this.notices = notices;
    }

    @Override
    public void onPlan(ReadingPlan plan) {
        if (!plan.mounting().equals(Mounting.FLU)) {
            notices.say("the export keeps the sensor's own axes; replay it with --mount "
                    + plan.mounting().letters().orElseThrow());
        }
    }

    @Override
    public void accept(Event event) {
        encoder.accept(event);
    }

    @Override
    public void onSample(ImuSample sample) {
        output.write(encoder.encode(sample));
    }
}

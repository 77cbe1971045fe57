package dev.plumbline.pipeline;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Mounting;
import dev.plumbline.log.Output;
import dev.plumbline.protocol.Channel;
import dev.plumbline.protocol.ReadingPlan;
import dev.plumbline.protocol.text.LogEncoder;
import dev.plumbline.support.Notices;

/** Writes the samples, as they were read and before any calibration, in the project's own log form. */
public final class Export implements Intake.Listener {
    private final LogEncoder encoder = new LogEncoder(Channel.ALL);
    private final Output output;
    private final Notices notices;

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
    public void onSample(ImuSample sample) {
        output.write(encoder.encode(sample));
    }
}

package dev.plumbline.pipeline;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.log.Output;
import dev.plumbline.protocol.Channel;
import dev.plumbline.protocol.ReadingPlan;
import dev.plumbline.protocol.text.LogEncoder;
import dev.plumbline.support.Notices;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the samples and events, as they were read and before any calibration, in the project's own log form. */
public final class Export implements Intake.Listener {
    private final Output output;
    private final Notices notices;
    private @Nullable LogEncoder encoder;

    public Export(Output output, Notices notices) {
        this.output = output;
        this.notices = notices;
    }

    @Override
    public void onPlan(ReadingPlan plan) {
        // The first stream settles the header.
        if (encoder == null) {
            boolean climbs = plan.traits().contains(ReadingPlan.Trait.VERTICAL_SPEED);
            encoder = new LogEncoder(Channel.ALL.stream()
                    .filter(channel -> climbs || channel != Channel.VERTICAL_SPEED)
                    .toList());
        }
        if (!plan.mounting().equals(Mounting.FLU)) {
            notices.say("the export keeps the sensor's own axes; replay it with --mount "
                    + plan.mounting().letters().orElseThrow());
        }
    }

    @Override
    public void onFix(GnssFix fix) {
        encoder().onFix(fix);
    }

    @Override
    public void onAirData(AirData air) {
        encoder().onAirData(air);
    }

    @Override
    public void onSample(ImuSample sample) {
        output.write(encoder().encode(sample));
    }

    private LogEncoder encoder() {
        return Objects.requireNonNull(encoder, "a stream's plan comes before its samples");
    }
}

package dev.plumbline.protocol.gdl90;

import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.core.Estimate;
import dev.plumbline.geometry.mutable.FrameView;
import dev.plumbline.protocol.Datagrams;
import dev.plumbline.protocol.DisplayEncoder;
import dev.plumbline.protocol.DisplayOptions;
import java.util.function.LongSupplier;

/** Attitude for flight apps on a tablet, in both dialects: ForeFlight's, and that of Stratux and Levil. */
public final class Gdl90Encoder implements DisplayEncoder {
    private static final int INITIALISED = 0x01;
    private static final int SECONDS_A_DAY = 86_400;
    private static final double FOREFLIGHT_HERTZ = 5;
    private static final double NONE = Double.NaN;

    private final Gdl90Messages messages = new Gdl90Messages();
    private final FrameView view = FrameView.aviation();
    private final LongSupplier unixMillis;
    private final long foreFlightEvery;
    private long calls;
    private boolean usable;

    public Gdl90Encoder(DisplayOptions options) {
        unixMillis = options.unixMillis();
        foreFlightEvery = options.rateGiven() ? 1 : Math.round(options.hertz() / FOREFLIGHT_HERTZ);
    }

    @Override
    public void heartbeat(Estimate estimate, Datagrams out) {
        // The time is not marked as valid UTC: a Raspberry Pi away from a network has none.
        messages.heartbeat(INITIALISED, 0, Math.floorMod(unixMillis.getAsLong() / 1000, SECONDS_A_DAY), 0, out);
        messages.foreFlightId("Plumb", "Plumbline", out);
        messages.stratuxHeartbeat(estimate.status().isUsable(), out);
    }

    @Override
    public void attitude(Estimate e, Datagrams out) {
        if (e.status().isUsable() != usable) {
            usable = !usable;
            calls = 0;
            messages.stratuxHeartbeat(usable, out);
        }
        view.show(e.nedFromBody);
        boolean magnetic = e.headingReference == HeadingReference.MAGNETIC;
        double heading = usable && (magnetic || e.headingReference == HeadingReference.TRUE) ? view.yawDegrees : NONE;
        double roll = usable ? view.rollDegrees : NONE;
        double pitch = usable ? view.pitchDegrees : NONE;
        messages.stratuxAhrs(
                roll,
                pitch,
                heading,
                usable ? Math.toDegrees(e.slip()) : NONE,
                usable ? Math.toDegrees(e.turnRate()) : NONE,
                usable ? e.loadFactor() : NONE,
                out);
        if (calls++ % foreFlightEvery == 0) {
            messages.foreFlightAhrs(roll, pitch, heading, magnetic, out);
        }
    }
}

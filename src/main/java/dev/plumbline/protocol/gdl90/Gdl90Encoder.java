package dev.plumbline.protocol.gdl90;

import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.core.Estimate;
import dev.plumbline.geometry.mutable.FrameView;
import dev.plumbline.protocol.Datagrams;
import dev.plumbline.protocol.DisplayEncoder;

/** Attitude for flight apps on a tablet. */
public final class Gdl90Encoder implements DisplayEncoder {
    private static final int INITIALISED = 0x01;
    private static final int SECONDS_A_DAY = 86_400;

    private final Gdl90Messages messages = new Gdl90Messages();
    private final FrameView view = FrameView.aviation();

    @Override
    public void heartbeat(Estimate estimate, long unixMillis, Datagrams out) {
        // The time is not marked as valid UTC: a Raspberry Pi away from a network has none.
        messages.heartbeat(INITIALISED, 0, Math.floorMod(unixMillis / 1000, SECONDS_A_DAY), 0, out);
        messages.foreFlightId("Plumb", "Plumbline", out);
    }

    @Override
    public void attitude(Estimate e, Datagrams out) {
        if (!e.status().isUsable()) {
            messages.foreFlightAhrs(Double.NaN, Double.NaN, Double.NaN, false, out);
            return;
        }
        view.show(e.nedFromBody);
        boolean magnetic = e.headingReference == HeadingReference.MAGNETIC;
        double heading = magnetic || e.headingReference == HeadingReference.TRUE ? view.yawDegrees : Double.NaN;
        messages.foreFlightAhrs(view.rollDegrees, view.pitchDegrees, heading, magnetic, out);
    }
}

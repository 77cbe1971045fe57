package dev.plumbline.output.display;

import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.framing.Datagrams;
import dev.plumbline.geometry.Angle;
import dev.plumbline.geometry.mutable.FrameView;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.output.DisplayEncoder;
import dev.plumbline.output.DisplayOptions;
import dev.plumbline.support.Ascii;

/** XATT, with heading, pitch and roll in that order, and XGPS. It has no failure mark. */
public final class XattEncoder implements DisplayEncoder {
    /** Adds the nine further numbers that X-Plane sends, as zeros; Garmin Pilot on Android wants them. */
    public static final String PADDED = "padded";

    /** Slower than this, in m/s, receivers leave the track out. */
    private static final double STANDING_SPEED = 1;

    private final FrameView view = FrameView.aviation();
    private final Ascii text = new Ascii(96);
    private final String tail;

    public XattEncoder(DisplayOptions options) {
        tail = options.switches().contains(PADDED) ? ",0".repeat(9) : "";
    }

    /** It has no mark for an unknown value either, so it goes out whole or not at all. */
    @Override
    public void heartbeat(Estimate e, Datagrams out) {
        GnssFix fix = e.instruments.fix;
        double track = Double.isNaN(fix.track()) && fix.groundSpeed() < STANDING_SPEED ? 0 : fix.track();
        if (fix.hasPosition() && fix.hasAltitude() && fix.hasVelocity() && !Double.isNaN(track)) {
            text.clear().add("XGPSPlumbline,").fixed(Math.toDegrees(fix.longitude()), 6);
            text.add(',').fixed(Math.toDegrees(fix.latitude()), 6).add(',').fixed(fix.altitude(), 1);
            text.add(',').scaled(Angle.roundedSteps(Math.toDegrees(track), 100), 2);
            out.send(text.add(',').fixed(fix.groundSpeed(), 1));
        }
    }

    @Override
    public void attitude(Estimate e, Datagrams out) {
        if (e.status().isUsable()) {
            view.show(e.nedFromBody);
            text.clear().add("XATTPlumbline,").scaled(Angle.roundedSteps(view.yawDegrees, 10), 1);
            out.send(text.add(',')
                    .fixed(view.pitchDegrees, 1)
                    .add(',')
                    .fixed(view.rollDegrees, 1)
                    .add(tail));
        }
    }
}

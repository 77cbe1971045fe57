package dev.plumbline.protocol.xatt;

import dev.plumbline.estimation.core.Estimate;
import dev.plumbline.geometry.Angle;
import dev.plumbline.geometry.mutable.FrameView;
import dev.plumbline.protocol.Datagrams;
import dev.plumbline.protocol.DisplayEncoder;
import dev.plumbline.protocol.DisplayOptions;
import dev.plumbline.support.Ascii;

/** Heading, pitch and roll, in that order. It has no failure mark. */
public final class XattEncoder implements DisplayEncoder {
    /** Adds the nine further numbers that X-Plane sends, as zeros; Garmin Pilot on Android wants them. */
    public static final String PADDED = "padded";

    private final FrameView view = FrameView.aviation();
    private final Ascii text = new Ascii(96);
    private final String tail;

    public XattEncoder(DisplayOptions options) {
        tail = options.switches().contains(PADDED) ? ",0".repeat(9) : "";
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

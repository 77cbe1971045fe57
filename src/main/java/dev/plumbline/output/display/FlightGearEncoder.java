package dev.plumbline.output.display;

import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.framing.Datagrams;
import dev.plumbline.geometry.Angle;
import dev.plumbline.geometry.mutable.FrameView;
import dev.plumbline.output.DisplayEncoder;
import dev.plumbline.support.Ascii;

/** The line that {@code displays/flightgear/plumbline.xml} describes. It has no failure mark. */
public final class FlightGearEncoder implements DisplayEncoder {
    private final FrameView view = FrameView.aviation();
    private final Ascii text = new Ascii(64);

    @Override
    public void attitude(Estimate e, Datagrams out) {
        if (e.status().isUsable()) {
            view.show(e.nedFromBody);
            text.clear()
                    .fixed(view.rollDegrees, 2)
                    .add(',')
                    .fixed(view.pitchDegrees, 2)
                    .add(',');
            out.send(text.scaled(Angle.roundedSteps(view.yawDegrees, 100), 2).add('\n'));
        }
    }
}

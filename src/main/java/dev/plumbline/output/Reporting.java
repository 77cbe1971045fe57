package dev.plumbline.output;

import dev.plumbline.geometry.EulerOrder;
import dev.plumbline.geometry.Frame;
import dev.plumbline.geometry.mutable.FrameView;

/** The frame and Euler order that the user asked for. Display protocols keep to their own. */
public record Reporting(Frame frame, EulerOrder order) {
    public static final Reporting AVIATION = new Reporting(Frame.NED, EulerOrder.ZYX);

    public FrameView view() {
        return new FrameView(frame, order);
    }
}

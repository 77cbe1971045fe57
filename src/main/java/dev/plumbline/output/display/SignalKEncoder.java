package dev.plumbline.output.display;

import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.framing.Datagrams;
import dev.plumbline.geometry.Angle;
import dev.plumbline.geometry.mutable.FrameView;
import dev.plumbline.output.DisplayEncoder;

/** Attitude, headings, variation, rate of turn, heave and status for a Signal K server, in radians and metres. */
public final class SignalKEncoder implements DisplayEncoder {
    private static final double NONE = Double.NaN;

    private final SignalKPath attitude = new SignalKPath("navigation.attitude");
    private final SignalKPath headingTrue = new SignalKPath("navigation.headingTrue");
    private final SignalKPath headingMagnetic = new SignalKPath("navigation.headingMagnetic");
    private final SignalKPath variation = new SignalKPath("navigation.magneticVariation");
    private final SignalKPath rateOfTurn = new SignalKPath("navigation.rateOfTurn");
    private final SignalKPath heave = new SignalKPath("environment.heave");
    private final SignalKPath[] all = {attitude, headingTrue, headingMagnetic, variation, rateOfTurn, heave};
    private final Notification notification = new Notification();
    private final FrameView view = FrameView.aviation();
    private final Delta delta = new Delta();

    @Override
    public void attitude(Estimate e, Datagrams out) {
        boolean usable = e.status().isUsable();
        view.show(e.nedFromBody);
        double fromTrue = usable && e.shownReference() == HeadingReference.TRUE ? view.yawDegrees : NONE;
        double fromMagnetic = usable && e.shownReference() == HeadingReference.MAGNETIC
                ? view.yawDegrees
                : fromTrue - Math.toDegrees(e.declination);
        // Yaw cannot say what it is measured from, so it is the true heading or absent. It is signed, like the others.
        double yaw = Math.toRadians(fromTrue > 180 ? fromTrue - 360 : fromTrue);
        attitude.attitude(
                usable ? Math.toRadians(view.rollDegrees) : NONE, Math.toRadians(view.pitchDegrees), yaw, delta);
        headingTrue.number(bearing(fromTrue), delta);
        headingMagnetic.number(bearing(fromMagnetic), delta);
        variation.number(e.declination, delta);
        rateOfTurn.number(usable ? e.turnRate() : NONE, delta);
        heave.number(usable ? e.instruments.heave : NONE, delta);
        notification.onChange(e, delta);
        delta.send(out);
    }

    @Override
    public void heartbeat(Estimate e, Datagrams out) {
        for (SignalKPath reading : all) {
            reading.repeat(delta);
        }
        notification.repeat(e, delta);
        delta.send(out);
    }

    /** In radians, rounded first so that it is never written as a whole turn. */
    private static double bearing(double degrees) {
        return Double.isNaN(degrees) ? NONE : Math.toRadians(Angle.roundedSteps(degrees, 1000) / 1000.0);
    }
}

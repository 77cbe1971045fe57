package dev.plumbline.estimation.tracking;

import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.geometry.mutable.Quat;

/** Turns a relative heading about the vertical, so that it reads what the user has said. */
final class HeadingDatum {
    private final Quat turn = new Quat();
    private boolean active;

    /** In radians; NaN once it has taken effect. */
    private double wanted = Double.NaN;

    void set(double radians) {
        wanted = radians;
        active = true;
    }

    /** Call after the filter has written the attitude. Alignment moves the heading, so the turn is settled only after it. */
    void apply(Estimate estimate) {
        if (!active) {
            return;
        }
        boolean relative = estimate.headingReference == HeadingReference.RELATIVE;
        if (!Double.isNaN(wanted)) {
            turn.setRotationVector(0, 0, relative ? wanted - Math.toRadians(estimate.yawDegrees()) : 0);
            wanted = estimate.aligned ? Double.NaN : wanted;
        }
        if (relative) {
            estimate.nedFromBody.premultiply(turn);
        }
    }
}

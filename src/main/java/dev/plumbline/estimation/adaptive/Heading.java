package dev.plumbline.estimation.adaptive;

import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.core.Estimate;
import dev.plumbline.geometry.mutable.Quat;
import java.util.OptionalDouble;

/** Chooses what heading is measured from: the compass, GNSS, or nothing. */
public final class Heading {
    /** Less certain than this, a heading is no better than a relative one. */
    private static final double USELESS = Math.toRadians(25);

    /** Until turns have told crab angle from heading to within this, GNSS gives only the track. */
    private static final double OBSERVED = Math.toRadians(5);

    /** The other source must be this much better to take over, so that the heading does not flicker. */
    private static final double MARGIN = 1.5;

    /** What no filter sees: soft iron, and a field that is not quite the map's. */
    private static final double COMPASS_FLOOR = Math.toRadians(0.7);

    /** What the hard iron of a board that nobody has calibrated may do, unseen, until the board is turned. */
    private static final double STOCK_IRON = Math.toRadians(20);

    /** Takes the solution's axes to those that are reported. */
    public final Quat fromSolution = new Quat();

    private final Inertial inertial;
    private final Compass compass;
    private final GnssAid gnss;
    private final boolean declinationGiven;
    private double declination;
    private boolean byCompass;
    private HeadingReference reference = HeadingReference.RELATIVE;
    private double sigma;

    Heading(Inertial inertial, Compass compass, GnssAid gnss, OptionalDouble declination) {
        this.inertial = inertial;
        this.compass = compass;
        this.gnss = gnss;
        this.declinationGiven = declination.isPresent();
        this.declination = declination.orElse(Double.NaN);
    }

    /** The user's declination outranks a receiver's. */
    void noteVariation(double radians) {
        if (!declinationGiven && !Double.isNaN(radians)) {
            declination = radians;
        }
    }

    public boolean isByCompass() {
        return byCompass;
    }

    /** {@code stock} runs from 0 for a board that seems calibrated to 1 for one as bought. */
    void choose(double stock) {
        double hidden = STOCK_IRON * compass.unproven();
        double own = Math.sqrt(inertial.kalman.variance(Inertial.TURN + 2));
        double magnetic = compass.feed.everFused()
                ? compassSigma(compass.bearingVariance() + stock * hidden * hidden)
                : Double.POSITIVE_INFINITY;
        double satellite = gnss.knowsNorth() ? own : Double.POSITIVE_INFINITY;
        byCompass = byCompass ? magnetic < satellite * MARGIN : magnetic * MARGIN < satellite;
        sigma = Math.min(Math.PI, byCompass ? magnetic : own);
        if (byCompass) {
            boolean known = !Double.isNaN(declination);
            fromSolution.setRotationVector(0, 0, (known ? declination : 0) - compass.bearing());
            reference = known ? HeadingReference.TRUE : HeadingReference.MAGNETIC;
            reference = sigma < USELESS ? reference : HeadingReference.RELATIVE;
        } else if (gnss.knowsNorth()) {
            fromSolution.set(1, 0, 0, 0);
            double limit = reference == HeadingReference.TRUE ? OBSERVED * MARGIN : OBSERVED;
            reference = sigma < limit ? HeadingReference.TRUE : HeadingReference.TRACK;
            reference = gnss.feed.isInUse() || sigma < USELESS ? reference : HeadingReference.RELATIVE;
        } else {
            reference = HeadingReference.RELATIVE;
        }
    }

    public static double compassSigma(double bearingVariance) {
        return Math.sqrt(bearingVariance + COMPASS_FLOOR * COMPASS_FLOOR);
    }

    void describe(Estimate estimate) {
        estimate.headingReference = reference;
        estimate.headingSigma = sigma;
        estimate.declination = declination;
        estimate.flag(Reason.MAG_LOST, compass.feed.isLost());
        estimate.flag(
                Reason.MAG_DISTURBED, compass.isDisturbed() || (estimate.aligned && byCompass && sigma >= USELESS));
    }
}

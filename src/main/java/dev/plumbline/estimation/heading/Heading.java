package dev.plumbline.estimation.heading;

import dev.plumbline.estimation.Aid;
import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.Outcome;
import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.aiding.GnssAid;
import dev.plumbline.estimation.constants.Physics;
import dev.plumbline.estimation.constants.Policy;
import dev.plumbline.estimation.core.Estimate;
import dev.plumbline.estimation.geomagnetism.EarthField;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;
import java.util.OptionalDouble;

/** Chooses what heading is measured from: the compass, GNSS, or nothing. */
public final class Heading implements Stateful {
    /** What no filter sees: soft iron, and a field that is not quite the map's. */
    private static final double COMPASS_FLOOR = Math.toRadians(0.7);

    /** GNSS shows heading only through changes of velocity, and a linearised filter makes too much of gentle ones. */
    private static final double GNSS_FACTOR = 1.5;

    /** Takes the bank's axes to those that are reported. */
    public final Quat fromSolution = new Quat();

    private final Compass compass;
    private final GnssAid gnss;
    private final boolean declinationGiven;
    private final EarthField earth = new EarthField();
    private double declination;

    /** By how much the compass's field is not the model's, beyond what its own errors explain, µT. */
    private double foreignField;

    private boolean byCompass;
    private HeadingReference reference = HeadingReference.RELATIVE;
    private double sigma;

    /** Of the bank's own heading. */
    private double ownSigma;

    public Heading(Compass compass, GnssAid gnss, OptionalDouble declination) {
        this.compass = compass;
        this.gnss = gnss;
        this.declinationGiven = declination.isPresent();
        this.declination = declination.orElse(Double.NaN);
    }

    /** The user's declination outranks the model's. */
    public void expectField(EarthField field) {
        earth.copyFrom(field);
        declination = declinationGiven ? declination : field.declination;
    }

    /** Both outrank a receiver's, whose table may be decades old. */
    public void noteVariation(double radians) {
        if (!declinationGiven && !earth.isKnown() && !Double.isNaN(radians)) {
            declination = radians;
        }
    }

    public void noteBank(double headingVariance) {
        ownSigma = Math.sqrt(headingVariance) * (gnss.northKnown ? GNSS_FACTOR : 1);
    }

    public boolean isByCompass() {
        return byCompass && reference != HeadingReference.RELATIVE;
    }

    public void choose() {
        double magnetic = compass.feed.everFused()
                ? compassSigma(compass.bearingVariance() + modelVariance())
                : Double.POSITIVE_INFINITY;
        double satellite = gnss.northKnown ? ownSigma : Double.POSITIVE_INFINITY;
        byCompass =
                byCompass ? magnetic < satellite * Policy.HEADING_MARGIN : magnetic * Policy.HEADING_MARGIN < satellite;
        sigma = Math.min(Math.PI, Math.max(byCompass ? magnetic : ownSigma, discord(magnetic, satellite)));
        if (byCompass && sigma >= Policy.USELESS_HEADING) {
            // Such a bearing wanders as the iron is learned, and would turn a heading that the gyro holds well.
            reference = HeadingReference.RELATIVE;
        } else if (byCompass) {
            boolean known = !Double.isNaN(declination);
            fromSolution.setRotationVector(0, 0, (known ? declination : 0) - compass.bearing());
            reference = known ? HeadingReference.TRUE : HeadingReference.MAGNETIC;
        } else if (gnss.northKnown) {
            fromSolution.set(1, 0, 0, 0);
            double limit = reference == HeadingReference.TRUE
                    ? Policy.OBSERVED_HEADING * Policy.HEADING_MARGIN
                    : Policy.OBSERVED_HEADING;
            reference = sigma < limit ? HeadingReference.TRUE : HeadingReference.TRACK;
            reference = gnss.feed.isInUse() || sigma < Policy.USELESS_HEADING ? reference : HeadingReference.RELATIVE;
        } else {
            reference = HeadingReference.RELATIVE;
        }
    }

    /** What the model adds: its own error, and a foreign field, which may as well lie across north as along it. */
    private double modelVariance() {
        if (!earth.isKnown()) {
            return 0;
        }
        foreignField = compass.mismatchWith(earth);
        double across = foreignField / earth.level;
        double own = declinationGiven ? 0 : earth.declinationSigma();
        return across * across + own * own;
    }

    /**
     * Each source checks the other. When they differ by more than their sigmas allow, either may be the wrong one, and
     * this is the sigma that covers both; else 0.
     */
    private double discord(double magnetic, double satellite) {
        double allowed = 3 * Math.sqrt(magnetic * magnetic + satellite * satellite);
        if (allowed > Math.PI) {
            return 0;
        }
        boolean known = !Double.isNaN(declination);
        double gap = Math.abs(Math.IEEEremainder(compass.bearing() - (known ? declination : 0), 2 * Math.PI));
        return gap > allowed + (known ? 0 : Physics.MOST_DECLINATION) ? gap / 2 : 0;
    }

    public static double compassSigma(double bearingVariance) {
        return Math.sqrt(bearingVariance + COMPASS_FLOOR * COMPASS_FLOOR);
    }

    public void describe(Estimate estimate) {
        estimate.headingReference = reference;
        estimate.headingSigma = sigma;
        estimate.declination = declination;
        compass.describeIron(estimate.hardIron, estimate.hardIronSigma);
        estimate.report(Aid.MAGNETOMETER, compass.isDisturbed() ? Outcome.REJECTED : compass.feed.outcome());
    }

    public int reasonBits(boolean aligned) {
        boolean disturbed = aligned
                && (compass.isDisturbed()
                        || foreignField > Disturbance.LEAST
                        || (byCompass && sigma >= Policy.USELESS_HEADING));
        return (compass.feed.isLost() ? Estimate.bit(Reason.MAG_LOST) : 0)
                | (disturbed ? Estimate.bit(Reason.MAG_DISTURBED) : 0);
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("from solution", fromSolution);
        declination = state.value("declination", declination);
        state.part("earth", earth);
        foreignField = state.value("foreign field", foreignField);
        byCompass = state.value("by compass", byCompass);
        reference = state.value("reference", reference);
        sigma = state.value("sigma", sigma);
        ownSigma = state.value("own sigma", ownSigma);
    }
}

package dev.plumbline.estimation.heading;

import dev.plumbline.estimation.Aid;
import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.Outcome;
import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.aiding.GnssAid;
import dev.plumbline.estimation.constants.Physics;
import dev.plumbline.estimation.constants.Policy;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.geometry.Angle;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.imu.event.Event;
import dev.plumbline.imu.event.EventSink;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.event.TrueHeading;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;
import java.util.OptionalDouble;

/** Chooses what heading is measured from: a true heading that comes in, the compass, GNSS, or nothing. */
public final class Heading implements EventSink, Stateful {
    /** What no filter sees: soft iron, and a field that is not quite the map's. */
    private static final double COMPASS_FLOOR = Math.toRadians(0.7);

    /** GNSS shows heading only through changes of velocity, and a linearised filter makes too much of gentle ones. */
    private static final double GNSS_FACTOR = 1.5;

    /** A field that is this many µT from the model's is a disturbance. */
    private static final double FOREIGN_FIELD = 2;

    /** Takes the bank's axes to those that are reported. */
    public final Quat fromSolution = new Quat();

    private final Compass compass;
    private final HeadingAid aid;
    private final GnssAid gnss;
    private final boolean declinationGiven;
    private final EarthField earth = new EarthField();
    private double declination;

    /** By how much the compass's field is not the model's, beyond what its own errors explain, µT. */
    private double foreignField;

    /** By how much the compass was wrong when a true heading last checked it, rad; 0 if it was within its sigma. */
    private double compassError;

    private boolean byAid;
    private boolean byCompass;
    private HeadingReference reference = HeadingReference.RELATIVE;
    private double sigma;

    /** Of the bank's own heading. */
    private double ownSigma;

    public Heading(Compass compass, HeadingAid aid, GnssAid gnss, OptionalDouble declination) {
        this.compass = compass;
        this.aid = aid;
        this.gnss = gnss;
        this.declinationGiven = declination.isPresent();
        this.declination = declination.orElse(Double.NaN);
    }

    /** The user's declination outranks the model's. */
    public void expectField(EarthField field) {
        earth.copyFrom(field);
        declination = declinationGiven ? declination : field.declination;
    }

    @Override
    public void accept(Event event) {
        if (event instanceof TrueHeading heading) {
            aid.add(heading.radians());
        } else if (event instanceof GnssFix fix
                && !declinationGiven
                && !earth.isKnown()
                && !Double.isNaN(fix.variation())) {
            // The user's and the model's outrank a receiver's, whose table may be decades old.
            declination = fix.variation();
        }
    }

    public void noteBank(double headingVariance) {
        ownSigma = Math.sqrt(headingVariance) * (gnss.northKnown ? GNSS_FACTOR : 1);
    }

    public boolean isByCompass() {
        return byCompass && reference != HeadingReference.RELATIVE;
    }

    public boolean isByAid() {
        return byAid;
    }

    public void choose() {
        double magnetic = compass.feed.everFused()
                ? compassSigma(compass.bearingVariance() + modelVariance())
                : Double.POSITIVE_INFINITY;
        double satellite = gnss.northKnown ? ownSigma : Double.POSITIVE_INFINITY;
        double given = aid.sigma();
        // With no declination, the two norths may differ by any that there is.
        double slack = Double.isNaN(declination) ? Physics.MOST_DECLINATION : 0;
        double compassOffset = compass.feed.everFused()
                ? (Double.isNaN(declination) ? 0 : declination)
                        - compass.leader().bearing()
                : 0;
        if (aid.feed.isInUse()) {
            compassError = discord(compassOffset - aid.offset(), magnetic, given, slack);
        }
        magnetic = Math.max(magnetic, compassError);
        byAid = aid.feed.isInUse()
                ? given < Policy.SHOWN_HEADING
                : byAid && given < Math.min(Policy.USELESS_HEADING, Math.min(magnetic, satellite));
        byCompass = !byAid
                && (byCompass
                        ? magnetic < satellite * Policy.HEADING_MARGIN
                        : magnetic * Policy.HEADING_MARGIN < satellite);
        // Where two disagree, either may be the wrong one, and the sigma covers both.
        double gap =
                byAid ? discord(aid.offset(), given, satellite, 0) : discord(compassOffset, magnetic, satellite, slack);
        sigma = Math.min(Math.PI, Math.max(byAid ? given : byCompass ? magnetic : ownSigma, gap / 2));
        if (byAid) {
            fromSolution.setRotationVector(0, 0, aid.offset());
            reference = HeadingReference.TRUE;
        } else if (byCompass && sigma >= Policy.USELESS_HEADING) {
            // Such a bearing wanders as the iron is learned, and would turn a heading that the gyro holds well.
            reference = HeadingReference.RELATIVE;
        } else if (byCompass) {
            fromSolution.setRotationVector(0, 0, compassOffset);
            reference = Double.isNaN(declination) ? HeadingReference.MAGNETIC : HeadingReference.TRUE;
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
        foreignField = compass.leader().mismatchWith(earth);
        double across = foreignField / earth.level;
        double own = declinationGiven ? 0 : earth.declinationSigma();
        return across * across + own * own;
    }

    /** Each source checks the others. This is the size of the gap between two, if their sigmas do not allow it; else 0. */
    private static double discord(double gap, double one, double other, double slack) {
        double size = Math.abs(Angle.differenceRadians(0, gap));
        return size > 3 * Math.sqrt(one * one + other * other) + slack ? size : 0;
    }

    public static double compassSigma(double bearingVariance) {
        return Math.sqrt(bearingVariance + COMPASS_FLOOR * COMPASS_FLOOR);
    }

    public void describe(Estimate estimate) {
        estimate.headingReference = reference;
        estimate.headingSigma = sigma;
        estimate.declination = declination;
        compass.describeIron(estimate.hardIron, estimate.hardIronSigma);
        estimate.report(Aid.TRUE_HEADING, aid.feed.outcome());
        estimate.report(
                Aid.MAGNETOMETER,
                compass.isDisturbed() || compassError > 0 ? Outcome.REJECTED : compass.feed.outcome());
    }

    public int reasonBits(boolean aligned) {
        boolean disturbed = aligned
                && (compass.isDisturbed()
                        || foreignField > FOREIGN_FIELD
                        || compassError > 0
                        || (byCompass && sigma >= Policy.USELESS_HEADING));
        return (aid.feed.isLost() ? Estimate.bit(Reason.HEADING_LOST) : 0)
                | (compass.feed.isLost() ? Estimate.bit(Reason.MAG_LOST) : 0)
                | (disturbed ? Estimate.bit(Reason.MAG_DISTURBED) : 0);
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("from solution", fromSolution);
        declination = state.value("declination", declination);
        state.part("earth", earth);
        foreignField = state.value("foreign field", foreignField);
        compassError = state.value("compass error", compassError);
        byAid = state.value("by aid", byAid);
        byCompass = state.value("by compass", byCompass);
        reference = state.value("reference", reference);
        sigma = state.value("sigma", sigma);
        ownSigma = state.value("own sigma", ownSigma);
    }
}

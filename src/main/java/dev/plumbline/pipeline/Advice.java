package dev.plumbline.pipeline;

import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Motion;
import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.Status;
import dev.plumbline.estimation.heading.EarthField;
import dev.plumbline.estimation.heading.MagneticModel;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.output.ReasonHelp;
import dev.plumbline.support.Notices;
import dev.plumbline.support.Words;

/** Explains each kind of trouble to the user, once. */
final class Advice {
    private static final double FLYING_SPEED = 10;
    private static final double UPSIDE_DOWN_DEGREES = 135;

    private final Notices notices;
    private boolean usesAirspeed;
    private boolean saidDate;
    private boolean saidPole;
    private boolean aligned;
    private boolean aligning;
    private int explainedReasons;

    Advice(EstimatorSettings settings, Notices notices) {
        this.notices = notices;
        usesAirspeed = settings.motion() == Motion.AIRCRAFT || settings.motion() == Motion.AUTO;
        saidDate = settings.declination().isPresent();
    }

    void on(EarthField field) {
        if (!saidDate && field.isKnown() && !MagneticModel.covers(field.year)) {
            saidDate = true;
            notices.say(Words.format(
                    field.year > MagneticModel.FIRST_YEAR
                            ? "the magnetic model is for %d to %d and has expired, as this is %d, so declination may be a degree or more out; upgrade Plumbline, or give --declination"
                            : "the magnetic model is for %d to %d and the date is in %d, so declination may be a degree or more out; check the clock, or give --declination",
                    MagneticModel.FIRST_YEAR,
                    MagneticModel.LAST_YEAR,
                    (int) field.year));
        }
        if (!saidPole && field.isNearPole()) {
            saidPole = true;
            notices.say(Words.format(
                    "this place is near a magnetic pole: the field's level part is only %.1f uT, so a compass is of little use; take heading from GNSS",
                    field.level));
        }
    }

    void on(AirData air) {
        if (!usesAirspeed && air.airspeed() > FLYING_SPEED) {
            usesAirspeed = true;
            notices.say("the input has airspeed, which this --motion ignores; in an aircraft, leave the flag out");
        }
    }

    void onEndOfLog() {
        if (aligning) {
            notices.say(
                    "the log ends while still aligning, so its last rows have no usable attitude; record for longer, and start at rest if you can");
        }
    }

    void on(Estimate estimate) {
        aligning = estimate.status() == Status.ALIGNING;
        if (!aligned && estimate.status().isUsable()) {
            aligned = true;
            if (Math.abs(estimate.rollDegrees()) > UPSIDE_DOWN_DEGREES) {
                notices.say(
                        "it starts upside down; if it was upright, say where its axes point, such as --mount frd for a flight controller's; "
                                + "an iPhone's accelerometer has the opposite sign, so for that name its columns -ax,-ay,-az in --columns");
            }
        }
        // A host that is still starting always has a little to catch up on.
        if ((estimate.reasonBits & ~explainedReasons) == 0 || (!aligned && estimate.has(Reason.LATE))) {
            return;
        }
        for (Reason reason : estimate.reasons()) {
            if ((explainedReasons & Estimate.bit(reason)) == 0) {
                notices.say(Words.format("%s at t=%.2f: %s", reason.word(), estimate.time, ReasonHelp.explain(reason)));
            }
        }
        explainedReasons |= estimate.reasonBits;
    }
}

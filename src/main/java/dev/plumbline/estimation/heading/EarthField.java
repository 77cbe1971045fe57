package dev.plumbline.estimation.heading;

import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** What the model says of one place and date. It is mutable, and NaN throughout while the place is unknown. */
public final class EarthField implements Stateful {
    /** With a level part under this, in µT, the model's makers advise caution with a compass. */
    private static final double WEAK_LEVEL = 6;

    /** True less magnetic heading, radians. */
    public double declination = Double.NaN;

    /** The field's horizontal and downward parts, µT. */
    public double level = Double.NaN;

    public double down = Double.NaN;

    /** The date that was asked for, as a year with its fraction. */
    public double year = Double.NaN;

    public boolean isKnown() {
        return !Double.isNaN(declination);
    }

    public boolean isNearPole() {
        return level < WEAK_LEVEL;
    }

    /** By the error model that is published with the coefficients, radians. */
    public double declinationSigma() {
        double weakness = 5.417 / level;
        return Math.toRadians(Math.sqrt(0.26 * 0.26 + weakness * weakness));
    }

    public void copyFrom(EarthField other) {
        declination = other.declination;
        level = other.level;
        down = other.down;
        year = other.year;
    }

    @Override
    public void transfer(StateTransfer state) {
        declination = state.value("declination", declination);
        level = state.value("level", level);
        down = state.value("down", down);
        year = state.value("year", year);
    }
}

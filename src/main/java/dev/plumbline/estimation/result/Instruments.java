package dev.plumbline.estimation.result;

import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.units.StandardAtmosphere;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * What a display shows beside the attitude, in SI units. Each value is fresh or NaN, and never held. The fix, the
 * airspeed and the pressure are as they were measured, and stand whatever the attitude's status.
 */
public final class Instruments implements Stateful {
    /** A measurement older than this is left out. */
    public static final double FRESH_SECONDS = 3;

    /** The newest of each part. Its {@code utc} belongs to its {@code time}. */
    public final GnssFix fix = new GnssFix();

    /** True airspeed. */
    public double airspeed = Double.NaN;

    public double pressure = Double.NaN;

    /** The height at which the standard atmosphere has that pressure. */
    public double pressureAltitude = Double.NaN;

    /** What an altimeter shows on the setting that was given. The pipeline fills it in, for each estimate anew. */
    public double indicatedAltitude = Double.NaN;

    /** Rate of climb, by the best means that there is. */
    public double climb = Double.NaN;

    /** A boat's height above its mean level. */
    public double heave = Double.NaN;

    /** What an airspeed indicator would show, by the standard atmosphere. With no pressure or altitude, it is taken for sea level. */
    public double indicatedAirspeed() {
        double pascals =
                Double.isNaN(pressure) ? StandardAtmosphere.pascals(fix.hasAltitude() ? fix.altitude() : 0) : pressure;
        return airspeed / StandardAtmosphere.trueOverEquivalent(pascals);
    }

    public void clear() {
        fix.at(Double.NaN);
        airspeed = pressure = pressureAltitude = indicatedAltitude = climb = heave = Double.NaN;
    }

    public void copyFrom(Instruments other) {
        fix.copyFrom(other.fix);
        airspeed = other.airspeed;
        pressure = other.pressure;
        pressureAltitude = other.pressureAltitude;
        indicatedAltitude = other.indicatedAltitude;
        climb = other.climb;
        heave = other.heave;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("fix", fix);
        airspeed = state.value("airspeed", airspeed);
        pressure = state.value("pressure", pressure);
        pressureAltitude = state.value("pressure altitude", pressureAltitude);
        indicatedAltitude = state.value("indicated altitude", indicatedAltitude);
        climb = state.value("climb", climb);
        heave = state.value("heave", heave);
    }
}

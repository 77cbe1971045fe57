package dev.plumbline.estimation.heading;

import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** Keeps the model's field up to date as the vehicle moves, at the place of its fixes or else at the one that was given. */
public final class LocalField implements Stateful {
    /** About a kilometre, in radians. Away from the poles, declination changes by under 0.03° in that. */
    private static final double NEAR = 1.5e-4;

    private static final double SECONDS_A_YEAR = 365.2425 * 86_400;

    /** A sample's time is a date too if it lies between these, the years 2001 and 2096 in Unix seconds. */
    private static final double EARLIEST = 1e9;

    private static final double LATEST = 4e9;

    public final EarthField field = new EarthField();

    private final MagneticModel model = new MagneticModel();
    private final double usualYear;
    private double latitude = Double.NaN;
    private double longitude = Double.NaN;

    public LocalField(EstimatorSettings settings) {
        usualYear = settings.date()
                .map(date -> year(date.toEpochDay() * 86_400.0))
                .orElse((MagneticModel.FIRST_YEAR + MagneticModel.LAST_YEAR + 1) / 2.0);
        if (settings.latitudeDegrees().isPresent()) {
            model.evaluate(
                    Math.toRadians(settings.latitudeDegrees().getAsDouble()),
                    Math.toRadians(settings.longitudeDegrees().getAsDouble()),
                    0,
                    usualYear,
                    field);
        }
    }

    /** Returns whether the field has changed. */
    public boolean follow(GnssFix fix) {
        if (!fix.hasPosition()) {
            return false;
        }
        double unix = fix.utc() > EARLIEST && fix.utc() < LATEST ? fix.utc() : fix.time();
        boolean dated = unix > EARLIEST && unix < LATEST;
        double year = dated ? year(unix) : Double.isNaN(latitude) ? usualYear : field.year;
        if (Math.abs(fix.latitude() - latitude) + Math.abs(fix.longitude() - longitude) < NEAR
                && Math.abs(year - field.year) < 0.05) {
            return false;
        }
        latitude = fix.latitude();
        longitude = fix.longitude();
        model.evaluate(latitude, longitude, fix.hasAltitude() ? fix.altitude() : 0, year, field);
        return true;
    }

    private static double year(double unixSeconds) {
        return 1970 + unixSeconds / SECONDS_A_YEAR;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("field", field);
        latitude = state.value("latitude", latitude);
        longitude = state.value("longitude", longitude);
    }
}

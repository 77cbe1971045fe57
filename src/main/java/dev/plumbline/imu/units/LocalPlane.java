package dev.plumbline.imu.units;

import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.support.Words;

/** Places fixes on a flat map around the first of them, keeping each one's distance and bearing from there. */
public final class LocalPlane {
    private static final double EARTH_RADIUS = 6_371_000;

    private double latitude = Double.NaN;
    private double longitude;
    private double altitude = Double.NaN;
    private double east;
    private double north;
    private double up;

    /** The fix must have a position. Without an altitude, the height stays as it was. */
    public void place(GnssFix fix) {
        if (Double.isNaN(latitude)) {
            latitude = fix.latitude();
            longitude = fix.longitude();
        }
        if (fix.hasAltitude()) {
            altitude = Double.isNaN(altitude) ? fix.altitude() : altitude;
            up = fix.altitude() - altitude;
        }
        double along = Math.cos(fix.latitude()) * Math.cos(fix.longitude() - longitude);
        double x = Math.cos(fix.latitude()) * Math.sin(fix.longitude() - longitude);
        double y = Math.cos(latitude) * Math.sin(fix.latitude()) - Math.sin(latitude) * along;
        double z = Math.sin(latitude) * Math.sin(fix.latitude()) + Math.cos(latitude) * along;
        double across = Math.hypot(x, y);
        double scale = across == 0 ? 0 : EARTH_RADIUS * Math.atan2(across, z) / across;
        east = scale * x;
        north = scale * y;
    }

    /** Of the last fix from the first, in metres; and so are {@link #north} and {@link #up}. */
    public double east() {
        return east;
    }

    public double north() {
        return north;
    }

    public double up() {
        return up;
    }

    /** The first fix, in degrees north and east. */
    public String origin() {
        return Words.format("%.5f, %.5f", Math.toDegrees(latitude), Math.toDegrees(longitude));
    }
}

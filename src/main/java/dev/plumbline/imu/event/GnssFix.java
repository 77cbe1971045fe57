package dev.plumbline.imu.event;

import dev.plumbline.support.StateTransfer;

/** One report of a satellite receiver, in SI units. */
public final class GnssFix implements Event {
    /** Beyond these, in m/s and m, a value is taken as missing. */
    private static final double MOST_SPEED = 1000;

    private static final double MOST_ALTITUDE = 60_000;
    private static final double MOST_GEOID = 150;

    private double time = Double.NaN;
    private double groundSpeed = Double.NaN;
    private double track = Double.NaN;
    private double verticalSpeed = Double.NaN;
    private double variation = Double.NaN;
    private double latitude = Double.NaN;
    private double longitude = Double.NaN;
    private double altitude = Double.NaN;
    private double geoid = Double.NaN;
    private double utc = Double.NaN;
    private double satellites = Double.NaN;
    private double hdop = Double.NaN;
    private FixQuality quality = FixQuality.UNKNOWN;

    /** Starts a new fix, which arrived at that time, and forgets the last one. What it does not report stays NaN. */
    public GnssFix at(double seconds) {
        groundSpeed = track = verticalSpeed = variation = Double.NaN;
        latitude = longitude = altitude = geoid = utc = satellites = hdop = Double.NaN;
        quality = FixQuality.UNKNOWN;
        return time(seconds);
    }

    @Override
    public Kind kind() {
        return Kind.FIX;
    }

    @Override
    public GnssFix time(double seconds) {
        time = seconds;
        return this;
    }

    @Override
    public double time() {
        return time;
    }

    /** Horizontal speed over the ground, m/s. */
    public GnssFix groundSpeed(double metresPerSecond) {
        groundSpeed = metresPerSecond;
        return this;
    }

    public double groundSpeed() {
        return groundSpeed;
    }

    /** Direction of travel over the ground, radians clockwise from true north. */
    public GnssFix track(double radians) {
        track = radians;
        return this;
    }

    public double track() {
        return track;
    }

    /** Rate of climb, m/s, positive upwards. */
    public GnssFix verticalSpeed(double metresPerSecond) {
        verticalSpeed = metresPerSecond;
        return this;
    }

    public double verticalSpeed() {
        return verticalSpeed;
    }

    /** Magnetic variation (declination), radians, east positive. */
    public GnssFix variation(double radians) {
        variation = radians;
        return this;
    }

    public double variation() {
        return variation;
    }

    /** On WGS 84, in radians, north and east positive. */
    public GnssFix position(double north, double east) {
        latitude = north;
        longitude = east;
        return this;
    }

    public double latitude() {
        return latitude;
    }

    public double longitude() {
        return longitude;
    }

    /** Whether it has a place on the Earth. Zero for both is what many devices write for none. */
    public boolean hasPosition() {
        return Math.abs(latitude) <= Math.PI / 2 && Math.abs(longitude) <= Math.PI && (latitude != 0 || longitude != 0);
    }

    public boolean hasVelocity() {
        return Math.abs(groundSpeed) < MOST_SPEED;
    }

    public boolean hasVerticalSpeed() {
        return Math.abs(verticalSpeed) < MOST_SPEED;
    }

    /** An altitude beside the placeholder for a position is a placeholder too. */
    public boolean hasAltitude() {
        return Math.abs(altitude) < MOST_ALTITUDE && quality != FixQuality.FIX_2D && !(latitude == 0 && longitude == 0);
    }

    /** Above mean sea level, m. */
    public GnssFix altitude(double metres) {
        altitude = metres;
        return this;
    }

    public double altitude() {
        return altitude;
    }

    /** How far sea level lies above the WGS 84 ellipsoid here, m. */
    public GnssFix geoid(double metres) {
        geoid = metres;
        return this;
    }

    public double geoid() {
        return geoid;
    }

    /** The time of the fix, in seconds since 1970. */
    public GnssFix utc(double seconds) {
        utc = seconds;
        return this;
    }

    public double utc() {
        return utc;
    }

    /** As the receiver says. */
    public GnssFix quality(FixQuality value) {
        quality = value;
        return this;
    }

    public FixQuality quality() {
        return quality;
    }

    /** How many were used. */
    public GnssFix satellites(double count) {
        satellites = count;
        return this;
    }

    public double satellites() {
        return satellites;
    }

    /** Horizontal dilution of precision. */
    public GnssFix hdop(double value) {
        hdop = value;
        return this;
    }

    public double hdop() {
        return hdop;
    }

    /** Takes the time of a newer fix, and each part that it has. Receivers report one fix in several messages. */
    @Override
    public GnssFix updateFrom(Event event) {
        GnssFix newer = (GnssFix) event;
        if (newer.hasVelocity()) {
            groundSpeed(Math.abs(newer.groundSpeed))
                    .track(Math.abs(newer.track) <= 4 * Math.PI ? newer.track : Double.NaN);
            variation(newer.variation);
        }
        if (newer.hasPosition()) {
            position(newer.latitude, newer.longitude);
        }
        if (newer.quality != FixQuality.UNKNOWN) {
            quality(newer.quality).satellites(newer.satellites).hdop(newer.hdop);
        }
        altitude = newer.hasAltitude() ? newer.altitude : quality == FixQuality.FIX_2D ? Double.NaN : altitude;
        geoid = Math.abs(newer.geoid) < MOST_GEOID ? newer.geoid : geoid;
        verticalSpeed = newer.hasVerticalSpeed() ? newer.verticalSpeed : verticalSpeed;
        utc = Double.isFinite(newer.utc) ? newer.utc : utc;
        return time(newer.time);
    }

    @Override
    public GnssFix copyFrom(Event event) {
        GnssFix other = (GnssFix) event;
        return time(other.time)
                .groundSpeed(other.groundSpeed)
                .track(other.track)
                .verticalSpeed(other.verticalSpeed)
                .variation(other.variation)
                .position(other.latitude, other.longitude)
                .altitude(other.altitude)
                .geoid(other.geoid)
                .utc(other.utc)
                .quality(other.quality)
                .satellites(other.satellites)
                .hdop(other.hdop);
    }

    @Override
    public void transfer(StateTransfer state) {
        time = state.value("time", time);
        groundSpeed = state.value("ground speed", groundSpeed);
        track = state.value("track", track);
        verticalSpeed = state.value("vertical speed", verticalSpeed);
        variation = state.value("variation", variation);
        latitude = state.value("latitude", latitude);
        longitude = state.value("longitude", longitude);
        altitude = state.value("altitude", altitude);
        geoid = state.value("geoid", geoid);
        utc = state.value("utc", utc);
        satellites = state.value("satellites", satellites);
        hdop = state.value("hdop", hdop);
        quality = state.value("quality", quality);
    }
}

package dev.plumbline.imu.event;

/** One reading of a pitot tube. */
public final class AirData extends ScalarEvent {
    public AirData() {
        super(Kind.AIR, "airspeed");
    }

    /** True airspeed, m/s. */
    public double airspeed() {
        return value();
    }
}

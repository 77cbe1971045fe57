package dev.plumbline.imu.event;

/** One reading of a barometer. */
public final class Pressure extends ScalarEvent {
    public Pressure() {
        super(Kind.PRESSURE, "pascals");
    }

    /** Static pressure. */
    public double pascals() {
        return value();
    }
}

package dev.plumbline.imu.event;

/** Where the vehicle points, by a satellite compass or a ship's gyro. */
public final class TrueHeading extends ScalarEvent {
    public TrueHeading() {
        super(Kind.HEADING, "radians");
    }

    /** Clockwise from true north. */
    public double radians() {
        return value();
    }
}

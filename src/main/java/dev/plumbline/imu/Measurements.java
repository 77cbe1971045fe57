package dev.plumbline.imu;

/**
 * Takes what is measured beside the board's own samples. Each time is in seconds on the samples' clock, and each call
 * comes before the first sample at or after its time. NaN stands for a part that is not known.
 */
public interface Measurements {
    /**
     * A satellite receiver's velocity, which keeps the horizon right in turns and finds north.
     *
     * @param groundSpeed m/s
     * @param trackDegrees clockwise from true north
     * @param climb m/s, positive upwards
     */
    default void velocity(double time, double groundSpeed, double trackDegrees, double climb) {}

    /** A receiver's position, which makes a compass's heading true. The altitude is in metres above sea level. */
    default void position(double time, double latitudeDegrees, double longitudeDegrees, double altitude) {}

    /** Where the vehicle points, clockwise from true north, by a satellite compass or a ship's gyro. */
    default void heading(double time, double trueDegrees) {}

    /** True airspeed. */
    default void airspeed(double time, double metresPerSecond) {}

    /** Static pressure, which gives the rate of climb. */
    default void pressure(double time, double pascals) {}
}

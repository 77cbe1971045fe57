package dev.plumbline.simulation;

import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;

/** A motion as smooth functions of time. What a sensor would read follows from these by differentiation. */
public interface Trajectory {
    /** Body forward-right-down to north-east-down. */
    Quaternion attitude(double t);

    /** Over the ground, north-east-down, m/s. */
    default Vector3 velocity(double t) {
        return Vector3.ZERO;
    }

    /** What a pitot would read, m/s; NaN where there is none. */
    default double airspeed(double t) {
        return Double.NaN;
    }

    /** Whether the vehicle would carry a GNSS receiver. */
    default boolean hasGnss() {
        return false;
    }

    /** How hard an engine shakes the board: 0 for not at all, 1 for a piston engine at power. */
    default double engine(double t) {
        return 0;
    }
}

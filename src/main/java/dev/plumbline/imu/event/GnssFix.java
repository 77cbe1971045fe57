package dev.plumbline.imu.event;

import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** One report of a satellite receiver, in SI units. It is mutable, so that one instance can serve a whole stream. */
public final class GnssFix implements Stateful {
    private double time = Double.NaN;
    private double groundSpeed = Double.NaN;
    private double track = Double.NaN;
    private double verticalSpeed = Double.NaN;
    private double variation = Double.NaN;

    /** Starts a new fix, which arrived at that time, and forgets the last one. What it does not report stays NaN. */
    public GnssFix at(double seconds) {
        groundSpeed = track = verticalSpeed = variation = Double.NaN;
        return time(seconds);
    }

    /** Changes the time alone. */
    public GnssFix time(double seconds) {
        time = seconds;
        return this;
    }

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

    public GnssFix copyFrom(GnssFix other) {
        return time(other.time)
                .groundSpeed(other.groundSpeed)
                .track(other.track)
                .verticalSpeed(other.verticalSpeed)
                .variation(other.variation);
    }

    @Override
    public void transfer(StateTransfer state) {
        time = state.value("time", time);
        groundSpeed = state.value("ground speed", groundSpeed);
        track = state.value("track", track);
        verticalSpeed = state.value("vertical speed", verticalSpeed);
        variation = state.value("variation", variation);
    }
}

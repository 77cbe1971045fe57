package dev.plumbline.imu.event;

import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** One reading of a pitot tube. It is mutable, so that one instance can serve a whole stream. */
public final class AirData implements Stateful {
    private double time = Double.NaN;
    private double airspeed = Double.NaN;

    /** Starts a new reading, taken at that time, and forgets the last one. */
    public AirData at(double seconds) {
        airspeed = Double.NaN;
        return time(seconds);
    }

    /** Changes the time alone. */
    public AirData time(double seconds) {
        time = seconds;
        return this;
    }

    public double time() {
        return time;
    }

    /** True airspeed, m/s. */
    public AirData airspeed(double metresPerSecond) {
        airspeed = metresPerSecond;
        return this;
    }

    public double airspeed() {
        return airspeed;
    }

    public AirData copyFrom(AirData other) {
        return time(other.time).airspeed(other.airspeed);
    }

    @Override
    public void transfer(StateTransfer state) {
        time = state.value("time", time);
        airspeed = state.value("airspeed", airspeed);
    }
}

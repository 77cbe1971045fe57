package dev.plumbline.imu.event;

import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** One reading of a barometer. It is mutable, so that one instance can serve a whole stream. */
public final class Pressure implements Stateful {
    private double time = Double.NaN;
    private double pascals = Double.NaN;

    /** Starts a new reading, taken at that time, and forgets the last one. */
    public Pressure at(double seconds) {
        pascals = Double.NaN;
        return time(seconds);
    }

    /** Changes the time alone. */
    public Pressure time(double seconds) {
        time = seconds;
        return this;
    }

    public double time() {
        return time;
    }

    /** Static pressure. */
    public Pressure pascals(double value) {
        pascals = value;
        return this;
    }

    public double pascals() {
        return pascals;
    }

    public Pressure copyFrom(Pressure other) {
        return time(other.time).pascals(other.pascals);
    }

    @Override
    public void transfer(StateTransfer state) {
        time = state.value("time", time);
        pascals = state.value("pascals", pascals);
    }
}

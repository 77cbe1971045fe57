package dev.plumbline.imu.event;

import dev.plumbline.support.StateTransfer;

/** An event that is one number, in SI units. */
public abstract sealed class ScalarEvent implements Event permits AirData, Pressure, TrueHeading {
    private final Kind kind;
    private final String quantity;
    private double time = Double.NaN;
    private double value = Double.NaN;

    /** The quantity is the value's label in saved state. */
    ScalarEvent(Kind kind, String quantity) {
        this.kind = kind;
        this.quantity = quantity;
    }

    public ScalarEvent set(double seconds, double measured) {
        value = measured;
        return time(seconds);
    }

    public void clear() {
        set(Double.NaN, Double.NaN);
    }

    public double value() {
        return value;
    }

    @Override
    public Kind kind() {
        return kind;
    }

    @Override
    public double time() {
        return time;
    }

    @Override
    public ScalarEvent time(double seconds) {
        time = seconds;
        return this;
    }

    @Override
    public ScalarEvent copyFrom(Event other) {
        return set(other.time(), ((ScalarEvent) other).value);
    }

    @Override
    public void transfer(StateTransfer state) {
        time = state.value("time", time);
        value = state.value(quantity, value);
    }
}

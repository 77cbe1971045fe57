package dev.plumbline.imu.event;

import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.support.StateTransfer;

/**
 * The attitude that the device which made a log worked out for itself. It is only ever a reference to compare with.
 */
public final class LoggedAttitude implements Event {
    /** If {@link #northEastDown}, it turns the samples' own axes into north-east-down. */
    public final Quat rotation = new Quat();

    /** False where the log does not say which world it means, or which way round the rotation goes. */
    public boolean northEastDown;

    private double time = Double.NaN;

    @Override
    public Kind kind() {
        return Kind.ATTITUDE;
    }

    @Override
    public double time() {
        return time;
    }

    @Override
    public LoggedAttitude time(double seconds) {
        time = seconds;
        return this;
    }

    @Override
    public LoggedAttitude copyFrom(Event event) {
        LoggedAttitude other = (LoggedAttitude) event;
        rotation.set(other.rotation);
        northEastDown = other.northEastDown;
        time = other.time;
        return this;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("rotation", rotation);
        northEastDown = state.value("north east down", northEastDown);
        time = state.value("time", time);
    }
}

package dev.plumbline.imu.event;

import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * The attitude that the device which made a log worked out for itself. It is only ever a reference to compare with. It is
 * mutable, so that one instance can serve a whole stream.
 */
public final class LoggedAttitude implements Stateful {
    /** If {@link #northEastDown}, it turns the samples' own axes into north-east-down. */
    public final Quat rotation = new Quat();

    /** False where the log does not say which world it means, or which way round the rotation goes. */
    public boolean northEastDown;

    public double time = Double.NaN;

    public LoggedAttitude copyFrom(LoggedAttitude other) {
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

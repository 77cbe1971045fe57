package dev.plumbline.input;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.support.StateTransfer;

/**
 * Saves and restores a sample that is half read or held back. It stands apart because {@link ImuSample} is public API.
 */
public final class SampleState {
    private SampleState() {}

    public static void transfer(StateTransfer state, ImuSample s) {
        s.time(state.value("time", s.time()));
        s.gyro(state.value("gx", s.gx()), state.value("gy", s.gy()), state.value("gz", s.gz()));
        s.accel(state.value("ax", s.ax()), state.value("ay", s.ay()), state.value("az", s.az()));
        s.mag(state.value("mx", s.mx()), state.value("my", s.my()), state.value("mz", s.mz()));
        s.temperature(state.value("temperature", s.temperature()));
        s.clipped(state.value("gyro clipped", s.gyroClipped()), state.value("accel clipped", s.accelClipped()));
    }
}

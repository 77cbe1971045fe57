package dev.plumbline.estimation.strapdown;

import dev.plumbline.geometry.mutable.Mat3;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** The errors that are taken off a sensor's readings. */
public final class Correction implements Stateful {
    public final Vec3 gyroBias = new Vec3();
    public final Mat3 gyroGain = new Mat3().setIdentityPlus(new double[9], 0);
    public final Vec3 accelBias = new Vec3();
    public final Vec3 accelGain = new Vec3().set(1, 1, 1);

    /** Corrects in place the gyro's integral over that long. A single reading is its own integral over one second. */
    public Vec3 gyro(Vec3 integral, double seconds) {
        return integral.addScaled(gyroBias, -seconds).transform(gyroGain);
    }

    /** Likewise for the accelerometer. */
    public Vec3 accel(Vec3 integral, double seconds) {
        integral.addScaled(accelBias, -seconds);
        return integral.set(integral.x * accelGain.x, integral.y * accelGain.y, integral.z * accelGain.z);
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("gyro bias", gyroBias);
        state.part("gyro gain", gyroGain);
        state.part("accel bias", accelBias);
        state.part("accel gain", accelGain);
    }
}

package dev.plumbline.estimation.result;

import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * A boat's upward acceleration, smooth enough to integrate twice.
 *
 * <p>The estimator's corrections of tilt and of the accelerometer are small steps, each of which would ring on as metres
 * of heave. So this takes the raw force, along a vertical of its own: the mean direction of the force, carried along by the gyro.
 */
final class Lift implements Stateful {
    /** The vertical follows the force through a second-order low-pass with this corner, rad/s. */
    private static final double CORNER = 0.45;

    /** In body axes: the mean force, its rate of change, and its direction. */
    private final Vec3 mean = new Vec3();

    private final Vec3 meanRate = new Vec3();
    final Vec3 up = new Vec3();
    private final Quat turn = new Quat();
    private final Vec3 vector = new Vec3();

    /** Starts from that downward direction. */
    void restart(Vec3 down) {
        up.set(down).scale(-1);
        mean.set(up).scale(ImuSample.GRAVITY);
        meanRate.clear();
    }

    /** Takes a step's mean rate and raw force. Returns the mean upward acceleration. */
    double advance(Vec3 rate, Vec3 force, double seconds) {
        turn.setRotationVector(rate.x * seconds, rate.y * seconds, rate.z * seconds);
        meanRate.rotateBack(turn);
        mean.rotateBack(turn).addScaled(meanRate, seconds);
        vector.set(force).subtract(mean).scale(CORNER * CORNER).addScaled(meanRate, -Math.sqrt(2) * CORNER);
        meanRate.addScaled(vector, seconds);
        vector.set(up);
        up.set(mean).scale(1 / (mean.norm() + Double.MIN_NORMAL));
        vector.add(up);
        return force.dot(vector) / (vector.norm() + Double.MIN_NORMAL) - ImuSample.GRAVITY;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("mean", mean);
        state.part("mean rate", meanRate);
        state.part("up", up);
    }
}

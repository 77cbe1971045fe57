package dev.plumbline.estimation.strapdown;

import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * About a tenth of a second of samples, summed so that a filter can apply its own corrections afterwards.
 *
 * <p>The sums are raw. What depends on the order of the samples (coning and sculling, after Savage, 1998) hardly
 * depends on the corrections, so it is worked out once and shared.
 */
public final class Step implements Stateful {
    public double seconds;

    /** The integrals of the gyro's and the accelerometer's readings: rad, m/s. */
    public final Vec3 angle = new Vec3();

    public final Vec3 impulse = new Vec3();

    /** What the true rotation vector and change of velocity add to what steady readings would give. */
    public final Vec3 coning = new Vec3();

    public final Vec3 sculling = new Vec3();

    /**
     * The mean rate and force with their noise left out: they follow the readings only when those move by more than
     * noise can. Errors of scale are learned against these. Against the readings themselves, whose noise is also in
     * the innovation, a board at rest would learn a gain that shrinks its noise.
     */
    public final Vec3 calmRate = new Vec3();

    public final Vec3 calmForce = new Vec3();

    /** The rise of the chip's temperature, °C. */
    public double warming;

    /** The change of the smoothed force across its own direction, m/s². Under a rotor that is the change of drag. */
    public final Vec3 sideForceChange = new Vec3();

    /**
     * Writes the change of velocity, in the axes of the step's start, that a steady force gives during a steady turn:
     * the series of the rotation's left Jacobian, good to 1e-6 for the radian that a step may turn.
     */
    public static Vec3 duringTurn(Vec3 impulse, Vec3 turn, Vec3 out) {
        double squared = turn.normSquared();
        double first = 0.5 - squared * (1.0 / 24 - squared * (1.0 / 720 - squared / 40320));
        double second = 1.0 / 6 - squared * (1.0 / 120 - squared / 5040);
        out.setCross(turn, impulse).scale(second).addScaled(impulse, first);
        return out.setCross(turn, out).add(impulse);
    }

    void clear() {
        seconds = 0;
        angle.clear();
        impulse.clear();
    }

    @Override
    public void transfer(StateTransfer state) {
        seconds = state.value("seconds", seconds);
        state.part("angle", angle);
        state.part("impulse", impulse);
        state.part("coning", coning);
        state.part("sculling", sculling);
        state.part("calm rate", calmRate);
        state.part("calm force", calmForce);
        warming = state.value("warming", warming);
        state.part("side force change", sideForceChange);
    }
}

package dev.plumbline.estimation.strapdown;

import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * Solves q̇ = ½ q ⊗ ω by the exponential map, one gyro sample at a time.
 *
 * <p>A sample is the mean rate over its step. Turns about different axes do not commute, so the step's rotation vector
 * is that mean times the step plus a coning term (Bortz), found by taking the rate as linear over two steps.
 */
public final class Integrator implements Stateful {
    private final Vec3 previousRate = new Vec3();
    private final Vec3 turn = new Vec3();
    private final Quat step = new Quat();
    private double previousSeconds;

    /** Forgets the last step, after a break in the samples. */
    public void restart() {
        previousSeconds = 0;
    }

    /** Turns {@code attitude} in place by a body rate held for that long. */
    public void advance(Quat attitude, Vec3 rate, double seconds) {
        // With equal steps this is the familiar one twelfth of the two angle increments' cross product.
        double coning = previousSeconds == 0 ? 0 : seconds * seconds * seconds / (6 * (seconds + previousSeconds));
        turn.setCross(previousRate, rate).scale(coning).addScaled(rate, seconds);
        attitude.multiply(step.setRotationVector(turn.x, turn.y, turn.z));
        previousRate.set(rate);
        previousSeconds = seconds;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("previous rate", previousRate);
        previousSeconds = state.value("previous seconds", previousSeconds);
    }
}

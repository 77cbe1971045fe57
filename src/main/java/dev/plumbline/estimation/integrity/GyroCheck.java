package dev.plumbline.estimation.integrity;

import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.constants.FittedHealth;
import dev.plumbline.estimation.constants.Policy;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.estimation.strapdown.Strapdown;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * Names a gyro with the wrong unit, range or axes, which the bank sees only as one fault after another.
 *
 * <p>Such a gyro does not follow gravity as it turns in the body's axes, so in the world's the force leans while it
 * stays 1 g. A real push cannot keep that up: sideways it lengthens the force, and leaves its vertical part alone.
 */
final class GyroCheck implements Stateful {
    private final Vec3 bodyForce = new Vec3();

    /** Mean squares, in g². */
    private double leanSquared;

    private double turnSquared;
    private double sizeSquared;
    private double verticalSquared;

    private double suspicionSeconds;

    /** The attitude has been levelled again. The suspicion stays. */
    void restart() {
        leanSquared = sizeSquared = verticalSquared = 0;
    }

    /** What a stuck sensor did says nothing of its unit. */
    void forget() {
        restart();
        suspicionSeconds = 0;
    }

    void watch(Strapdown step) {
        Vec3 force = step.worldForce;
        double g = ImuSample.GRAVITY;
        double share = step.stepSeconds / (FittedHealth.LEAN_SECONDS + step.stepSeconds);
        double size = force.norm() / g - 1;
        double vertical = force.z / g + 1;
        bodyForce.follow(step.stepForce, bodyForce.normSquared() == 0 ? 1 : share);
        turnSquared += share * (step.stepForce.distanceSquared(bodyForce) / (g * g) - turnSquared);
        leanSquared += share * ((force.x * force.x + force.y * force.y) / (g * g) - leanSquared);
        sizeSquared += share * (size * size - sizeSquared);
        verticalSquared += share * (vertical * vertical - verticalSquared);
        if (4 * Math.max(turnSquared, leanSquared) > FittedHealth.LEAST_LEAN * FittedHealth.LEAST_LEAN) {
            // A copter's thrust leans at 1 g too, but only drag turns it in the body's axes.
            boolean mismatch = leanSquared > FittedHealth.LEAST_LEAN * FittedHealth.LEAST_LEAN
                    && 4 * turnSquared > leanSquared
                    && sizeSquared
                            < FittedHealth.LEAN_SIZE_SHARE * Math.min(verticalSquared, FittedHealth.LEAN_SIZE_SHARE);
            suspicionSeconds += mismatch ? Policy.MISMATCH_CLEARING * step.stepSeconds : 0;
        }
        suspicionSeconds = Math.max(0, Math.min(Policy.LONGEST_SUSPICION_SECONDS, suspicionSeconds - step.stepSeconds));
    }

    /** At rest the gyro does no harm, so the caller leaves this out then. */
    void describe(Estimate estimate) {
        if (suspicionSeconds > 0) {
            estimate.flag(Reason.GYRO_MISMATCH, true);
            estimate.tiltSigma =
                    Math.max(estimate.tiltSigma, Math.min(FittedHealth.LEAST_LEAN, Math.sqrt(leanSquared)));
        }
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("body force", bodyForce);
        leanSquared = state.value("lean squared", leanSquared);
        turnSquared = state.value("turn squared", turnSquared);
        sizeSquared = state.value("size squared", sizeSquared);
        verticalSquared = state.value("vertical squared", verticalSquared);
        suspicionSeconds = state.value("suspicion seconds", suspicionSeconds);
    }
}

package dev.plumbline.estimation.integrity;

import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.core.Estimate;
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
    private static final double MEAN_SECONDS = 1.5;

    /** The force must lean by this much, while it turns in the body's axes by over half as much. */
    private static final double LEAST_LEAN = Math.toRadians(10);

    /** The mean square error of its size is under this share of its vertical part's. Real pushes give 1 or more. */
    private static final double SIZE_SHARE = 0.2;

    /** A wrong unit does not go away, so each second of mismatch takes this many of turning to clear, up to a limit. */
    private static final double CLEARING = 8;

    private static final double LONGEST_SUSPICION_SECONDS = 60;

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
        double share = step.stepSeconds / (MEAN_SECONDS + step.stepSeconds);
        double size = force.norm() / g - 1;
        double vertical = force.z / g + 1;
        bodyForce.follow(step.stepForce, bodyForce.normSquared() == 0 ? 1 : share);
        turnSquared += share * (step.stepForce.distanceSquared(bodyForce) / (g * g) - turnSquared);
        leanSquared += share * ((force.x * force.x + force.y * force.y) / (g * g) - leanSquared);
        sizeSquared += share * (size * size - sizeSquared);
        verticalSquared += share * (vertical * vertical - verticalSquared);
        if (4 * Math.max(turnSquared, leanSquared) > LEAST_LEAN * LEAST_LEAN) {
            // A copter's thrust leans at 1 g too, but only drag turns it in the body's axes.
            boolean mismatch = leanSquared > LEAST_LEAN * LEAST_LEAN
                    && 4 * turnSquared > leanSquared
                    && sizeSquared < SIZE_SHARE * Math.min(verticalSquared, SIZE_SHARE);
            double change = (mismatch ? CLEARING : -1) * step.stepSeconds;
            suspicionSeconds = Math.max(0, Math.min(LONGEST_SUSPICION_SECONDS, suspicionSeconds + change));
        }
    }

    /** At rest the gyro does no harm, so the caller leaves this out then. */
    void describe(Estimate estimate) {
        if (suspicionSeconds > 0) {
            estimate.flag(Reason.GYRO_MISMATCH, true);
            estimate.tiltSigma = Math.max(estimate.tiltSigma, Math.min(LEAST_LEAN, Math.sqrt(leanSquared)));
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

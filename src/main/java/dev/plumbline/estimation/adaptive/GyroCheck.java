package dev.plumbline.estimation.adaptive;

import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.core.Estimate;
import dev.plumbline.geometry.mutable.Vec3;

/**
 * Notices a gyro with the wrong unit, range or axes, which to and fro motion hides from {@link FitMonitor}.
 *
 * <p>Such a gyro does not follow gravity as it turns in the body's axes, so in the world's the force leans while it
 * stays 1 g. A real push cannot keep that up: sideways it lengthens the force, and leaves its vertical part alone.
 */
final class GyroCheck {
    private static final double MEAN_SECONDS = 1.5;
    /** The force must lean by this much, and by three sigmas, while it turns in the body's axes by the second figure. */
    private static final double LEAST_LEAN = Math.toRadians(8);

    private static final double LEAST_TURN = Math.toRadians(5);
    /** The mean square error of its size is under this share of its vertical part's. Real pushes give 1 or more. */
    private static final double SIZE_SHARE = 0.2;
    /** A copter's thrust leans at 1 g too, but only drag turns it in the body's axes, by less than this share. */
    private static final double TURN_SHARE = 0.5;
    /** A wrong unit does not go away, so each second of mismatch takes this many of turning to clear, up to a limit. */
    private static final double CLEARING = 8;

    private static final double LONGEST_SUSPICION_SECONDS = 60;

    private final Inertial inertial;
    private final Vec3 bodyForce = new Vec3();
    private double leanSquared;
    private double turnSquared;
    private double sizeSquared;
    private double verticalSquared;
    private double suspicionSeconds;

    GyroCheck(Inertial inertial) {
        this.inertial = inertial;
    }

    /** The solution has been levelled again. The suspicion stays. */
    void restart() {
        leanSquared = sizeSquared = verticalSquared = 0;
    }

    /** What a stuck sensor did says nothing of its unit. */
    void acquit() {
        restart();
        suspicionSeconds = 0;
    }

    /** Takes the size that this accelerometer gives gravity. */
    void watch(double gravity) {
        Epoch epoch = inertial.epoch;
        Vec3 force = epoch.worldForce;
        double share = epoch.share(MEAN_SECONDS);
        double size = force.norm() - gravity;
        double vertical = force.z + gravity;
        double perGravity = 1 / (Inertial.G * Inertial.G);
        bodyForce.follow(epoch.rawForce, bodyForce.normSquared() == 0 ? 1 : share);
        turnSquared += share * (epoch.rawForce.distanceSquared(bodyForce) * perGravity - turnSquared);
        leanSquared += share * ((force.x * force.x + force.y * force.y) * perGravity - leanSquared);
        sizeSquared += share * (size * size - sizeSquared);
        verticalSquared += share * (vertical * vertical - verticalSquared);
        boolean turning = turnSquared > LEAST_TURN * LEAST_TURN;
        if (turning || leanSquared > LEAST_TURN * LEAST_TURN) {
            boolean mismatch = turning
                    && sizeSquared < SIZE_SHARE * verticalSquared
                    && turnSquared > TURN_SHARE * TURN_SHARE * leanSquared
                    && leanSquared > LEAST_LEAN * LEAST_LEAN + 9 * inertial.tiltVariance();
            double change = (mismatch ? CLEARING : -1) * epoch.seconds;
            suspicionSeconds = Math.max(0, Math.min(LONGEST_SUSPICION_SECONDS, suspicionSeconds + change));
        }
    }

    /** At rest the gyro does no harm, so the caller leaves this out then. */
    void describe(Estimate verdict) {
        if (suspicionSeconds > 0) {
            verdict.flag(Reason.GYRO_MISMATCH, true);
            verdict.tiltSigma = Math.max(verdict.tiltSigma, Math.min(LEAST_LEAN, Math.sqrt(leanSquared)));
        }
    }
}

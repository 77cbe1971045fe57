package dev.plumbline.estimation.integrity;

import dev.plumbline.estimation.strapdown.Reading;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * Notices a gyro that is frozen while the accelerometer lives.
 *
 * <p>A gyro that is coarsely rounded, or zeroed by its module, repeats itself whenever it is still. So a repeating
 * gyro is stuck only once the force has turned without it.
 */
final class FrozenGyro implements Stateful {
    /** Takes noise and an engine's shake out of the force. */
    private static final double SMOOTHING_SECONDS = 0.2;
    /** A gyro that shows steps finer than this, in rad/s, shows its noise too, and does not repeat for so long. */
    private static final double FINE_STEP = 0.002;

    private static final double REPEAT_SECONDS = 0.2;
    /** A module zeroes only rates below this, in rad/s: a fall to zero from higher up is a fault. */
    private static final double DEAD_BAND = 0.05;
    /** How far the force may turn under a fine gyro that repeats, one that fell to zero, and one that may be still. */
    private static final double FINE_TURN = Math.toRadians(2);

    private static final double ABRUPT_TURN = Math.toRadians(3);
    private static final double COARSE_TURN = Math.toRadians(12);
    /** A gyro that may be still is cleared this long after the force last turned: one jolt must not condemn it. */
    private static final double HOLD_SECONDS = 3;

    private final Vec3 force = new Vec3();
    private final Vec3 anchor = new Vec3();
    private boolean fine;
    private double sinceTurned;
    private double repeatedSeconds;
    private double lastStepSquared;

    /** The rate has changed, by the root of that. */
    void changed(double stepSquared) {
        lastStepSquared = stepSquared;
        fine = fine || stepSquared < FINE_STEP * FINE_STEP;
        repeatedSeconds = 0;
    }

    /** Returns for how long it has not changed, if it is stuck; else 0. For {@code quiet}, see {@link FrozenOrQuiet}. */
    double watch(Reading reading, boolean quiet) {
        double seconds = reading.seconds;
        if (reading.rateChangeSquared > 0 && seconds > 0) {
            changed(reading.rateChangeSquared);
            return 0;
        }
        boolean first = repeatedSeconds == 0 || seconds == 0;
        repeatedSeconds = seconds == 0 ? 0 : repeatedSeconds + seconds;
        // The mean starts with the repetition, so that it does not lag behind the motion before.
        force.follow(reading.force, first ? 1 : seconds / Math.min(repeatedSeconds, SMOOTHING_SECONDS + seconds));
        boolean mayBeStill = !fine || quiet || reading.rate.normSquared() == 0;
        if (first || repeatedSeconds < REPEAT_SECONDS) {
            anchor.set(force);
            sinceTurned = Double.POSITIVE_INFINITY;
        } else if (hasForceTurned(mayBeStill)) {
            anchor.set(force);
            sinceTurned = 0;
        } else {
            sinceTurned += seconds;
        }
        boolean stuck = mayBeStill ? sinceTurned < HOLD_SECONDS : Double.isFinite(sinceTurned);
        return stuck ? repeatedSeconds : 0;
    }

    private boolean hasForceTurned(boolean mayBeStill) {
        double size = anchor.norm();
        double moved = Math.sqrt(force.distanceSquared(anchor));
        if (!mayBeStill) {
            return moved > FINE_TURN * size;
        }
        if (fine && lastStepSquared > DEAD_BAND * DEAD_BAND) {
            return moved > ABRUPT_TURN * size;
        }
        // A push in a straight line leans the force too, but makes it longer.
        double pushed = moved * moved / (2 * size);
        return moved > COARSE_TURN * size && Math.abs(force.norm() - size) < pushed / 3;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("force", force);
        state.part("anchor", anchor);
        fine = state.value("fine", fine);
        sinceTurned = state.value("since turned", sinceTurned);
        repeatedSeconds = state.value("repeated seconds", repeatedSeconds);
        lastStepSquared = state.value("last step squared", lastStepSquared);
    }
}

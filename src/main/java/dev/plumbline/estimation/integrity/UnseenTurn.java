package dev.plumbline.estimation.integrity;

import dev.plumbline.estimation.constants.FittedHealth;
import dev.plumbline.estimation.constants.Policy;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * Notices gravity turning under a gyro that says "still". A gyro that is coarsely rounded, or zeroed by its module, says
 * so whenever it is still, and has no noise whose absence could give a fault away.
 */
final class UnseenTurn implements Stateful {
    private final Vec3 force = new Vec3();
    private final Vec3 anchor = new Vec3();
    private double stillSeconds;
    private double sinceTurned;

    /** Returns whether the force has lately turned. */
    boolean watch(Vec3 reading, double seconds, boolean gyroIsStill) {
        if (!gyroIsStill || seconds == 0) {
            stillSeconds = 0;
            return false;
        }
        stillSeconds += seconds;
        // The mean starts with the stillness, so that it does not lag behind the motion before.
        force.follow(reading, seconds / Math.min(stillSeconds, FittedHealth.FORCE_SMOOTHING_SECONDS + seconds));
        if (stillSeconds < FittedHealth.FORCE_SMOOTHING_SECONDS + seconds) {
            anchor.set(force);
            sinceTurned = Policy.UNSEEN_TURN_HOLD_SECONDS;
        } else if (hasTurned()) {
            anchor.set(force);
            sinceTurned = 0;
        } else {
            sinceTurned += seconds;
        }
        return sinceTurned < Policy.UNSEEN_TURN_HOLD_SECONDS;
    }

    /** A push in a straight line leans the force too, but makes it longer. */
    private boolean hasTurned() {
        double size = anchor.norm();
        double moved = Math.sqrt(force.distanceSquared(anchor));
        return moved > FittedHealth.MOST_UNSEEN_TURN * size
                && Math.abs(force.norm() - size) < moved * moved / (6 * size);
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("force", force);
        state.part("anchor", anchor);
        stillSeconds = state.value("still seconds", stillSeconds);
        sinceTurned = state.value("since turned", sinceTurned);
    }
}

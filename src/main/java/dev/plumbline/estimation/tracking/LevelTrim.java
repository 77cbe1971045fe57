package dev.plumbline.estimation.tracking;

import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * Keeps the pose that the user called level reading level.
 *
 * <p>The mounting comes from the force that was read in that pose, so it includes the accelerometer's offset. When the
 * filter learns the offset and takes it off the readings, it must come off that force too, or it would count twice.
 */
final class LevelTrim implements Stateful {
    /** Takes the trimmed axes to the filter's. */
    final Quat turn = new Quat();

    /** In the filter's axes: the force that was level, or zero if there is none; and the same as last corrected. */
    private final Vec3 level = new Vec3();

    private final Vec3 corrected = new Vec3();
    private final Vec3 vector = new Vec3();

    void hold(Vec3 force) {
        level.set(force);
        corrected.clear();
    }

    /** Call after the filter has written the attitude and the sensors. */
    void apply(AttitudeFilter filter, Estimate estimate) {
        if (level.normSquared() == 0) {
            return;
        }
        filter.correctForce(vector.set(level));
        if (vector.distanceSquared(corrected) > 0) {
            corrected.set(vector);
            // The shortest turn from the one to the other.
            vector.setCross(level, corrected);
            turn.set(level.norm() * corrected.norm() + level.dot(corrected), vector.x, vector.y, vector.z)
                    .normalize();
        }
        estimate.nedFromBody.multiply(turn);
        estimate.rate.rotateBack(turn);
        estimate.force.rotateBack(turn);
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("turn", turn);
        state.part("level", level);
        state.part("corrected", corrected);
    }
}

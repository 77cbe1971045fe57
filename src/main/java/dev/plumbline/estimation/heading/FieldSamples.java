package dev.plumbline.estimation.heading;

import dev.plumbline.estimation.strapdown.Strapdown;
import dev.plumbline.geometry.mutable.Mat3;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** Gathers the magnetometer's readings of one step into their mean, in the inertial solution's axes. */
final class FieldSamples implements Stateful {
    /** Any compass shows a turn of 5° at once. This is the cosine of half that. */
    private static final double FROZEN_COSINE = 0.99905;

    /** The hard iron and the magnetometer's delay that are taken off each reading. */
    final Vec3 iron = new Vec3();

    double delay;

    /** Valid from {@link #finishStep} to {@link #clear}; until then it is a sum. */
    final Vec3 mean = new Vec3();

    /** Body to world at the end of the last step, and in its middle. */
    final Mat3 rotation = new Mat3();

    final Mat3 middle = new Mat3();

    private final Strapdown strapdown;
    private final Vec3 field = new Vec3();
    private final Vec3 vector = new Vec3();
    private final Quat pose = new Quat();

    /** The last reading that differed from the one before, and the attitude then. */
    private final Vec3 lastReading = new Vec3();

    private final Quat readingPose = new Quat();
    private int count;

    FieldSamples(Strapdown strapdown) {
        this.strapdown = strapdown;
    }

    void add(Vec3 reading) {
        // A reading that stays the same while the board turns has frozen, and counts as none.
        pose.setProduct(strapdown.attitude, strapdown.turn);
        if (reading.distanceSquared(lastReading) > 0) {
            lastReading.set(reading);
            readingPose.set(pose);
        } else if (Math.abs(pose.dot(readingPose)) < FROZEN_COSINE) {
            return;
        }
        field.set(reading).subtract(iron);
        mean.add(vector.setCross(field, strapdown.rate).scale(delay).add(field).rotate(strapdown.turn));
        count++;
    }

    /** Returns whether the step had a reading. */
    boolean finishStep() {
        mean.transform(rotation).scale(1.0 / Math.max(1, count));
        middle.set(rotation).follow(rotation.set(strapdown.attitude), 0.5);
        return count > 0;
    }

    /** Begins a step, from the attitude as it now is. */
    void clear() {
        rotation.set(strapdown.attitude);
        mean.clear();
        count = 0;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("iron", iron);
        state.part("sum", mean);
        state.part("rotation", rotation);
        state.part("last reading", lastReading);
        state.part("reading pose", readingPose);
        delay = state.value("delay", delay);
        count = state.value("count", count);
    }
}

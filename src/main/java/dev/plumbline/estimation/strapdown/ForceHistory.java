package dev.plumbline.estimation.strapdown;

import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;
import java.util.Arrays;

/**
 * The last three seconds of specific force, by which a late measurement is held against the velocity at its own time.
 *
 * <p>It is kept in axes that the gyro alone carries along, so that it serves every filter whatever its attitude.
 */
public final class ForceHistory implements Stateful {
    private static final int STEPS = 32;

    /** For each step: its seconds, then its change of velocity. */
    private final double[] ring = new double[4 * STEPS];

    private final Quat fixedFromBody = new Quat();
    private final Vec3 impulse = new Vec3();
    private int newest;

    /** Adds a step: its change of velocity in the body's axes at its start, and its turn. */
    void add(double seconds, Vec3 gained, Quat turn) {
        newest = (newest + 1) % STEPS;
        impulse.set(gained).rotate(fixedFromBody);
        ring[4 * newest] = seconds;
        ring[4 * newest + 1] = impulse.x;
        ring[4 * newest + 2] = impulse.y;
        ring[4 * newest + 3] = impulse.z;
        fixedFromBody.multiply(turn).normalize();
    }

    void clear() {
        Arrays.fill(ring, 0);
    }

    /** Writes the force's integral over the last {@code seconds}, and the force at their start, in today's body axes. */
    public void since(double seconds, Vec3 integral, Vec3 forceThen) {
        integral.clear();
        double left = seconds;
        for (int age = 0; age < STEPS; age++) {
            int at = 4 * Math.floorMod(newest - age, STEPS);
            if (ring[at] == 0 || (age > 0 && left <= 0)) {
                break;
            }
            forceThen.set(ring[at + 1], ring[at + 2], ring[at + 3]).scale(1 / ring[at]);
            integral.addScaled(forceThen, Math.min(left, ring[at]));
            left -= ring[at];
        }
        // Before the oldest step, the force is taken to have been the same.
        integral.addScaled(forceThen, Math.max(0, left)).rotateBack(fixedFromBody);
        forceThen.rotateBack(fixedFromBody);
    }

    @Override
    public void transfer(StateTransfer state) {
        state.values("ring", ring);
        newest = state.count("newest", newest, STEPS - 1);
        state.part("fixed from body", fixedFromBody);
    }
}

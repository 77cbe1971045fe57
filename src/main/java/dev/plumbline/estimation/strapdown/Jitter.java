package dev.plumbline.estimation.strapdown;

import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * Estimates what a slowly sampled sensor missed between its samples.
 *
 * <p>A step of many samples has averaged out what happened within it. One of a sample or two has not, and what it
 * missed shows as white noise on the steps' means, which their second difference measures.
 */
final class Jitter implements Stateful {
    private final Vec3 last = new Vec3();
    private final Vec3 lastChange = new Vec3();
    private final Vec3 change = new Vec3();
    private int steps;

    /** The square of the last step's second difference. */
    double bendSquared;

    void restart() {
        steps = 0;
    }

    /** Takes a step's integral, and returns the variance of its error on each axis. */
    double variance(Vec3 integral, double seconds, int samples) {
        change.set(integral).scale(1 / seconds).subtract(last);
        bendSquared = steps < 2 ? 0 : change.distanceSquared(lastChange);
        // White noise comes out of a second difference six times as strong, here summed over three axes.
        double noise = bendSquared / 18;
        last.add(lastChange.set(change));
        steps = Math.min(2, steps + 1);
        return noise * seconds * seconds / ((double) samples * samples * samples);
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("last", last);
        state.part("last change", lastChange);
        steps = state.value("steps", steps);
    }
}

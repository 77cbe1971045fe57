package dev.plumbline.estimation.adaptive;

import dev.plumbline.geometry.mutable.Vec3;

/**
 * Notices motion that is too slow to break {@link Steadiness}, whose means move along with it.
 *
 * <p>A slow tilt carries the force away from where it was when the rest began. A slow turn about the vertical shows
 * only as a step in the rate, but a bias does not step.
 */
final class Creep {
    /** Well above the noise of a second's mean force, and less than anybody would see on a horizon. */
    private static final double MOST_TILT = Math.toRadians(0.5);

    /** A tilt that takes longer than this to get that far is as slow as a gyro's own drift. */
    private static final double TILT_SECONDS = 10;

    /** Three times the lag of the learned bias behind a gyro that is warming up fast. */
    private static final double MOST_STEP = Math.toRadians(0.2);

    /** The bias to go back to is between one and two of these old: from before any creep that can be noticed. */
    private static final double SAVE_SECONDS = 5;

    private final Vec3 anchor = new Vec3();
    private final Vec3 newerBias = new Vec3();
    private final Vec3 olderBias = new Vec3();
    private final Vec3 vector = new Vec3();
    private boolean anchored;
    private boolean settled;
    private boolean turning;
    private double sinceTilt = TILT_SECONDS;
    private double sinceSaved;

    /** The readings are no longer steady. */
    void restart() {
        anchored = settled = turning = false;
        sinceTilt = TILT_SECONDS;
    }

    /** Call in each epoch of steady readings. */
    void watch(Steadiness steadiness, Vec3 bias, double seconds) {
        if (!anchored) {
            anchored = true;
            anchor.set(steadiness.force);
            olderBias.set(newerBias.set(bias));
            sinceSaved = 0;
        }
        sinceTilt += seconds;
        if (vector.setCross(anchor, steadiness.force).norm() > MOST_TILT * anchor.normSquared()) {
            anchor.set(steadiness.force);
            sinceTilt = 0;
        }
        double step = vector.set(steadiness.rate).subtract(bias).dot(anchor) / Inertial.G;
        double allowed = MOST_STEP * MOST_STEP + steadiness.rateScatter();
        // Only a rate that once agreed with the bias can step away from it. Half the step is enough to stay away.
        settled |= step * step < allowed / 4 && steadiness.seconds() > SAVE_SECONDS;
        turning = settled && step * step > (turning ? allowed / 4 : allowed);
        sinceSaved += seconds;
        if (sinceSaved > SAVE_SECONDS) {
            sinceSaved = 0;
            olderBias.set(newerBias);
            newerBias.set(bias);
        }
    }

    boolean isMoving() {
        return turning || isTilting();
    }

    boolean isTilting() {
        return sinceTilt < TILT_SECONDS;
    }

    /** The gyro's bias as it was before the creep began. */
    Vec3 earlierBias() {
        return olderBias;
    }
}

package dev.plumbline.estimation.adaptive;

import dev.plumbline.geometry.mutable.Vec3;

/**
 * Notices motion that is too slow to break {@link Steadiness}, whose means move along with it.
 *
 * <p>A slow tilt carries the force away from where it was when the gyro became steady. A slow turn about the vertical
 * shows only as a step in the rate, but a bias does not step.
 */
final class Creep {
    /** The force is a mean over this long, which leaves a tenth of one epoch's variance. */
    private static final double MEAN_SECONDS = 1;

    /** Less than anybody would see on a horizon. Noise adds about four of its standard deviations. */
    private static final double MOST_TILT = Math.toRadians(0.5);

    private static final double NOISE_SHARE = 2.5;

    /** A tilt that takes longer than this to get that far is as slow as a gyro's own drift. */
    private static final double TILT_SECONDS = 10;

    /** A push sets in after a wait: its second half degree takes less than this share of the time to the first. */
    private static final double EVEN_SHARE = 0.7;

    /** Three times the lag of the learned bias behind a gyro that is warming up fast. */
    private static final double MOST_STEP = Math.toRadians(0.2);

    /** The bias to go back to is between one and two of these old: from before any creep that can be noticed. */
    private static final double SAVE_SECONDS = 5;

    private final Vec3 force = new Vec3();
    private final Vec3 lastForce = new Vec3();
    private final Vec3 anchor = new Vec3();
    private final Vec3 newerBias = new Vec3();
    private final Vec3 olderBias = new Vec3();
    private final Vec3 vector = new Vec3();
    private double watched;
    private double forceScatter;
    private boolean settled;
    private boolean turning;
    private double sinceTilt = TILT_SECONDS;
    private double sinceSaved;
    private int tilts;
    private double firstTiltSeconds;
    private boolean evenTilt;

    void restart() {
        watched = 0;
        tilts = 0;
        settled = turning = evenTilt = false;
        sinceTilt = TILT_SECONDS;
    }

    void watch(Epoch epoch, Steadiness steadiness, Vec3 bias) {
        if (steadiness.rateSeconds() == 0) {
            restart();
            return;
        }
        double share = epoch.share(Math.min(watched, MEAN_SECONDS));
        force.follow(epoch.rawForce, share);
        // The difference of two readings has twice the variance of each of three axes, and no creep to speak of.
        forceScatter += share * ((watched == 0 ? 0 : epoch.rawForce.distanceSquared(lastForce) / 6) - forceScatter);
        lastForce.set(epoch.rawForce);
        watched += epoch.seconds;
        if (watched < MEAN_SECONDS) {
            anchor.set(force);
            keep(bias);
            return;
        }
        watchTilt(epoch.seconds);
        watchTurn(steadiness, bias);
        sinceSaved += epoch.seconds;
        if (sinceSaved > SAVE_SECONDS) {
            sinceSaved = 0;
            olderBias.set(newerBias);
            newerBias.set(bias);
        }
    }

    private void watchTilt(double seconds) {
        sinceTilt += seconds;
        evenTilt = false;
        double allowed = MOST_TILT * MOST_TILT * anchor.normSquared() + NOISE_SHARE * forceScatter;
        if (vector.setCross(anchor, force).normSquared() > allowed * anchor.normSquared()) {
            anchor.set(force);
            tilts = Math.min(tilts + 1, 3);
            // The anchor stands for the middle of the first mean, and the mean has fallen behind since.
            firstTiltSeconds = tilts == 1 ? watched - 1.5 * MEAN_SECONDS : firstTiltSeconds;
            evenTilt = tilts == 2 && sinceTilt > EVEN_SHARE * firstTiltSeconds;
            sinceTilt = 0;
        }
    }

    private void watchTurn(Steadiness steadiness, Vec3 bias) {
        double step = vector.set(steadiness.rate).subtract(bias).dot(anchor) / Inertial.G;
        double allowed = MOST_STEP * MOST_STEP + steadiness.rateScatter();
        // Only a rate that once agreed with the bias can step away from it. Half the step is enough to stay away.
        settled |= step * step < allowed / 4 && steadiness.seconds() > SAVE_SECONDS;
        turning = settled && step * step > (turning ? allowed / 4 : allowed);
    }

    /** There is no going back to before this bias. */
    void keep(Vec3 bias) {
        olderBias.set(newerBias.set(bias));
        sinceSaved = 0;
    }

    boolean isMoving() {
        return turning || isTilting();
    }

    boolean isTilting() {
        return sinceTilt < TILT_SECONDS;
    }

    /** True for one epoch, on finding that it has been tilting ever since the gyro became steady. */
    boolean hasTiltedAllAlong() {
        return evenTilt;
    }

    /** The gyro's bias as it was before the creep began. */
    Vec3 earlierBias() {
        return olderBias;
    }
}

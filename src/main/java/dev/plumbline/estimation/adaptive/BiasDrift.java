package dev.plumbline.estimation.adaptive;

import dev.plumbline.geometry.mutable.Vec3;

/**
 * Lets the gyro's bias move faster while it is seen to move, as when a chip warms up with no temperature to show it.
 *
 * <p>While the bias is right, the corrections of tilt are noise of a size that the filter knows. When they keep one
 * sign in the body's axes and nothing loads the accelerometer, they are making up for a bias.
 */
final class BiasDrift {
    /** Longer than a push by hand or a gust, which also bring corrections of one sign. */
    private static final double MEMORY_SECONDS = 20;

    /** The mean correction must be this many of its standard deviations for this long. */
    private static final double SIGNIFICANT = 3;

    private static final double LASTING_SECONDS = 5;

    /** Per √s: enough to follow a degree a second in a minute, too little for a manoeuvre to pass as bias. */
    private static final double MOST_WALK = 1e-3;

    /** The bias is let move by the mean correction in about this long. */
    private static final double FOLLOW_SECONDS = 10;

    private final Inertial inertial;
    private final Vec3 mean = new Vec3();
    private final Vec3 correction = new Vec3();
    private double meanVariance;
    private double varianceBefore;
    private double lastedSeconds;

    BiasDrift(Inertial inertial) {
        this.inertial = inertial;
    }

    void restart() {
        mean.clear();
        meanVariance = lastedSeconds = 0;
    }

    /** Call before the epoch's measurements. */
    void begin() {
        varianceBefore = inertial.tiltVariance();
    }

    /** Call after them, and before they are folded into the solution. */
    void watch(boolean unloaded) {
        Kalman kalman = inertial.kalman;
        double seconds = inertial.epoch.seconds;
        double share = inertial.epoch.share(MEMORY_SECONDS);
        correction.set(kalman.x[Inertial.TURN], kalman.x[Inertial.TURN + 1], 0).transformBack(inertial.rotation);
        mean.follow(correction.scale(1 / seconds), share);
        // A correction's variance is what it takes off the state's.
        double expected = Math.max(0, varianceBefore - inertial.tiltVariance()) / (seconds * seconds);
        meanVariance = (1 - share) * (1 - share) * meanVariance + share * share * expected;
        double squared = mean.normSquared();
        boolean oneSided = squared > SIGNIFICANT * SIGNIFICANT * meanVariance;
        lastedSeconds = oneSided && unloaded ? lastedSeconds + seconds : 0;
        if (lastedSeconds > LASTING_SECONDS) {
            double walkSquared = Math.min(MOST_WALK * MOST_WALK, squared / FOLLOW_SECONDS);
            kalman.loosen(Inertial.GYRO_BIAS, 3, walkSquared * seconds);
        }
    }
}

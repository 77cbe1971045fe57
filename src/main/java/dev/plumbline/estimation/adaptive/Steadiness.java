package dev.plumbline.estimation.adaptive;

import dev.plumbline.geometry.mutable.Vec3;

/** For how long both sensors have read the same. That is so at rest, but also in a steady turn or smooth cruise. */
final class Steadiness {
    /** Readings are smoothed for this long first, which takes out noise and an engine's shake. */
    private static final double SMOOTHING_SECONDS = 0.15;

    private static final double MEMORY_SECONDS = 2;
    private static final double RATE_TOLERANCE = Math.toRadians(0.7);
    private static final double FORCE_TOLERANCE = 0.15;

    /** Raw means over the steady time. */
    final Vec3 rate = new Vec3();

    final Vec3 force = new Vec3();

    private final Vec3 smoothRate = new Vec3();
    private final Vec3 smoothForce = new Vec3();
    private double seconds;
    private double rateSeconds;
    private double watched;
    private double rateScatter;

    void restart() {
        seconds = rateSeconds = watched = 0;
    }

    void watch(Epoch epoch) {
        double share = epoch.share(Math.min(watched, SMOOTHING_SECONDS));
        watched += epoch.seconds;
        smoothRate.follow(epoch.rawRate, share);
        smoothForce.follow(epoch.rawForce, share);
        boolean judged = watched > 2 * SMOOTHING_SECONDS;
        boolean turned = judged && smoothRate.distanceSquared(rate) > RATE_TOLERANCE * RATE_TOLERANCE;
        rateSeconds = turned ? 0 : rateSeconds + epoch.seconds;
        if (turned || (judged && smoothForce.distanceSquared(force) > FORCE_TOLERANCE * FORCE_TOLERANCE)) {
            seconds = 0;
            rate.set(smoothRate);
            force.set(smoothForce);
            return;
        }
        // After a break the smoothed reading stands in for the first few epochs.
        double behind = seconds + Math.min(watched - epoch.seconds - seconds, SMOOTHING_SECONDS);
        share = epoch.share(Math.min(behind, MEMORY_SECONDS));
        rate.follow(epoch.rawRate, share);
        force.follow(epoch.rawForce, share);
        rateScatter += share * (epoch.rawRate.distanceSquared(rate) / 3 - rateScatter);
        seconds += epoch.seconds;
    }

    double seconds() {
        return seconds;
    }

    /** For how long the gyro alone has been steady, which an engine's shake disturbs less. */
    double rateSeconds() {
        return rateSeconds;
    }

    /** Whether the force has moved by less than a third of what a turn at that rate, in rad/s, would have done. */
    boolean forceHeldAgainst(double turnRate) {
        // The mean stands for the middle of the steady time, and the smoothed reading for just now.
        double apart = Math.min(seconds, MEMORY_SECONDS) / 2 - SMOOTHING_SECONDS;
        return Math.sqrt(smoothForce.distanceSquared(force)) < turnRate * Inertial.G * apart / 3;
    }

    /** Whether it has been steady ever since the start. */
    boolean isUnbroken() {
        return seconds == watched;
    }

    /** The variance of one epoch's rate about the mean, on each axis. */
    double rateScatter() {
        return rateScatter;
    }
}

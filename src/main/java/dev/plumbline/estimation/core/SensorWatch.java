package dev.plumbline.estimation.core;

import dev.plumbline.estimation.Reason;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;

/** Judges the raw readings, whatever the filter: stuck, clipped, or not showing gravity. */
final class SensorWatch {
    /** Real sensors are noisy: all six axes do not repeat for this long, nor this often. */
    private static final double STUCK_SECONDS = 0.2;

    private static final int STUCK_REPEATS = 3;

    /** A module that zeroes its still gyro leaves only a smoothed accelerometer to change, which takes longer. */
    private static final double ZEROED_STUCK_SECONDS = 10;

    private static final int ZEROS_TO_BE_SURE = 10;

    /** A clipped reading stays a reason for this long, so that a display has time to show it. */
    private static final double CLIP_SECONDS = 1;

    /** Nothing that carries such a board averages outside 0.25 to 5 g for this long, a parabolic flight included. */
    private static final double GRAVITY_SECONDS = 20;

    private static final double LEAST_FORCE = 0.25 * ImuSample.GRAVITY;
    private static final double MOST_FORCE = 5 * ImuSample.GRAVITY;

    private final boolean noiseless;
    private final ClipDetector gyroClips = new ClipDetector(Math.toRadians(250));
    private final ClipDetector accelClips = new ClipDetector(2 * ImuSample.GRAVITY);
    private final GyroWatch gyroWatch = new GyroWatch();
    private final Vec3 lastRate = new Vec3();
    private final Vec3 lastForce = new Vec3();
    private boolean wasAlive;
    private boolean zeroesGyro;
    private int zerosWhileAlive;
    private int repeats;
    private double frozenSeconds;
    private double sinceGyroClip = CLIP_SECONDS;
    private double sinceAccelClip = CLIP_SECONDS;
    private double meanForce;
    private double watchedSeconds;

    SensorWatch(boolean noiseless) {
        this.noiseless = noiseless;
    }

    void watch(ImuSample s, Reading reading) {
        double seconds = reading.seconds;
        boolean same = reading.force.distanceSquared(lastForce) + reading.rate.distanceSquared(lastRate) == 0;
        repeats = same && !noiseless ? Math.min(STUCK_REPEATS, repeats + 1) : 0;
        frozenSeconds = repeats > 0 ? frozenSeconds + seconds : 0;
        wasAlive |= !same && seconds > 0;
        boolean zero = reading.rate.normSquared() == 0;
        zerosWhileAlive = zero ? Math.min(ZEROS_TO_BE_SURE, zerosWhileAlive + (same ? 0 : 1)) : 0;
        zeroesGyro |= zerosWhileAlive == ZEROS_TO_BE_SURE;
        gyroWatch.watch(reading);
        reading.frozen = isGyroStuck() || (wasAlive && repeats == STUCK_REPEATS && !(zero && zeroesGyro));
        lastRate.set(reading.rate);
        lastForce.set(reading.force);

        boolean gyro = gyroClips.isClipped(s.gx(), s.gy(), s.gz()) && !noiseless;
        boolean accel = accelClips.isClipped(s.ax(), s.ay(), s.az()) && !noiseless;
        sinceGyroClip = gyro || s.gyroClipped() ? 0 : sinceGyroClip + seconds;
        sinceAccelClip = accel || s.accelClipped() ? 0 : sinceAccelClip + seconds;

        watchedSeconds = Math.min(GRAVITY_SECONDS, watchedSeconds + seconds);
        double share = seconds >= watchedSeconds ? 1 : seconds / watchedSeconds;
        meanForce += share * (Math.min(reading.force.norm(), 2 * MOST_FORCE) - meanForce);
    }

    boolean isStuck() {
        boolean excused = zeroesGyro && lastRate.normSquared() == 0;
        return isGyroStuck()
                || (repeats == STUCK_REPEATS && frozenSeconds >= (excused ? ZEROED_STUCK_SECONDS : STUCK_SECONDS));
    }

    private boolean isGyroStuck() {
        return gyroWatch.isStuck() && !noiseless;
    }

    /** The size of a jump in this sample's rate that is beyond belief, or 0. */
    double wildJump() {
        return noiseless ? 0 : gyroWatch.wildJump();
    }

    void expectZeroedGyro() {
        zeroesGyro = true;
    }

    /** For how long the reading has not changed. */
    double frozenSeconds() {
        return isGyroStuck() ? gyroWatch.repeatedSeconds() : frozenSeconds;
    }

    boolean gyroClippedNow() {
        return sinceGyroClip == 0;
    }

    boolean accelClippedNow() {
        return sinceAccelClip == 0;
    }

    boolean showsGravity() {
        return meanForce > LEAST_FORCE && meanForce < MOST_FORCE;
    }

    void describe(Estimate estimate) {
        estimate.flag(Reason.STUCK, isStuck());
        estimate.flag(Reason.NO_GRAVITY, !showsGravity());
        estimate.flag(Reason.GYRO_CLIPPED, sinceGyroClip < CLIP_SECONDS);
        estimate.flag(Reason.ACCEL_CLIPPED, sinceAccelClip < CLIP_SECONDS);
    }
}

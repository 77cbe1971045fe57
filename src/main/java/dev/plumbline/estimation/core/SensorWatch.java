package dev.plumbline.estimation.core;

import dev.plumbline.estimation.Reason;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;

/** Judges the raw readings, whatever the filter: stuck, clipped, corrupt, or not showing gravity. */
final class SensorWatch {
    /** A clipped reading stays a reason for this long, so that a display has time to show it. */
    private static final double CLIP_SECONDS = 1;
    /** A jump between samples is corrupt beyond this, in rad/s, plus a multiple of the largest jump lately. */
    private static final double LEAST_JUMP = 3;

    private static final double JUMP_FACTOR = 4;
    private static final double JUMP_SECONDS = 1;
    /** Nothing that carries such a board averages outside 0.25 to 5 g for this long, a parabolic flight included. */
    private static final double GRAVITY_SECONDS = 20;

    private static final double LEAST_FORCE = 0.25 * ImuSample.GRAVITY;
    private static final double MOST_FORCE = 5 * ImuSample.GRAVITY;

    final StuckWatch stuck;
    /** Of this sample itself; the reasons outlast it. */
    boolean gyroClipped;

    boolean accelClipped;
    /** The size of a jump in this sample's rate that is beyond belief, or 0. */
    double wildJump;

    boolean showsGravity;

    private final boolean noiseless;
    private final ClipDetector gyroClips = new ClipDetector(Math.toRadians(250));
    private final ClipDetector accelClips = new ClipDetector(2 * ImuSample.GRAVITY);
    private double sinceGyroClip = CLIP_SECONDS;
    private double sinceAccelClip = CLIP_SECONDS;
    private double usualJump;
    private double meanForce;
    private double watchedSeconds;

    /** A sensor with no noise may repeat itself and jump, so only its own marks of clipping count. */
    SensorWatch(boolean noiseless, Vec3 gyroBias) {
        stuck = new StuckWatch(gyroBias);
        this.noiseless = noiseless;
    }

    void watch(ImuSample s, Reading reading) {
        double seconds = reading.seconds;
        gyroClipped = (!noiseless && gyroClips.isClipped(s.gx(), s.gy(), s.gz())) || s.gyroClipped();
        accelClipped = (!noiseless && accelClips.isClipped(s.ax(), s.ay(), s.az())) || s.accelClipped();
        sinceGyroClip = gyroClipped ? 0 : sinceGyroClip + seconds;
        sinceAccelClip = accelClipped ? 0 : sinceAccelClip + seconds;
        if (!noiseless) {
            stuck.watch(reading);
            double jump = seconds == 0 ? 0 : Math.sqrt(reading.rateChangeSquared);
            wildJump = jump > LEAST_JUMP + JUMP_FACTOR * usualJump ? jump : 0;
            usualJump *= JUMP_SECONDS / (JUMP_SECONDS + seconds);
            usualJump = jump > usualJump ? jump : usualJump;
        }
        watchGravity(reading.force.norm(), seconds);
    }

    private void watchGravity(double force, double seconds) {
        watchedSeconds += watchedSeconds < GRAVITY_SECONDS ? seconds : 0;
        double share = seconds >= watchedSeconds ? 1 : seconds / watchedSeconds;
        meanForce += share * ((force < 2 * MOST_FORCE ? force : 2 * MOST_FORCE) - meanForce);
        showsGravity = meanForce > LEAST_FORCE && meanForce < MOST_FORCE;
    }

    void describe(Estimate estimate) {
        estimate.flag(Reason.STUCK, stuck.stuckSeconds() > 0);
        estimate.flag(Reason.NO_GRAVITY, !showsGravity);
        estimate.flag(Reason.GYRO_CLIPPED, sinceGyroClip < CLIP_SECONDS);
        estimate.flag(Reason.ACCEL_CLIPPED, sinceAccelClip < CLIP_SECONDS);
    }
}

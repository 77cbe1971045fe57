package dev.plumbline.estimation.core;

import dev.plumbline.geometry.mutable.Vec3;

/**
 * Judges the gyro on its own: frozen while the accelerometer lives, or with one corrupt sample.
 *
 * <p>A gyro that is coarsely rounded, or zeroed by its module, repeats itself whenever it is still. So a repeating
 * gyro is stuck only once the force has turned without it.
 */
final class GyroWatch {
    /** Takes noise and an engine's shake out of the force. */
    private static final double SMOOTHING_SECONDS = 0.2;

    /** A gyro that shows steps finer than this, in rad/s, shows its noise too, and does not repeat for so long. */
    private static final double FINE_STEP = 0.002;

    private static final double REPEAT_SECONDS = 0.2;

    /** A module zeroes only rates below this, in rad/s: a fall to zero from higher up is a fault. */
    private static final double DEAD_BAND = 0.05;

    /** How far the force may turn under a fine gyro that repeats, one that fell to zero, and one that may be still. */
    private static final double FINE_TURN = Math.toRadians(2);

    private static final double ABRUPT_TURN = Math.toRadians(3);
    private static final double COARSE_TURN = Math.toRadians(12);

    /** A gyro that may be still is cleared this long after the force last turned: one jolt must not condemn it. */
    private static final double HOLD_SECONDS = 3;

    /** A jump between samples is corrupt beyond this, in rad/s, plus a multiple of the largest jump lately. */
    private static final double LEAST_JUMP = 3;

    private static final double JUMP_FACTOR = 4;
    private static final double JUMP_SECONDS = 1;

    private final Vec3 lastRate = new Vec3();
    private final Vec3 force = new Vec3();
    private final Vec3 anchor = new Vec3();
    private boolean fine;
    private double sinceTurned = Double.POSITIVE_INFINITY;
    private double repeatedSeconds;
    private double lastStep;
    private double usualJump;
    private double wildJump;

    void watch(Reading reading) {
        double seconds = reading.seconds;
        double jump = seconds == 0 ? 0 : Math.sqrt(reading.rate.distanceSquared(lastRate));
        lastRate.set(reading.rate);
        wildJump = jump > LEAST_JUMP + JUMP_FACTOR * usualJump ? jump : 0;
        usualJump = Math.max(jump, usualJump * JUMP_SECONDS / (JUMP_SECONDS + seconds));
        lastStep = jump > 0 ? jump : lastStep;
        fine |= jump > 0 && jump < FINE_STEP;

        repeatedSeconds = jump == 0 && seconds > 0 ? repeatedSeconds + seconds : 0;
        // The mean starts with the repetition, so that it does not lag behind the motion before.
        force.follow(
                reading.force,
                repeatedSeconds == 0 ? 1 : seconds / Math.min(repeatedSeconds, SMOOTHING_SECONDS + seconds));
        if (repeatedSeconds < REPEAT_SECONDS) {
            anchor.set(force);
            sinceTurned = Double.POSITIVE_INFINITY;
        } else if (hasForceTurned()) {
            anchor.set(force);
            sinceTurned = 0;
        } else {
            sinceTurned += seconds;
        }
    }

    /** Whether a sound gyro of this kind could read the same for long. */
    private boolean mayRepeat() {
        return !fine || lastRate.normSquared() == 0;
    }

    private boolean hasForceTurned() {
        double size = anchor.norm();
        double moved = Math.sqrt(force.distanceSquared(anchor));
        if (!mayRepeat()) {
            return moved > FINE_TURN * size;
        }
        if (fine && lastStep > DEAD_BAND) {
            return moved > ABRUPT_TURN * size;
        }
        // A push in a straight line leans the force too, but makes it longer.
        double pushed = moved * moved / (2 * size);
        return moved > COARSE_TURN * size && Math.abs(force.norm() - size) < pushed / 3;
    }

    boolean isStuck() {
        return mayRepeat() ? sinceTurned < HOLD_SECONDS : Double.isFinite(sinceTurned);
    }

    double repeatedSeconds() {
        return repeatedSeconds;
    }

    /** By how much this sample's rate jumped, in rad/s, if that is beyond belief; else 0. */
    double wildJump() {
        return wildJump;
    }
}

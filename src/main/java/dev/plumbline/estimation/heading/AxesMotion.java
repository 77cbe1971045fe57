package dev.plumbline.estimation.heading;

import dev.plumbline.estimation.constants.FittedHeading;
import dev.plumbline.estimation.strapdown.Strapdown;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** What the bank last said of the inertial solution's axes, in which the heading filters keep north. */
public final class AxesMotion implements Stateful {
    /** Of tilt, and of the gyro's bias about the vertical. */
    double tiltVariance;

    double biasVariance;
    boolean atRest;

    /** How the last correction turned all that is fixed in the world: about the vertical, and by small angles about x and y. */
    final Quat yaw = new Quat();

    double aboutX;
    double aboutY;

    /** How it changed the gyro's bias about the vertical, rad/s. */
    double biasStep;

    private final Strapdown strapdown;
    private final Vec3 lastBias = new Vec3();
    private final Quat lastPose = new Quat();

    public AxesMotion(Strapdown strapdown) {
        this.strapdown = strapdown;
    }

    /** The bank has corrected the attitude by that turn, and the gyro's bias. */
    public void follow(Quat change, double tilt, double bias, boolean resting) {
        // At rest the bank holds the attitude, so what it took back was never a turn. It would teach a false iron.
        boolean held = atRest && resting;
        tiltVariance = tilt;
        biasVariance = bias;
        atRest = resting;
        Quat moved = held ? lastPose.invert().premultiply(strapdown.attitude) : change;
        yaw.set(moved.w + Double.MIN_NORMAL, 0, 0, moved.z).normalize();
        aboutX = held ? 2 * moved.w * moved.x : 0;
        aboutY = held ? 2 * moved.w * moved.y : 0;
        biasStep = held ? 0 : -lastBias.subtract(strapdown.correction.gyroBias).rotate(strapdown.attitude).z;
        lastBias.set(strapdown.correction.gyroBias);
        lastPose.set(strapdown.attitude);
    }

    /** What the last step added to the variance of the solution's yaw, rad². */
    double yawNoise() {
        double ofRate =
                FittedHeading.HEADING_RATE_NOISE * FittedHeading.HEADING_RATE_NOISE * strapdown.stepRate.normSquared();
        return (FittedHeading.HEADING_NOISE * FittedHeading.HEADING_NOISE + ofRate) * strapdown.stepSeconds;
    }

    /** And to that of its drift. As the board tilts, another part of the gyro's bias comes to lie along the vertical. */
    double driftNoise(Vec3 worldRate, double walk) {
        double tilting = Math.sqrt(worldRate.x * worldRate.x + worldRate.y * worldRate.y);
        return (walk * walk + biasVariance * tilting / FittedHeading.DRIFT_RADIANS) * strapdown.stepSeconds;
    }

    /** Of the drift, before anything has measured it. */
    double firstDriftVariance() {
        return FittedHeading.DRIFT_SIGMA * FittedHeading.DRIFT_SIGMA + biasVariance;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("last bias", lastBias);
        state.part("last pose", lastPose);
        tiltVariance = state.value("tilt variance", tiltVariance);
        biasVariance = state.value("bias variance", biasVariance);
        atRest = state.value("at rest", atRest);
    }
}

package dev.plumbline.estimation.bank;

import dev.plumbline.estimation.aiding.RestAid;
import dev.plumbline.estimation.constants.FittedBank;
import dev.plumbline.estimation.constants.Physics;
import dev.plumbline.estimation.filter.NavigationFilter;
import dev.plumbline.estimation.filter.SensorGrade;
import dev.plumbline.estimation.filter.States;
import dev.plumbline.estimation.strapdown.Epoch;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * What one member of the bank knows of rest, and every decision about it: when rest may begin, how much it has earned,
 * and when it is worth a new start. {@link RestAid} is what rest then measures.
 *
 * <p>Rest predicts the readings so closely that it outscores any motion, and so does a false rest: a lull in the bumps,
 * or smooth flight. So the lead of a member's first rest is provisional. It keeps only what it earns while the board is
 * truly still, and its rivals live on meanwhile.
 */
public final class Rest implements Stateful {

    /** Of rest since the gyro's bias was last thrown open. */
    double seconds;

    /** The part of the member's score that is provisional; 0 when none is. */
    double provisional;

    /** Whether it has been truly still, so that its speed has been zero. */
    boolean stood;

    /** Whether a later rest, or GNSS, has borne out the bias of the first. */
    boolean confirmed;

    private final Member member;
    private final NavigationFilter filter;
    private final Vec3 rate = new Vec3();
    private final Vec3 vector = new Vec3();
    private double stillSeconds;
    private double motionSeconds;

    /** For how long it has taken a still board to be changing speed. */
    private double pushedSeconds;

    Rest(Member member) {
        this.member = member;
        filter = member.filter;
    }

    private static boolean isStill(Epoch epoch) {
        return epoch.stillness > FittedBank.LEAST_STILL && epoch.isSteady();
    }

    static boolean isCalm(Epoch epoch) {
        return epoch.rateVariance < FittedBank.CALM_RATE * FittedBank.CALM_RATE;
    }

    /** Whether the member takes the board to be at rest now. */
    public boolean isNow() {
        return member.regime.atRest() && !filter.isUnderWay();
    }

    /** Whether a rest has measured the gyro's bias. */
    public boolean hasHappened() {
        return seconds > 0;
    }

    /** How far it has shown that it stood, from 0 to 1. */
    double standing() {
        return stood ? 1 : stillSeconds / FittedBank.STANDING_SECONDS;
    }

    /** From 0 to 1: for how long the member has taken a board with no tremor to be changing speed, which is unlikely. */
    double stillPush() {
        return Math.min(1, pushedSeconds / FittedBank.CONFIRMING_REST);
    }

    public boolean isConfirmed() {
        return confirmed;
    }

    void copyFrom(Rest other) {
        seconds = other.seconds;
        provisional = other.provisional;
        stood = other.stood;
        confirmed = other.confirmed;
        stillSeconds = other.stillSeconds;
        pushedSeconds = other.pushedSeconds;
        motionSeconds = other.motionSeconds;
    }

    /** The member is a new start, at rest or not. */
    void found(boolean atRest) {
        provisional = atRest ? FittedBank.REST_HEAD_START : 0;
        stillSeconds = pushedSeconds = 0;
    }

    /** Call once the member has crossed the epoch. */
    void advance(Epoch epoch, boolean hasGnss) {
        boolean atRest = member.regime.atRest();
        motionSeconds = hasHappened() ? motionSeconds + (atRest ? 0 : epoch.seconds) : 0;
        confirmed =
                hasHappened() && (confirmed || (motionSeconds > FittedBank.CONFIRMING_SECONDS && (atRest || hasGnss)));
        boolean pushed = !atRest && member.regime != Regime.CRUISE;
        pushedSeconds = Math.max(0, pushedSeconds + (pushed && isStill(epoch) ? 1 : -2) * epoch.seconds);
        seconds += atRest ? epoch.seconds : 0;
        stillSeconds += atRest ? epoch.stillness * epoch.stillness * epoch.seconds : 0;
        stood |= stillSeconds > FittedBank.STANDING_SECONDS
                || epoch.swing() > Physics.TUMBLING_RATE * Physics.TUMBLING_RATE;
    }

    /** Whether the gyro reads about what this member takes for its bias, and does not scatter wildly. */
    boolean fitsRate(Epoch epoch) {
        double ratio = 0;
        for (int i = 0; i < 3; i++) {
            double error = epoch.rate.get(i) - filter.kalman.x[States.GYRO_BIAS + i];
            ratio += error * error / (filter.kalman.variance(States.GYRO_BIAS + i, 1) + RestAid.noise(epoch));
        }
        return ratio < FittedBank.REST_GATE * FittedBank.REST_GATE && isCalm(epoch);
    }

    /** Whether the member may have come to rest. Smooth flight reads the same, but is not still, or has a speed. */
    boolean mayBegin(Epoch epoch) {
        return (stood || epoch.stillness > FittedBank.LEAST_STILL)
                && !filter.isUnderWay()
                && !isUnlevelled()
                && fitsRate(epoch);
    }

    /** A linear filter that finds so large an error of tilt at rest puts some of it down to the accelerometer. */
    private boolean isUnlevelled() {
        return filter.tiltVariance() > FittedBank.UNLEVELLED_TILT * FittedBank.UNLEVELLED_TILT;
    }

    /** Whether a new family may start from this member at rest. At the very start, stillness is not yet known. */
    boolean mayStart(Epoch epoch, boolean hasRivals) {
        boolean knowsBias = hasHappened() || member.isProven();
        return knowsBias ? fitsRate(epoch) : isCalm(epoch) && (!hasRivals || epoch.stillness > FittedBank.LEAST_STILL);
    }

    /** Whether the board is still, no measured bias says that it is turning, and yet the member has not settled. */
    boolean isOverdue(Epoch epoch, boolean tiltIsUnknown) {
        boolean engineIsOff = epoch.accelNoise.shakeSquared() < Physics.ENGINE_SHAKE * Physics.ENGINE_SHAKE;
        return (tiltIsUnknown || pushedSeconds > Physics.LONGEST_STILL_PUSH)
                && isStill(epoch)
                && engineIsOff
                && !isLoaded(epoch)
                && (!hasHappened() || fitsRate(epoch));
    }

    /** Whether the force is a turn's rather than gravity, both as it was read and as this member corrects it. */
    private boolean isLoaded(Epoch epoch) {
        filter.correctImpulse(vector.set(epoch.force), 1);
        return Math.min(vector.norm(), epoch.force.norm()) > Physics.TURN_LOAD * ImuSample.GRAVITY;
    }

    /** Whether a member that is at rest may stay so. */
    boolean mayGoOn(Epoch epoch) {
        return stood || member.age < FittedBank.CALM_START_SECONDS || epoch.stillness > FittedBank.LEAST_STILL;
    }

    /** The member has changed to that regime, or has been given a fault. */
    void change(Epoch epoch, boolean toRest) {
        // A lull ends in bumps. If it ends in a brisk turn the board has been picked up, and the rest was real.
        double briskness = epoch.swing() / (Physics.BRISK_CHANGE * Physics.BRISK_CHANGE);
        member.score -= provisional / (1 + briskness * briskness);
        seconds = provisional > 0 && member.biasAge < FittedBank.LULL_SECONDS
                ? Math.max(0, seconds - member.biasAge)
                : seconds;
        provisional = toRest && !hasHappened() ? Double.MIN_NORMAL : 0;
    }

    /** Sets how much of the lead over the best member that owns its whole score is still provisional. */
    void reviewLead(double rivalScore, Epoch epoch) {
        if (Double.isInfinite(rivalScore)) {
            provisional = 0;
            return;
        }
        double earned = FittedBank.REST_EARNED
                + FittedBank.STILL_GAIN * stillSeconds
                - (1 - epoch.stillness) * likenessToATurn();
        member.score = Math.min(member.score, rivalScore + earned + (1 + epoch.stillness) * FittedBank.REST_HEAD_START);
        provisional = Math.max(Double.MIN_NORMAL, member.score - rivalScore - earned);
    }

    /** In nats. A steady turn passes for a bias about the vertical, and for an offset that adds to gravity. */
    private double likenessToATurn() {
        double[] x = filter.kalman.x;
        double bias = filter.down(vector).dot(x, States.GYRO_BIAS) / SensorGrade.STOCK.gyroBias;
        double offset = Math.min(0, vector.dot(x, States.ACCEL_BIAS)) / SensorGrade.STOCK.accelBias;
        return bias * bias + offset * offset;
    }

    /** Whether it may be at rest with a known bias but an unknown tilt, which one epoch's force then settles. */
    boolean needsLevelling(Epoch epoch, boolean mayHaveGlitched) {
        // Smooth braking reads just as a glitch does, but is not still.
        boolean unlevelled = (mayHaveGlitched && pushedSeconds > 0) || isUnlevelled();
        return (hasHappened() || isStill(epoch) || (stood && epoch.isSteady()))
                && unlevelled
                && !filter.isUnderWay()
                && fitsRate(epoch);
    }

    /**
     * Whether the board is still, but the member takes the gyro's reading for a motion that the force does not bear out.
     * Rest with a new bias explains a smooth turn better than the truth does, so it is never offered for one.
     */
    boolean showsNewBias(Epoch epoch) {
        if (!isStill(epoch) || filter.isUnderWay() || fitsRate(epoch)) {
            return false;
        }
        rate.set(epoch.rate).subtract(filter.kalman.read(States.GYRO_BIAS, vector));
        // A gyro that reads zero on all three axes is a good one at rest, not a turn that cancels its bias.
        if (3 * epoch.rate.norm() < rate.norm() && rate.norm() > 3 * SensorGrade.GOOD.gyroBias && !confirmed) {
            return true;
        }
        // A turn is about the true vertical, which is as far from the force as the load says.
        double load = Math.max(Physics.TURN_LOAD, epoch.force.norm() / ImuSample.GRAVITY);
        boolean mayTurn = Math.abs(rate.dot(epoch.force)) * load > 0.97 * rate.norm() * epoch.force.norm();
        double tilting = vector.setCross(rate, epoch.force).norm() * epoch.seconds;
        return !mayTurn && 9 * epoch.force.distanceSquared(epoch.previousForce) < tilting * tilting;
    }

    @Override
    public void transfer(StateTransfer state) {
        seconds = state.value("seconds", seconds);
        provisional = state.value("provisional", provisional);
        stood = state.value("stood", stood);
        confirmed = state.value("confirmed", confirmed);
        stillSeconds = state.value("still seconds", stillSeconds);
        pushedSeconds = state.value("pushed seconds", pushedSeconds);
        motionSeconds = state.value("motion seconds", motionSeconds);
    }
}

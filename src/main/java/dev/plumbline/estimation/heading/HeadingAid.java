package dev.plumbline.estimation.heading;

import dev.plumbline.estimation.aiding.Feed;
import dev.plumbline.estimation.constants.FittedHeading;
import dev.plumbline.estimation.constants.Policy;
import dev.plumbline.estimation.filter.Journal;
import dev.plumbline.estimation.filter.Kalman;
import dev.plumbline.estimation.strapdown.Strapdown;
import dev.plumbline.geometry.Angle;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * Follows a true heading that comes in, from a satellite compass or a ship's gyro. It learns how far the inertial
 * solution's yaw is from that heading, how fast it drifts and how it misjudges turns, so that the gyro fills in between
 * readings.
 */
public final class HeadingAid implements Stateful {
    private static final int OFFSET = 0;
    private static final int DRIFT = 1;
    private static final int SCALE = 2;

    /** By what share a stock gyro may misjudge a turn: data sheets allow 3 %. */
    private static final double SCALE_SIGMA = 0.02;

    /** In sigmas. */
    private static final double GATE = 4;

    /** Readings that agree with each other for this long, and not with the gyro, are believed. */
    private static final double RIVAL_SECONDS = 2;

    final Feed feed = new Feed();

    private final Strapdown strapdown;
    private final AxesMotion axes;
    private final Kalman kalman = new Kalman(new Kalman.Workspace(3), Journal.NONE);
    private final Quat pose = new Quat();
    private final Vec3 vector = new Vec3();

    /** The last heading, and for how long it has been the same. Loggers repeat a slow receiver's on every row. */
    private double lastHeading = Double.NaN;

    private double sameSeconds;

    /** The offset that the step's last reading showed, NaN if it had none; and its variance. */
    private double measured = Double.NaN;

    private double variance;

    /** The offset that the readings have shown since they stopped fitting, NaN while they fit; and for how long. */
    private double rival = Double.NaN;

    private double rivalSeconds;

    /** The recent mean square by which readings have missed, rad². */
    private double scatter;

    public HeadingAid(Strapdown strapdown, AxesMotion axes) {
        this.strapdown = strapdown;
        this.axes = axes;
    }

    /** The solution has new axes. */
    public void restart() {
        feed.restart();
        measured = Double.NaN;
    }

    void add(double heading) {
        sameSeconds = heading == lastHeading ? sameSeconds : 0;
        lastHeading = heading;
        pose.setProduct(strapdown.attitude, strapdown.turn);
        double turning = vector.set(strapdown.rate).rotate(pose).z - kalman.x[DRIFT];
        double late = turning * (FittedHeading.AID_DELAY / 2 + Math.min(sameSeconds, Policy.INDEPENDENT_SECONDS));
        vector.set(1, 0, 0).rotate(pose);
        // A sentence is late by anything up to that delay, so half of it is allowed for, and the other half is error.
        measured = heading + turning * FittedHeading.AID_DELAY / 2 - StrictMath.atan2(vector.y, vector.x);
        // A nose that points straight up has no heading.
        variance = (FittedHeading.AID_SIGMA * FittedHeading.AID_SIGMA + late * late)
                / (vector.x * vector.x + vector.y * vector.y + 1e-9);
    }

    public void addMissedTurn(double turnVariance) {
        kalman.addNoise(OFFSET, 1, turnVariance);
    }

    /** Call when the bank has corrected the attitude. */
    public void followAxes() {
        if (feed.everFused()) {
            double turn = 2 * StrictMath.atan2(axes.yaw.z, axes.yaw.w);
            kalman.x[OFFSET] -= turn;
            rival -= turn;
            kalman.x[DRIFT] -= axes.biasStep;
            kalman.addNoise(DRIFT, 1, axes.biasStep * axes.biasStep);
        }
    }

    /** Call when a step has been finished. */
    public void correct() {
        double seconds = strapdown.stepSeconds;
        if (feed.everFused()) {
            double turned = vector.set(strapdown.stepRate).rotate(strapdown.attitude).z * seconds;
            kalman.x[OFFSET] -= kalman.x[DRIFT] * seconds + kalman.x[SCALE] * turned;
            kalman.couple(OFFSET, SCALE, -turned);
            kalman.couple(OFFSET, DRIFT, -seconds);
            kalman.addNoise(OFFSET, 1, axes.yawNoise());
            kalman.addNoise(DRIFT, 1, axes.driftNoise(vector, FittedHeading.OPEN_DRIFT_WALK));
        }
        if (feed.pass(seconds, !Double.isNaN(measured))) {
            weigh(feed.interval());
        }
        sameSeconds += seconds;
        measured = Double.NaN;
    }

    private void weigh(double interval) {
        if (!feed.everFused() || rivalSeconds >= RIVAL_SECONDS) {
            kalman.reset(OFFSET, 1, measured, variance);
            kalman.reset(DRIFT, 1, 0, axes.firstDriftVariance());
            kalman.reset(SCALE, 1, 0, SCALE_SIGMA * SCALE_SIGMA);
            scatter = 0;
        }
        double miss = Angle.differenceRadians(kalman.x[OFFSET], measured);
        double expected = kalman.variance(OFFSET, 1) + variance;
        if (miss * miss < GATE * GATE * (expected + scatter)
                && (sameSeconds == 0 || miss * miss < GATE * GATE * expected)) {
            // Its errors last for about a second, however often it is sent.
            kalman.update(
                    kalman.row().plus(OFFSET, 1),
                    miss,
                    (variance + scatter) * Policy.INDEPENDENT_SECONDS / interval,
                    null);
            kalman.commit();
            feed.fused();
            rival = Double.NaN;
            rivalSeconds = 0;
        } else if (Math.abs(Angle.differenceRadians(rival, measured)) < GATE * Math.sqrt(variance)) {
            rivalSeconds += interval;
        } else {
            // A value that stays while the vehicle turns has frozen. It is no rival, and casts no doubt.
            rival = sameSeconds == 0 ? measured : Double.NaN;
            rivalSeconds = 0;
            if (sameSeconds > 0) {
                return;
            }
        }
        double excess = Math.min(Policy.USELESS_HEADING * Policy.USELESS_HEADING, Math.max(0, miss * miss - expected));
        scatter += interval / (interval + RIVAL_SECONDS) * (excess - scatter);
    }

    /** True heading less the solution's yaw, radians. */
    double offset() {
        return kalman.x[OFFSET];
    }

    /** Infinite before the first reading. */
    double sigma() {
        return feed.everFused()
                ? Math.sqrt(kalman.variance(OFFSET, 1) + scatter + FittedHeading.AID_SIGMA * FittedHeading.AID_SIGMA)
                : Double.POSITIVE_INFINITY;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("feed", feed);
        state.part("kalman", kalman);
        lastHeading = state.value("last heading", lastHeading);
        sameSeconds = state.value("same seconds", sameSeconds);
        measured = state.value("measured", measured);
        variance = state.value("variance", variance);
        rival = state.value("rival", rival);
        rivalSeconds = state.value("rival seconds", rivalSeconds);
        scatter = state.value("scatter", scatter);
    }
}

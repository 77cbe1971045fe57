package dev.plumbline.estimation.aiding;

import dev.plumbline.estimation.filter.Dynamics;
import dev.plumbline.estimation.filter.Fit;
import dev.plumbline.estimation.filter.NavigationFilter;
import dev.plumbline.estimation.filter.States;
import dev.plumbline.estimation.strapdown.Epoch;

/**
 * At rest the gyro reads its own bias, and the body velocity is zero.
 *
 * <p>A vehicle that glides straight on in perfect calm reads just the same. So a filter that is sure of a speed keeps it.
 */
public final class RestAid implements Measurement {
    /** The noise of an epoch's mean rate, rad/s, and the share of the rate's variance that adds to it. */
    private static final double RATE_NOISE = 4.8e-4;

    private static final double SCATTER_SHARE = 0.03;

    /** A rate that scatters by more than this, in rad/s, speaks against rest: as that power of the excess. */
    private static final double STEADY_RATE = 0.0054;

    private static final double SCATTER_POWER = 3.1;

    /** In m/s. */
    private static final double SPEED_NOISE = 0.11;

    /** Such calm does not last, so that sureness fades, by this in m/s/√s. */
    private static final double FORGETTING = 0.4;

    /** Whether the gyro was as steady as it is at rest, or in a smooth turn. */
    public static boolean isSteady(Epoch epoch) {
        return epoch.rateVariance + epoch.rate.distanceSquared(epoch.previousRate) < STEADY_RATE * STEADY_RATE;
    }

    /** Whether rest is worth a filter: the rate is within five sigmas of this one's bias, and does not scatter wildly. */
    public static boolean isPossible(NavigationFilter filter, Epoch epoch) {
        double ratio = 0;
        for (int i = 0; i < 3; i++) {
            double error = epoch.rate.get(i) - filter.kalman.x[States.GYRO_BIAS + i];
            ratio += error * error / (filter.kalman.variance(States.GYRO_BIAS + i, 1) + noise(epoch));
        }
        return ratio < 25 && isCalm(epoch);
    }

    public static boolean isCalm(Epoch epoch) {
        return epoch.rateVariance < 100 * STEADY_RATE * STEADY_RATE;
    }

    /** In nats. */
    public static double scatterPenalty(Epoch epoch) {
        return SCATTER_POWER * StrictMath.log(1 + epoch.rateVariance / (STEADY_RATE * STEADY_RATE));
    }

    /** The variance of the mean rate at rest. */
    public static double noise(Epoch epoch) {
        return RATE_NOISE * RATE_NOISE + SCATTER_SHARE * epoch.rateVariance + epoch.roundingVariance;
    }

    @Override
    public void fuse(NavigationFilter filter, Epoch epoch, Dynamics dynamics, Fit fit) {
        if (!dynamics.atRest()) {
            return;
        }
        boolean stands = !filter.isUnderWay();
        if (!stands) {
            filter.addSpeedNoise(FORGETTING * FORGETTING * epoch.seconds);
        }
        for (int i = 0; i < 3; i++) {
            filter.kalman.observe(States.GYRO_BIAS + i, epoch.rate.get(i), noise(epoch), fit);
        }
        for (int i = 0; i < 3 && stands; i++) {
            filter.kalman.observe(States.BODY_VELOCITY + i, 0, SPEED_NOISE * SPEED_NOISE, null);
        }
        fit.penalise(scatterPenalty(epoch));
    }
}

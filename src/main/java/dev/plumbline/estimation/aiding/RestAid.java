package dev.plumbline.estimation.aiding;

import dev.plumbline.estimation.constants.FittedBank;
import dev.plumbline.estimation.filter.Dynamics;
import dev.plumbline.estimation.filter.Innovations;
import dev.plumbline.estimation.filter.NavigationFilter;
import dev.plumbline.estimation.filter.States;
import dev.plumbline.estimation.strapdown.Epoch;

/**
 * At rest the gyro reads its own bias, and the body velocity is zero.
 *
 * <p>A vehicle that glides straight on in perfect calm reads just the same. So a filter that does not know its speed
 * learns it only from true stillness.
 */
public final class RestAid implements Measurement {
    /** In nats. */
    public static double scatterPenalty(Epoch epoch) {
        return FittedBank.SCATTER_POWER
                * StrictMath.log(1 + epoch.rateVariance / (FittedBank.STEADY_RATE * FittedBank.STEADY_RATE));
    }

    /** The variance of the mean rate at rest. */
    public static double noise(Epoch epoch) {
        return FittedBank.REST_RATE_NOISE * FittedBank.REST_RATE_NOISE
                + FittedBank.REST_SCATTER_SHARE * epoch.rateVariance
                + epoch.roundingVariance;
    }

    @Override
    public void fuse(NavigationFilter filter, Epoch epoch, Dynamics dynamics, Innovations fit) {
        if (!dynamics.atRest()) {
            return;
        }
        for (int i = 0; i < 3; i++) {
            filter.kalman.observe(States.GYRO_BIAS + i, epoch.rate.get(i), noise(epoch), fit);
        }
        boolean stands = epoch.stillness > FittedBank.STANDING_STILLNESS
                || filter.kalman.variance(States.BODY_VELOCITY, 3) < FittedBank.KNOWN_SPEED * FittedBank.KNOWN_SPEED;
        for (int i = 0; i < 3 && stands; i++) {
            filter.kalman.observe(
                    States.BODY_VELOCITY + i, 0, FittedBank.REST_SPEED_NOISE * FittedBank.REST_SPEED_NOISE, null);
        }
        fit.penalise(scatterPenalty(epoch));
    }
}

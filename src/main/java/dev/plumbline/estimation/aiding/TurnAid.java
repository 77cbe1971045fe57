package dev.plumbline.estimation.aiding;

import dev.plumbline.estimation.Motion;
import dev.plumbline.estimation.filter.Dynamics;
import dev.plumbline.estimation.filter.Fit;
import dev.plumbline.estimation.filter.Kalman;
import dev.plumbline.estimation.filter.NavigationFilter;
import dev.plumbline.estimation.filter.Row;
import dev.plumbline.estimation.filter.States;
import dev.plumbline.estimation.strapdown.Epoch;
import dev.plumbline.geometry.mutable.Vec3;

/**
 * In motion the rate is about what it was an epoch ago, and in the long run its part about the vertical is zero.
 *
 * <p>The first is scored so that motion answers for the same readings as {@link RestAid} does. Scored against zero
 * instead, a steady turn would pass for rest. The second is all that is known of the vertical bias until the vehicle
 * rests or changes its bank.
 */
final class TurnAid implements Measurement {
    /** The scale of the change in mean rate, rad/s, and the share of the rate's variance that adds to it. */
    private static final double CHANGE = 8.5e-4;

    private static final double SCATTER_SHARE = 1.4;

    /** Slower than this, in rad/s, counts as straight. A turn lasts long, so each epoch of it costs only this share. */
    private static final double STRAIGHT_RATE = 0.0037;

    private static final double TURN_WEIGHT = 0.03;

    /** The rate of turn as white noise, rad/√s: a right angle in half a minute. */
    private static final double TURN_NOISE = 0.2;

    /** What keeps turning, and was said to be an aircraft, is flying: each second of it under 8 m/s costs this, nats. */
    private static final double TAXI_TURN_COST = 0.5;

    private final boolean flies;
    private final Vec3 rate = new Vec3();
    private final Vec3 vector = new Vec3();

    TurnAid(Motion prior) {
        flies = prior == Motion.AIRCRAFT;
    }

    @Override
    public void fuse(NavigationFilter filter, Epoch epoch, Dynamics dynamics, Fit fit) {
        if (dynamics.atRest()) {
            return;
        }
        // A Cauchy distribution in three dimensions.
        double scale = CHANGE * CHANGE + SCATTER_SHARE * epoch.rateVariance;
        double tail = 1 + epoch.rate.distanceSquared(epoch.previousRate) / scale;
        fit.penalise(StrictMath.log(scale * scale * scale * tail * tail * tail * tail) / 2);

        Kalman kalman = filter.kalman;
        double turn = rate.set(epoch.rate)
                .subtract(kalman.read(States.GYRO_BIAS, vector))
                .dot(filter.down(vector));
        Row row = filter.verticalBias();
        double unknown = kalman.variance(row);
        double straight = STRAIGHT_RATE * STRAIGHT_RATE;
        double excess = 1 + turn * turn / (straight + unknown);
        fit.penalise(TURN_WEIGHT * StrictMath.log((1 + unknown / straight) * excess * excess) / 2);
        if (unknown > CHANGE * CHANGE) {
            // A brisk turn is plainly no bias, and counts for less.
            kalman.update(row, turn, (TURN_NOISE * TURN_NOISE + 4 * turn * turn) / epoch.seconds, null);
        }
        fit.penalise(
                flies && filter.speedSquared() < 64 && turn * turn > 25 * straight
                        ? TAXI_TURN_COST * epoch.seconds
                        : 0);
    }
}

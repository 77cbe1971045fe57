package dev.plumbline.estimation.aiding;

import dev.plumbline.estimation.Motion;
import dev.plumbline.estimation.constants.FittedModel;
import dev.plumbline.estimation.constants.Physics;
import dev.plumbline.estimation.filter.Dynamics;
import dev.plumbline.estimation.filter.Innovations;
import dev.plumbline.estimation.filter.Jacobian;
import dev.plumbline.estimation.filter.Kalman;
import dev.plumbline.estimation.filter.NavigationFilter;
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
    private final boolean flies;
    private final Vec3 rate = new Vec3();
    private final Vec3 vector = new Vec3();

    TurnAid(Motion prior) {
        flies = prior == Motion.AIRCRAFT;
    }

    @Override
    public void fuse(NavigationFilter filter, Epoch epoch, Dynamics dynamics, Innovations fit) {
        if (dynamics.atRest()) {
            return;
        }
        // A Cauchy distribution in three dimensions.
        double scale = FittedModel.RATE_CHANGE * FittedModel.RATE_CHANGE
                + FittedModel.RATE_CHANGE_SCATTER * epoch.rateVariance;
        double tail = 1 + epoch.rate.distanceSquared(epoch.previousRate) / scale;
        fit.penalise(StrictMath.log(scale * scale * scale * tail * tail * tail * tail) / 2);

        Kalman kalman = filter.kalman;
        double turn = rate.set(epoch.rate)
                .subtract(kalman.read(States.GYRO_BIAS, vector))
                .dot(filter.down(vector));
        Jacobian row = filter.verticalBias();
        double unknown = kalman.variance(row);
        double straight = FittedModel.NO_TURN * FittedModel.NO_TURN;
        double excess = 1 + turn * turn / (straight + unknown);
        fit.penalise(FittedModel.TURN_WEIGHT * StrictMath.log((1 + unknown / straight) * excess * excess) / 2);
        if (unknown > FittedModel.RATE_CHANGE * FittedModel.RATE_CHANGE) {
            // What is plainly a turn counts for less, so that turning mostly one way is not taken for bias.
            double plainness = turn * turn / (FittedModel.GENTLE_TURN * FittedModel.GENTLE_TURN + 4 * unknown);
            kalman.update(row, turn, Physics.TURN_NOISE * Physics.TURN_NOISE * (1 + plainness) / epoch.seconds, null);
        }
        fit.penalise(
                flies && filter.speedSquared() < 64 && turn * turn > 25 * straight
                        ? FittedModel.TAXI_TURN_COST * epoch.seconds
                        : 0);
    }
}

package dev.plumbline.estimation.filter;

import dev.plumbline.estimation.constants.FittedModel;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * The line, in the body's axes, along which speed changes. It is the recent mean of c cᵀ, so it finds which way is
 * forward whatever the mounting.
 */
public final class TravelAxis implements Stateful {
    private final double[] seen = new double[9];

    void copyFrom(TravelAxis other) {
        System.arraycopy(other.seen, 0, seen, 0, seen.length);
    }

    /** Forgets what was seen, and leans towards that direction, if it is not zero. */
    void restart(Vec3 direction) {
        follow(direction, 1);
    }

    void learn(Vec3 velocity, double variance, double seconds) {
        double squared = velocity.normSquared();
        double sureness = squared
                / (squared
                        + FittedModel.TRAVEL_SURE_RATIO * FittedModel.TRAVEL_SURE_RATIO * variance
                        + Double.MIN_NORMAL);
        follow(velocity, sureness * Math.min(1, seconds / FittedModel.TRAVEL_SECONDS));
    }

    private void follow(Vec3 v, double share) {
        for (int i = 0; i < 3; i++) {
            double along = v.get(i);
            seen[3 * i] += share * (along * v.x - seen[3 * i]);
            seen[3 * i + 1] += share * (along * v.y - seen[3 * i + 1]);
            seen[3 * i + 2] += share * (along * v.z - seen[3 * i + 2]);
        }
    }

    /** Adds that much variance to the body velocity, along the axis. */
    void addNoise(Kalman kalman, double variance) {
        double weight = FittedModel.AIMLESS_SPEED * FittedModel.AIMLESS_SPEED;
        double scale = variance / (seen[0] + seen[4] + seen[8] + weight);
        kalman.addNoise(States.BODY_VELOCITY, seen, scale);
        kalman.addNoise(States.BODY_VELOCITY, 3, scale * weight / 2);
    }

    @Override
    public void transfer(StateTransfer state) {
        state.values("seen", seen);
    }
}

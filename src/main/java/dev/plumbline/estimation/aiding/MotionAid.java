package dev.plumbline.estimation.aiding;

import dev.plumbline.estimation.constants.FittedModel;
import dev.plumbline.estimation.filter.Dynamics;
import dev.plumbline.estimation.filter.Innovations;
import dev.plumbline.estimation.filter.NavigationFilter;
import dev.plumbline.estimation.filter.States;
import dev.plumbline.estimation.strapdown.Epoch;

/** The motion model: the board keeps to the path that its body velocity predicts, z = 0. */
public final class MotionAid implements Measurement {
    @Override
    public void fuse(NavigationFilter filter, Epoch epoch, Dynamics dynamics, Innovations fit) {
        double share = Math.max(
                FittedModel.LEAST_STRAY_SHARE,
                1 / (1 + epoch.rateVariance / (FittedModel.BRISK_RATE * FittedModel.BRISK_RATE)));
        double variance =
                share * dynamics.stray() * dynamics.stray() + FittedModel.STRAY_AGITATION * dynamics.agitation(epoch);
        for (int i = 0; i < 3; i++) {
            filter.kalman.observe(States.EXCURSION + i, 0, variance, fit);
        }
        fit.penalise((FittedModel.INNOVATION_WEIGHT - 1) * fit.testRatio / 2);
    }
}

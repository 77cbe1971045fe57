package dev.plumbline.estimation.aiding;

import dev.plumbline.estimation.filter.Dynamics;
import dev.plumbline.estimation.filter.Fit;
import dev.plumbline.estimation.filter.NavigationFilter;
import dev.plumbline.estimation.filter.States;
import dev.plumbline.estimation.strapdown.Epoch;

/** The motion model: the board keeps to the path that its body velocity predicts, z = 0. */
public final class MotionAid implements Measurement {
    /** The variance of where it may be grows by this many s² of the agitation. */
    private static final double AGITATION_SHARE = 0.3;

    /**
     * Real excursions last for several epochs, so their variance is generous and the innovations come out small. Left
     * at that, the filter that claims the least uncertainty would always win. So they count this many times.
     */
    private static final double INNOVATION_WEIGHT = 2;

    /** What tumbles this briskly, in rad/s, is no vehicle, and strays less: by down to this share of the variance. */
    private static final double BRISK_RATE = 0.13;

    private static final double LEAST_SHARE = 0.03;

    @Override
    public void fuse(NavigationFilter filter, Epoch epoch, Dynamics dynamics, Fit fit) {
        double share = Math.max(LEAST_SHARE, 1 / (1 + epoch.rateVariance / (BRISK_RATE * BRISK_RATE)));
        double variance = share * dynamics.stray() * dynamics.stray() + AGITATION_SHARE * dynamics.agitation(epoch);
        for (int i = 0; i < 3; i++) {
            filter.kalman.observe(States.EXCURSION + i, 0, variance, fit);
        }
        fit.penalise((INNOVATION_WEIGHT - 1) * fit.testRatio / 2);
    }
}

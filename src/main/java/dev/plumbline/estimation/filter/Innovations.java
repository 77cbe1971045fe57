package dev.plumbline.estimation.filter;

import dev.plumbline.estimation.Outcome;

/** How one epoch's readings of an aid compared with a filter's prediction. Every aid reports in this one shape. */
public final class Innovations {
    public Outcome outcome = Outcome.ABSENT;

    /** Sums over the readings: the squares of the innovations, and the variances that were expected of them. */
    public double innovationSquared;

    public double variance;

    /** The sum of each innovation's square over its variance. */
    public double testRatio;

    /** The product of the variances, and whatever else lowers the likelihood, in nats. */
    private double determinant = 1;

    private double penalty;

    public Innovations clear() {
        outcome = Outcome.ABSENT;
        innovationSquared = variance = testRatio = penalty = 0;
        determinant = 1;
        return this;
    }

    /** Counts a reading that was fused. */
    public void add(double innovation, double innovationVariance) {
        outcome = Outcome.FUSED;
        innovationSquared += innovation * innovation;
        variance += innovationVariance;
        testRatio += innovation * innovation / innovationVariance;
        determinant *= innovationVariance;
    }

    public void penalise(double nats) {
        penalty += nats;
    }

    /** Of the readings, in nats, but for a constant that is the same for every filter. */
    public double logLikelihood() {
        return -penalty - (determinant == 1 ? testRatio : testRatio + StrictMath.log(determinant)) / 2;
    }
}

package dev.plumbline.estimation.bank;

import dev.plumbline.estimation.constants.FittedBank;
import dev.plumbline.estimation.filter.NavigationFilter;
import dev.plumbline.estimation.filter.States;
import dev.plumbline.estimation.strapdown.Levelling;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;

/** The bank's one answer: the weighted mean of its members, and a variance that includes their spread. */
public final class Mixture {
    public final Quat attitude = new Quat();
    public final Vec3 gyroBias = new Vec3();

    /** Weighted as the attitude is, so that the two agree. */
    public final Vec3 accelBias = new Vec3();

    public double tiltVariance;
    public double headingVariance;

    private final Member[] members;
    private final double[] weights;
    private final Levelling levelling = new Levelling();
    private final Vec3 down = new Vec3();
    private final Vec3 vector = new Vec3();
    private final Quat turn = new Quat();
    private int count;

    Mixture(int most) {
        members = new Member[most];
        weights = new double[most];
    }

    void clear() {
        count = 0;
    }

    void add(Member member) {
        if (member.counts()) {
            members[count++] = member;
        }
    }

    /** How many members it weighed. */
    public int count() {
        return count;
    }

    /** Heading is the leader's, since the mean of two opposite headings is neither. */
    void blend(Member leader) {
        double total = 0;
        double meanTotal = 0;
        down.clear();
        accelBias.clear();
        gyroBias.clear();
        for (int i = 0; i < count; i++) {
            NavigationFilter filter = members[i].filter;
            weights[i] = StrictMath.exp(FittedBank.TEMPER * (members[i].score - leader.score));
            total += weights[i];
            double meanWeight = StrictMath.exp(FittedBank.MEAN_TEMPER * (members[i].score - leader.score));
            meanTotal += meanWeight;
            down.addScaled(filter.down(vector), meanWeight);
            accelBias.addScaled(filter.kalman.read(States.ACCEL_BIAS, vector), meanWeight);
            gyroBias.addScaled(filter.kalman.read(States.GYRO_BIAS, vector), weights[i]);
        }
        down.scale(1 / down.norm());
        gyroBias.scale(1 / total);
        accelBias.scale(1 / meanTotal);
        levelling.relevel(attitude.set(leader.filter.attitude), vector.set(down).scale(-1));
        tiltVariance = headingVariance = 0;
        for (int i = 0; i < count; i++) {
            NavigationFilter filter = members[i].filter;
            double weight = weights[i] / total;
            double own = filter.tiltVariance() + members[i].unseen.variance();
            tiltVariance += weight * (own + filter.down(vector).distanceSquared(down));
            // The chord of the turn about the vertical stands in for its angle.
            double chord = 2 * turn.set(attitude).invert().premultiply(filter.attitude).z;
            headingVariance += weight * (filter.kalman.variance(States.TURN + 2, 1) + chord * chord);
        }
        tiltVariance += FittedBank.SIGMA_FLOOR * FittedBank.SIGMA_FLOOR;
    }
}

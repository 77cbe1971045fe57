package dev.plumbline.estimation.bank;

import dev.plumbline.estimation.filter.Kalman;
import dev.plumbline.estimation.filter.NavigationFilter;
import dev.plumbline.estimation.filter.States;
import dev.plumbline.estimation.strapdown.Levelling;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;

/** The bank's one answer: the weighted mean of its members, and a variance that includes their spread. */
public final class Mixture {
    /**
     * Weights are exp(this × score). Below 1, since no regime describes real motion exactly, and successive epochs are
     * less independent than the likelihoods assume.
     */
    private static final double TEMPER = 0.25;

    /** What the filters leave out: a factor on their standard deviation of tilt, and a floor, rad. */
    private static final double SIGMA_FACTOR = 1;

    private static final double SIGMA_FLOOR = 0.0015;

    /** A vertical bias that no rest has confirmed may be this wrong, in rad/s. Turns and time halve that doubt, in s. */
    private static final double GUESSED_BIAS = 0.014;

    private static final double GUESS_SECONDS = 250;
    private static final double CONFIRMING_REST = 3;

    /** A vehicle that was fast at the start may have been changing speed by this, in m/s², for about this long, s. */
    private static final double START_PUSH = 1.5;

    private static final double START_SECONDS = 23;

    /** Without GNSS, speed may always be changing by this unnoticed, m/s². */
    private static final double CREEP = 0.1;

    /** No chip's force is further than this from 1 g at rest, in m/s². More is a bank, or an offset on other axes too. */
    private static final double MOST_OFFSET = 0.75;

    /** Aliased shake is not white: it may beat too slowly to average out. So this much of its variance passes for tilt. */
    private static final double SHAKE_WEIGHT = 1.5;

    public final Quat attitude = new Quat();
    public final Vec3 gyroBias = new Vec3();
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
    void blend(Member leader, boolean northKnown) {
        double total = 0;
        down.clear();
        gyroBias.clear();
        for (int i = 0; i < count; i++) {
            NavigationFilter filter = members[i].filter;
            weights[i] = StrictMath.exp(TEMPER * (members[i].score - leader.score));
            total += weights[i];
            down.addScaled(filter.down(vector), weights[i]);
            gyroBias.addScaled(filter.kalman.read(States.GYRO_BIAS, vector), weights[i]);
        }
        down.scale(1 / down.norm());
        gyroBias.scale(1 / total);
        levelling.relevel(attitude.set(leader.filter.attitude), vector.set(down).scale(-1));
        tiltVariance = headingVariance = 0;
        for (int i = 0; i < count; i++) {
            NavigationFilter filter = members[i].filter;
            double weight = weights[i] / total;
            double own = filter.tiltVariance() + unseenVariance(members[i], northKnown);
            tiltVariance += weight * (own + filter.down(vector).distanceSquared(down));
            // The chord of the turn about the vertical stands in for its angle.
            double chord = 2 * turn.set(attitude).invert().premultiply(filter.attitude).z;
            headingVariance += weight * (filter.kalman.variance(States.TURN + 2, 1) + chord * chord);
        }
        tiltVariance = SIGMA_FACTOR * SIGMA_FACTOR * tiltVariance + SIGMA_FLOOR * SIGMA_FLOOR;
    }

    /** The variance of tilt that a linearised filter cannot see in itself. */
    private double unseenVariance(Member member, boolean northKnown) {
        Kalman kalman = member.filter.kalman;
        double speedSquared = member.filter.speedSquared() + kalman.variance(States.BODY_VELOCITY, 3);
        double guessed = Math.min(
                GUESSED_BIAS * GUESSED_BIAS,
                kalman.read(States.GYRO_BIAS, vector).normSquared());
        double rests = member.restSeconds / CONFIRMING_REST;
        double bias = northKnown ? 0 : guessed / (1 + member.biasAge / GUESS_SECONDS) / (1 + rests * rests);
        double spent = member.sinceMovingStart / START_SECONDS;
        double push = spent > 3 ? 0 : START_PUSH * START_PUSH * StrictMath.exp(-spent * spent);
        double offset = 3 * excessOffset(member);
        push += SHAKE_WEIGHT * member.shake;
        // Each of the first three is a sideways force that passes for tilt; the last is the drift within an epoch.
        push += member.regime.atRest() || northKnown ? 0 : CREEP * CREEP;
        return (speedSquared * bias + push + offset * offset) / (ImuSample.GRAVITY * ImuSample.GRAVITY)
                + kalman.variance(States.GYRO_BIAS, 3) / 3;
    }

    /** By how much, in m/s², the member's correction of gravity's size is beyond any chip's, and still unproven. */
    double excessOffset(Member member) {
        Kalman kalman = member.filter.kalman;
        Vec3 d = member.filter.down(vector);
        double[] x = kalman.x;
        double scale = d.x * d.x * x[States.ACCEL_GAIN]
                + d.y * d.y * x[States.ACCEL_GAIN + 1]
                + d.z * d.z * x[States.ACCEL_GAIN + 2];
        double excess = Math.abs(d.dot(x, States.ACCEL_BIAS) + ImuSample.GRAVITY * scale) - MOST_OFFSET;
        if (excess <= 0) {
            return 0;
        }
        double prior = 2 * member.filter.grade.accelBias * member.filter.grade.accelBias;
        return excess * Math.min(1, Math.sqrt(kalman.variance(States.ACCEL_BIAS, 3) / prior));
    }
}

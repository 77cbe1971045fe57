package dev.plumbline.estimation.bank;

import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Motion;
import dev.plumbline.estimation.aiding.Aids;
import dev.plumbline.estimation.aiding.AirspeedAid;
import dev.plumbline.estimation.aiding.GnssAid;
import dev.plumbline.estimation.aiding.PastVelocity;
import dev.plumbline.estimation.aiding.RestAid;
import dev.plumbline.estimation.filter.Fit;
import dev.plumbline.estimation.filter.Kalman;
import dev.plumbline.estimation.filter.NavigationFilter;
import dev.plumbline.estimation.filter.Row;
import dev.plumbline.estimation.filter.SensorGrade;
import dev.plumbline.estimation.filter.States;
import dev.plumbline.estimation.strapdown.Epoch;
import dev.plumbline.estimation.strapdown.Levelling;
import dev.plumbline.estimation.strapdown.Step;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;

/**
 * Founds families from one epoch's readings alone.
 *
 * <p>A linearised filter finds the truth only from nearby. So there is a family for each thing that one epoch cannot
 * tell: a good or a stock sensor; at rest, slow, or fast in one of four directions; and, since a stock gyro's bias looks just
 * like a turn, straight on or turning either way.
 */
final class Seeds {
    /** Standard deviations: of tilt by one epoch's force, rad; of velocity about R c, m/s; of a slow c, m/s. */
    private static final double TILT = 0.23;

    private static final double VELOCITY = 1;
    private static final double SLOW = 1.8;

    /** A fast vehicle's speed when none is given or measured, m/s; and that of a car in town. */
    private static final double FAST = 42;

    private static final double MEDIUM = 10;

    /** As shares of the speed: the doubt along the way of travel, and across it. */
    private static final double SPEED_SPREAD = 0.2;

    private static final double WAY_SPREAD = 0.13;

    /** In nats: for being fast with no sign of it; for travelling other than along x; for being in a turn. */
    private static final double FAST_COST = 1.5;

    private static final double SIDE_COST = 2;
    private static final double NAMED_SIDE_COST = 6.5;
    private static final double TURN_COST = 1;

    /** Most boards are switched on at rest. A family that says so has this many nats in hand, if its next epoch agrees. */
    private static final double REST_HEAD_START = 30;

    /** A seed whose gravity comes out wrong by more than this, in m/s², is unlikely. */
    private static final double LOAD_SPREAD = 1.5;

    /** True rates, rad/s: of roll and pitch; of turn when going straight; of turn at any time. */
    private static final double TILTING_RATE = 0.049;

    private static final double STRAIGHT_RATE = 0.014;
    private static final double ANY_RATE = 0.16;

    /** Those variances grow by this many times that of the rate within the epoch. */
    private static final double SCATTER_SHARE = 4;

    /** The tangent of a usual bank, for when the load does not show a steeper one. */
    private static final double USUAL_BANK = 0.35;

    private enum Turning {
        NOT_AT_ALL,
        ANYHOW,
        STRAIGHT,
        LEFT,
        RIGHT
    }

    private final Families families;
    private final Aids aids;
    private final North north;
    private final Member seed;
    private final Motion prior;
    private final double cruiseSpeed;
    private final Levelling levelling = new Levelling();
    private final PastVelocity past = new PastVelocity();
    private final Fit fit = new Fit();
    private final Quat start = new Quat();
    private final Quat pose = new Quat();
    private final Vec3 way = new Vec3();
    private final Vec3 down = new Vec3();
    private final Vec3 side = new Vec3();
    private final Vec3 rate = new Vec3();
    private final Vec3 force = new Vec3();
    private final Vec3 vector = new Vec3();

    /** Of the sowing that is under way. */
    private double baseScore;

    private double headingVariance;

    Seeds(EstimatorSettings settings, Families families, Aids aids, North north, Member scratch) {
        this.families = families;
        this.aids = aids;
        this.north = north;
        seed = scratch;
        prior = settings.motion();
        cruiseSpeed = settings.cruiseSpeed()
                .orElse(prior == Motion.BOAT ? MEDIUM / 3 : prior == Motion.GROUND ? 2 * MEDIUM : FAST);
    }

    /** The next families begin at that score, and with the heading of that attitude. */
    Seeds from(double score, Quat attitude, double headingDoubt) {
        baseScore = score;
        start.set(attitude);
        headingVariance = headingDoubt;
        return this;
    }

    /** Every start that a sensor of which nothing is known may have had. */
    void sowAll(Epoch epoch) {
        for (int i = 0; i < SensorGrade.ALL.size(); i++) {
            SensorGrade grade = SensorGrade.ALL.get(i);
            sowSlow(epoch, fresh(grade), Turning.NOT_AT_ALL);
            sowSlow(epoch, fresh(grade), Turning.ANYHOW);
            if (aids.speed() == 0) {
                fresh(grade).score -= FAST_COST;
                sow(epoch, seed, Turning.ANYHOW, forward(epoch, 0), MEDIUM);
            }
        }
        for (int quarter = 0; quarter < 4; quarter++) {
            sowFast(epoch, fresh(SensorGrade.GOOD), Turning.ANYHOW, quarter);
            sowFast(epoch, fresh(SensorGrade.STOCK), Turning.STRAIGHT, quarter);
        }
        sowFast(epoch, fresh(SensorGrade.STOCK), Turning.LEFT, 0);
        sowFast(epoch, fresh(SensorGrade.STOCK), Turning.RIGHT, 0);
    }

    /** Every start for a sensor that is known: at rest, slow, fast, or still going as it last was. */
    void sowKnown(Epoch epoch, Member memory) {
        if (RestAid.isPossible(memory.filter, epoch)) {
            sowSlow(epoch, known(memory), Turning.NOT_AT_ALL);
        }
        sowSlow(epoch, known(memory), Turning.ANYHOW);
        if (memory.filter.speedSquared() > SLOW * SLOW) {
            double speed = memory.filter.kalman.read(States.BODY_VELOCITY, way).norm();
            sow(epoch, known(memory), Turning.ANYHOW, way.scale(1 / speed), aids.speed() > 0 ? aids.speed() : speed);
        } else {
            for (int quarter = 0; quarter < 4; quarter++) {
                sowFast(epoch, known(memory), Turning.ANYHOW, quarter);
            }
        }
    }

    /** At rest, with a sensor of which nothing is known. */
    void sowFreshRest(Epoch epoch) {
        sowSlow(epoch, fresh(SensorGrade.GOOD), Turning.NOT_AT_ALL);
        sowSlow(epoch, fresh(SensorGrade.STOCK), Turning.NOT_AT_ALL);
    }

    /** The same sensor at rest, or gliding on if it was under way; levelled afresh, and perhaps with a new bias. */
    void sowRest(Epoch epoch, Member leader, boolean newBias) {
        NavigationFilter filter = known(leader).filter;
        if (newBias) {
            filter.kalman.reset(States.GYRO_BIAS, 3, 0, SensorGrade.STOCK.gyroBias * SensorGrade.STOCK.gyroBias);
            seed.restSeconds = 0;
        }
        double speed = filter.isUnderWay() ? Math.sqrt(filter.speedSquared()) : 0;
        filter.kalman.read(States.BODY_VELOCITY, way).scale(speed > 0 ? 1 / speed : 0);
        sow(epoch, seed, Turning.NOT_AT_ALL, way, speed);
    }

    private void sowSlow(Epoch epoch, Member member, Turning turning) {
        if (aids.speed() == 0 && (turning != Turning.NOT_AT_ALL || RestAid.isCalm(epoch))) {
            sow(epoch, member, turning, way.set(1, 0, 0), 0);
        }
    }

    /** A member that knows nothing but the sensor's grade. */
    Member fresh(SensorGrade grade) {
        seed.filter.resetSensor(grade);
        GnssAid.reset(seed.filter);
        AirspeedAid.reset(seed.filter);
        seed.restSeconds = seed.biasAge = 0;
        seed.score = baseScore;
        return seed;
    }

    private Member known(Member memory) {
        seed.copyFrom(memory, 0).score = baseScore;
        return seed;
    }

    /** Travelling that many right angles from the body's x axis. */
    private void sowFast(Epoch epoch, Member member, Turning turning, int quarter) {
        boolean named = prior != Motion.AUTO && prior != Motion.FREE;
        member.score -= quarter == 0 ? 0 : named ? NAMED_SIDE_COST : SIDE_COST;
        member.score -= turning == Turning.LEFT || turning == Turning.RIGHT ? TURN_COST : 0;
        member.score -= aids.speed() > 0 || named ? 0 : FAST_COST;
        sow(epoch, member, turning, forward(epoch, quarter), aids.speed() > 0 ? aids.speed() : cruiseSpeed);
    }

    private Vec3 forward(Epoch epoch, int quarter) {
        levelling.level(pose, epoch.force);
        way.set(quarter == 0 ? 1 : quarter == 2 ? -1 : 0, quarter == 1 ? 1 : quarter == 3 ? -1 : 0, 0);
        // A board may be mounted on end, and then x is no way to travel.
        if (quarter != 0 || 2 * epoch.force.x * epoch.force.x > epoch.force.normSquared()) {
            way.rotateBack(pose);
        }
        return way;
    }

    private void sow(Epoch epoch, Member member, Turning turning, Vec3 direction, double speed) {
        NavigationFilter filter = member.filter;
        member.score += expectRate(epoch, filter, turning, direction, speed);
        meanForce(epoch, filter.kalman.read(States.GYRO_BIAS, vector));
        filter.correctImpulse(force, 1);
        rate.set(epoch.rate).subtract(filter.kalman.read(States.GYRO_BIAS, vector));
        vector.set(direction).scale(speed);
        // What is left of the force without the centripetal part is gravity's.
        levelling.relevel(pose.set(start), force.subtract(side.setCross(rate, vector)));
        double load = (force.norm() - ImuSample.GRAVITY) / LOAD_SPREAD;
        member.score -= load * load / 2;
        filter.resetMotion(pose, vector);
        filter.addTurnNoise(TILT * TILT, 0);
        filter.kalman.addNoise(States.TURN + 2, 1, headingVariance);
        boolean atRest = turning == Turning.NOT_AT_ALL;
        if (atRest) {
            levelOnGravity(epoch, filter);
            member.score += REST_HEAD_START - RestAid.scatterPenalty(epoch);
        } else {
            filter.kalman.addNoise(States.VELOCITY, 3, VELOCITY * VELOCITY);
            filter.addSpeedNoise(speed == 0 ? SLOW * SLOW : speed * speed * WAY_SPREAD * WAY_SPREAD);
        }
        filter.addSpeedNoise(direction, speed * speed * SPEED_SPREAD * SPEED_SPREAD);
        if (aids.gnss.northKnown) {
            north.point(filter, epoch, 0);
        }
        filter.kalman.mark(filter.attitude);
        member.regime = atRest ? Regime.REST : speed == 0 ? Regime.CRUISE : Regime.SPEEDING;
        member.biasAge = member.strain = member.shake = 0;
        member.headStart = atRest ? REST_HEAD_START : 0;
        member.sinceMovingStart = speed == 0 || atRest ? Double.POSITIVE_INFINITY : 0;
        families.add(member);
    }

    /** At rest the force is gravity's alone, so tilt is as well known as the accelerometer's errors are. */
    private void levelOnGravity(Epoch epoch, NavigationFilter filter) {
        for (int axis = 0; axis < 2; axis++) {
            past.at(filter, epoch, epoch.seconds);
            Row row = past.gainedRow(filter, side.set(1 - axis, axis, 0));
            filter.kalman.update(row, 0, Regime.REST.wind() * Regime.REST.wind(), null);
        }
        filter.kalman.commit();
    }

    /** Puts the mean rate down to bias, as far as this way of turning does not explain it. Returns its likelihood. */
    private double expectRate(Epoch epoch, NavigationFilter filter, Turning turning, Vec3 direction, double speed) {
        Kalman kalman = filter.kalman;
        rate.set(epoch.rate).subtract(kalman.read(States.GYRO_BIAS, vector));
        down.set(epoch.force).scale(-1 / epoch.force.norm());
        double load = epoch.force.norm() / ImuSample.GRAVITY;
        double steepest = Math.sqrt(Math.max(USUAL_BANK * USUAL_BANK, load * load - 1));
        double bank = switch (turning) {
            case NOT_AT_ALL, STRAIGHT -> 0;
            case LEFT -> -steepest;
            case RIGHT -> steepest;
            case ANYHOW -> Math.max(-2, Math.min(2, load * rate.dot(down) * speed / ImuSample.GRAVITY));
        };
        down.addScaled(side.setCross(down, direction), bank).scale(1 / down.norm());
        double turn = turning == Turning.ANYHOW || bank == 0 ? 0 : ImuSample.GRAVITY * bank / speed;
        double spread = turning == Turning.ANYHOW ? ANY_RATE : Math.max(STRAIGHT_RATE, Math.abs(turn) / 2);
        double scatter = SCATTER_SHARE * epoch.rateVariance;
        double tilting = TILTING_RATE * TILTING_RATE + scatter;
        // The families that are alive were not scored on this, so it counts only against what any stock gyro would get.
        fit.clear().penalise(-1.5 * StrictMath.log(SensorGrade.STOCK.gyroBias * SensorGrade.STOCK.gyroBias + tilting));
        double vertical = spread * spread + scatter / 3;
        if (turning == Turning.NOT_AT_ALL) {
            vertical = tilting = RestAid.noise(epoch);
        }
        kalman.update(kalman.row().plus(States.GYRO_BIAS, down), rate.dot(down) - turn, vertical, fit);
        // Two level axes: any that is square to the vertical, and the one square to both.
        side.set(down.y - down.z, down.z - down.x, down.x - down.y + Double.MIN_NORMAL)
                .scale(1 / side.norm());
        kalman.update(kalman.row().plus(States.GYRO_BIAS, side), rate.dot(side), tilting, fit);
        side.setCross(down, side);
        kalman.update(kalman.row().plus(States.GYRO_BIAS, side), rate.dot(side), tilting, fit);
        kalman.commit();
        return fit.logLikelihood();
    }

    /** Sets {@link #force} to the epoch's mean, in the body's axes at its end, given that bias. */
    private void meanForce(Epoch epoch, Vec3 bias) {
        force.clear();
        for (int i = 0; i < epoch.count(); i++) {
            Step step = epoch.step(i);
            rate.set(step.angle).add(step.coning).addScaled(bias, -step.seconds);
            force.add(Step.duringTurn(step.impulse, rate, side)).add(step.sculling);
            force.rotateBack(pose.setRotationVector(rate.x, rate.y, rate.z));
        }
        force.scale(1 / epoch.seconds);
    }
}

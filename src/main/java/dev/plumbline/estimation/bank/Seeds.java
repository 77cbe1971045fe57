package dev.plumbline.estimation.bank;

import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Motion;
import dev.plumbline.estimation.aiding.Aids;
import dev.plumbline.estimation.aiding.AirspeedAid;
import dev.plumbline.estimation.aiding.GnssAid;
import dev.plumbline.estimation.aiding.PastVelocity;
import dev.plumbline.estimation.aiding.RestAid;
import dev.plumbline.estimation.bank.Start.Turning;
import dev.plumbline.estimation.constants.FittedBank;
import dev.plumbline.estimation.constants.Physics;
import dev.plumbline.estimation.filter.Innovations;
import dev.plumbline.estimation.filter.Jacobian;
import dev.plumbline.estimation.filter.Kalman;
import dev.plumbline.estimation.filter.NavigationFilter;
import dev.plumbline.estimation.filter.SensorGrade;
import dev.plumbline.estimation.filter.States;
import dev.plumbline.estimation.strapdown.Epoch;
import dev.plumbline.estimation.strapdown.Levelling;
import dev.plumbline.estimation.strapdown.Step;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import java.util.List;
import java.util.function.Supplier;

/**
 * Founds families from one epoch's readings alone.
 *
 * <p>A linearised filter finds the truth only from nearby. So there is a family for each {@link Start}.
 */
final class Seeds {
    private final Families families;
    private final Aids aids;
    private final North north;
    private final Member seed;
    private final Member parent;
    private final Motion prior;
    private final double cruiseSpeed;
    private final Levelling levelling = new Levelling();
    private final PastVelocity past = new PastVelocity();
    private final Innovations fit = new Innovations();
    private final Quat start = new Quat();
    private final Quat pose = new Quat();
    private final Vec3 way = new Vec3();
    private final Vec3 down = new Vec3();
    private final Vec3 side = new Vec3();
    private final Vec3 rate = new Vec3();
    private final Vec3 force = new Vec3();
    private final Vec3 vector = new Vec3();

    /** Of the seeding that is under way. */
    private double baseScore;

    private boolean first;

    private double headingVariance;

    Seeds(EstimatorSettings settings, Families families, Aids aids, North north, Supplier<Member> factory) {
        this.families = families;
        this.aids = aids;
        this.north = north;
        seed = factory.get();
        parent = factory.get();
        prior = settings.motion();
        cruiseSpeed = settings.cruiseSpeed()
                .orElse(
                        prior == Motion.BOAT
                                ? Physics.TOWN_SPEED / 3
                                : prior == Motion.GROUND ? 2 * Physics.TOWN_SPEED : Physics.CRUISE_SPEED);
    }

    /** The next families begin at that score, and with the heading of that attitude. */
    Seeds from(double score, Quat attitude, double headingUncertainty, boolean isFirst) {
        first = isFirst;
        baseScore = score;
        start.set(attitude);
        headingVariance = headingUncertainty;
        return this;
    }

    /** Every start that a sensor of which nothing is known may have had. */
    void seedUnknown(Epoch epoch) {
        seed(epoch, Start.GOOD_SENSOR, blank(SensorGrade.GOOD));
        seed(epoch, Start.STOCK_SENSOR, blank(SensorGrade.STOCK));
    }

    /** Every start for a sensor that is known. */
    void seedKnown(Epoch epoch, Member memory) {
        seed(
                epoch,
                memory.filter.speedSquared() > Physics.SLOW_SPEED * Physics.SLOW_SPEED
                        ? Start.WAS_UNDER_WAY
                        : Start.WAS_SLOW,
                memory);
    }

    /** At rest, with a sensor of which nothing is known. */
    void seedUnknownRest(Epoch epoch) {
        seed(epoch, Start.ONLY_REST, blank(SensorGrade.GOOD));
        seed(epoch, Start.ONLY_REST, blank(SensorGrade.STOCK));
    }

    /** The same sensor at rest, levelled afresh, and perhaps with a new bias. */
    void seedRest(Epoch epoch, Member leader, boolean newBias) {
        parent.copyFrom(leader, 0);
        if (newBias) {
            parent.filter.kalman.reset(States.GYRO_BIAS, 3, 0, SensorGrade.STOCK.gyroBias * SensorGrade.STOCK.gyroBias);
            parent.rest.seconds = 0;
        }
        seed(epoch, Start.ONLY_REST, parent);
    }

    /** A member that knows nothing but the sensor's grade. It is reused. */
    Member blank(SensorGrade grade) {
        parent.filter.resetSensor(grade);
        parent.filter.resetMotion(pose.set(1, 0, 0, 0), vector.clear());
        GnssAid.reset(parent.filter);
        AirspeedAid.reset(parent.filter);
        parent.rest.seconds = parent.biasAge = 0;
        parent.rest.stood = parent.rest.confirmed = false;
        parent.unseen.forget();
        return parent;
    }

    private void seed(Epoch epoch, List<Start> starts, Member known) {
        for (int i = 0; i < starts.size(); i++) {
            Start start = starts.get(i);
            double speed = speed(epoch, start, known);
            if (speed >= 0 && (start != Start.AT_REST || known.rest.mayStart(epoch, !first))) {
                seed.copyFrom(known, 0).score = baseScore - cost(start);
                Vec3 direction = start == Start.AS_BEFORE
                        ? known.filter.kalman.read(States.BODY_VELOCITY, way).scale(1 / way.norm())
                        : forward(epoch, start.quarter);
                found(epoch, seed, start.turning, direction, speed);
            }
        }
    }

    /** In m/s; NaN if the readings rule that start out. */
    private double speed(Epoch epoch, Start start, Member known) {
        double measured = aids.speed();
        return switch (start.pace) {
            case SLOW -> measured > 0 ? Double.NaN : 0;
            case TOWN -> measured > 0 ? Double.NaN : Physics.TOWN_SPEED;
            case FAST -> measured > 0 ? measured : cruiseSpeed;
            case AS_BEFORE -> measured > 0 ? measured : Math.sqrt(known.filter.speedSquared());
            case BY_LOAD -> {
                double pull = Math.sqrt(epoch.force.normSquared() - ImuSample.GRAVITY * ImuSample.GRAVITY);
                double speed = pull / epoch.rate.norm();
                boolean steep = pull > Physics.USUAL_BANK * ImuSample.GRAVITY
                        && speed > Physics.TOWN_SPEED
                        && speed < Physics.FASTEST_TURNING_SPEED;
                yield measured == 0 && steep ? speed : Double.NaN;
            }
        };
    }

    /** How unlikely that start is, in nats. */
    private double cost(Start start) {
        boolean named = prior != Motion.AUTO && prior != Motion.FREE;
        double side = start.quarter == 0 ? 0 : named ? FittedBank.NAMED_SIDE_COST : FittedBank.SIDE_COST;
        double turn = start.turning == Turning.LEFT || start.turning == Turning.RIGHT ? FittedBank.TURN_COST : 0;
        return side
                + turn
                + switch (start.pace) {
                    case SLOW, AS_BEFORE -> 0;
                    case TOWN, BY_LOAD -> FittedBank.FAST_COST;
                    case FAST -> aids.speed() > 0 || named ? 0 : FittedBank.FAST_COST;
                };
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

    private void found(Epoch epoch, Member member, Turning turning, Vec3 direction, double speed) {
        NavigationFilter filter = member.filter;
        boolean wasUnderWay = filter.isUnderWay();
        member.score += expectRate(epoch, filter, turning, direction, speed);
        meanForce(epoch, filter.kalman.read(States.GYRO_BIAS, vector));
        filter.correctImpulse(force, 1);
        rate.set(epoch.rate).subtract(filter.kalman.read(States.GYRO_BIAS, vector));
        vector.set(direction).scale(speed);
        // What is left of the force without the centripetal part is gravity's.
        levelling.relevel(pose.set(start), force.subtract(side.setCross(rate, vector)));
        double load = (force.norm() - ImuSample.GRAVITY) / FittedBank.LOAD_SPREAD;
        member.score -= load * load / 2;
        filter.resetMotion(pose, vector);
        filter.addTurnNoise(
                FittedBank.SEED_TILT * FittedBank.SEED_TILT + FittedBank.SEED_TILT_AGITATION * epoch.agitation, 0);
        filter.kalman.addNoise(States.TURN + 2, 1, headingVariance);
        filter.addSpeedNoise(direction, speed * speed * FittedBank.SPEED_SPREAD * FittedBank.SPEED_SPREAD);
        boolean atRest = turning == Turning.NOT_AT_ALL;
        if (atRest) {
            levelOnGravity(epoch, filter);
            double gliding =
                    member.rest.hasHappened() && !wasUnderWay ? 0 : Physics.UNSEEN_SPEED * Physics.UNSEEN_SPEED;
            filter.addSpeedNoise(forward(epoch, 0), gliding);
            filter.addSpeedNoise(forward(epoch, 1), gliding * FittedBank.SIDEWAYS_SHARE * FittedBank.SIDEWAYS_SHARE);
            member.score += FittedBank.REST_HEAD_START - RestAid.scatterPenalty(epoch);
        } else {
            filter.kalman.addNoise(States.VELOCITY, 3, FittedBank.SEED_VELOCITY * FittedBank.SEED_VELOCITY);
            filter.addSpeedNoise(
                    speed == 0
                            ? Physics.SLOW_SPEED * Physics.SLOW_SPEED
                            : speed * speed * FittedBank.WAY_SPREAD * FittedBank.WAY_SPREAD);
        }
        if (aids.gnss.northKnown) {
            north.point(filter, epoch, 0);
        }
        filter.kalman.mark(filter.attitude);
        member.regime = atRest ? Regime.REST : speed == 0 ? Regime.CRUISE : Regime.SPEEDING;
        member.biasAge = member.meanTestRatio = member.excessSquared = 0;
        member.rest.found(atRest);
        member.unseen.found(speed > 0);
        families.add(member);
    }

    /** At rest the force is gravity's alone, so tilt is as well known as the accelerometer's errors are. */
    private void levelOnGravity(Epoch epoch, NavigationFilter filter) {
        for (int axis = 0; axis < 2; axis++) {
            past.at(filter, epoch, epoch.seconds);
            Jacobian row = past.gainedRow(filter, side.set(1 - axis, axis, 0));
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
        double steepest = Math.sqrt(Math.max(Physics.USUAL_BANK * Physics.USUAL_BANK, load * load - 1));
        double bank = switch (turning) {
            case NOT_AT_ALL, STRAIGHT -> 0;
            case LEFT -> -steepest;
            case RIGHT -> steepest;
            case ANYHOW -> Math.max(-2, Math.min(2, load * rate.dot(down) * speed / ImuSample.GRAVITY));
        };
        down.addScaled(side.setCross(down, direction), bank).scale(1 / down.norm());
        double turn = turning == Turning.ANYHOW || bank == 0 ? 0 : ImuSample.GRAVITY * bank / speed;
        double spread = turning == Turning.ANYHOW
                ? FittedBank.ANY_RATE
                : Math.max(FittedBank.STRAIGHT_RATE, Math.abs(turn) / 2);
        double scatter = FittedBank.SEED_SCATTER_SHARE * epoch.rateVariance;
        double tilting = FittedBank.TILTING_RATE * FittedBank.TILTING_RATE + scatter;
        // The families that are alive were not scored on this, so it counts only against what any stock gyro would get.
        fit.clear().penalise(-1.5 * StrictMath.log(SensorGrade.STOCK.gyroBias * SensorGrade.STOCK.gyroBias + tilting));
        double vertical = spread * spread + scatter / 3;
        if (turning == Turning.NOT_AT_ALL) {
            vertical = tilting = RestAid.noise(epoch);
        }
        expect(kalman, down, rate.dot(down) - turn, vertical, turning);
        // Two level axes: any that is square to the vertical, and the one square to both.
        side.setCross(down, Math.abs(down.x) < 0.5 ? side.set(1, 0, 0) : side.set(0, 1, 0));
        side.scale(1 / side.norm());
        expect(kalman, side, rate.dot(side), tilting, turning);
        side.setCross(down, side);
        expect(kalman, side, rate.dot(side), tilting, turning);
        kalman.commit();
        return fit.logLikelihood();
    }

    /** True rates have long tails, and a chip's bias has none. So a rate far beyond both is motion. */
    private void expect(Kalman kalman, Vec3 axis, double excess, double variance, Turning turning) {
        Jacobian row = kalman.row().plus(States.GYRO_BIAS, axis);
        double beyond = excess * excess / (FittedBank.RATE_TAIL * FittedBank.RATE_TAIL) - kalman.variance(row);
        kalman.update(row, excess, turning == Turning.ANYHOW ? Math.max(variance, beyond) : variance, fit);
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

package dev.plumbline.estimation.aiding;

import dev.plumbline.estimation.Outcome;
import dev.plumbline.estimation.constants.FittedModel;
import dev.plumbline.estimation.constants.Physics;
import dev.plumbline.estimation.filter.Dynamics;
import dev.plumbline.estimation.filter.Innovations;
import dev.plumbline.estimation.filter.Jacobian;
import dev.plumbline.estimation.filter.NavigationFilter;
import dev.plumbline.estimation.filter.States;
import dev.plumbline.estimation.strapdown.Epoch;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * Velocity through the air plus the wind equals the receiver's velocity, as it was a learned moment ago.
 *
 * <p>Until north is known, or when there is no track, only its size is used. A fix that exactly repeats the last may be
 * a receiver that has frozen, or one that reports zero for want of a signal. It is therefore no evidence for or against
 * any filter, and once refused it stays refused.
 */
public final class GnssAid implements Measurement, Stateful {
    public final Feed feed = new Feed();

    /** Whether the filters' world axes point north. The bank turns them so. */
    public boolean northKnown;

    private final GnssFix fix = new GnssFix();
    private final GnssFix previous = new GnssFix();
    private final PastVelocity past = new PastVelocity();
    private final Vec3 along = new Vec3();
    private final Vec3 ground = new Vec3();
    private final Vec3 wind = new Vec3();
    private final Innovations unscored = new Innovations();

    /** A fix has come in this epoch; and it differed from the one before. */
    private boolean pending;

    private boolean fresh;

    private boolean changesAsFelt;
    private double toProve;

    /** Modules with no receiver fill in zeros, so a speed that has only ever read zero is absent once it is refused. */
    private boolean alive;

    void accept(GnssFix next) {
        boolean repeats = next.groundSpeed() == fix.groundSpeed()
                && (next.groundSpeed() == 0 || Double.compare(next.track(), fix.track()) == 0);
        if (!repeats || !fresh) {
            fix.copyFrom(next);
        }
        pending = true;
        fresh |= !repeats;
        alive |= next.groundSpeed() != 0;
    }

    /** This epoch's, or 0 if it shows none. */
    double speed() {
        return fresh && fix.groundSpeed() >= Physics.LEAST_TRACK_SPEED ? fix.groundSpeed() : 0;
    }

    /** Whether this epoch's fix shows which way the vehicle is going. */
    public boolean hasTrack() {
        return speed() > 0 && !Double.isNaN(fix.track());
    }

    public GnssFix fix() {
        return fix;
    }

    /** How long before the epoch's end that filter takes the fix's velocity to have held. */
    public double age(NavigationFilter filter, Epoch epoch) {
        return Math.max(0, filter.kalman.x[States.GNSS_DELAY] + epoch.time - fix.time());
    }

    /** Holds the change of velocity since the last epoch's fix against what the leading filter felt meanwhile. */
    void review(NavigationFilter leader, Epoch epoch, boolean refused) {
        if (!fresh || !(fix.time() > previous.time())) {
            changesAsFelt = false;
            return;
        }
        double now = fix.groundSpeed();
        double then = previous.groundSpeed();
        double turn = fix.track() - previous.track();
        double squared = now * now + then * then - 2 * now * then * (Double.isNaN(turn) ? 1 : StrictMath.cos(turn));
        double age = age(leader, epoch);
        ground.set(past.at(leader, epoch, age).velocity);
        ground.subtract(past.at(leader, epoch, age + fix.time() - previous.time()).velocity).z = 0;
        double felt = ground.norm();
        changesAsFelt = Math.abs(Math.sqrt(Math.max(0, squared)) - felt) < FittedModel.GNSS_REPEAT_NOISE + felt / 4;
        if (refused && feed.isLost()) {
            toProve = FittedModel.GNSS_PROBATION;
        } else if (!refused && changesAsFelt) {
            toProve = Math.max(0, toProve - Math.max(0, felt - FittedModel.GNSS_REPEAT_NOISE));
        }
    }

    /** Whether the receiver seems sound in itself, so that a lasting disagreement is the filters' fault. */
    public boolean changesAsFelt() {
        return changesAsFelt;
    }

    /** Starts the state that belongs to this aid. */
    public static void reset(NavigationFilter filter) {
        filter.kalman.reset(
                States.GNSS_DELAY, 1, Physics.USUAL_GNSS_DELAY, Physics.GNSS_DELAY_SIGMA * Physics.GNSS_DELAY_SIGMA);
    }

    @Override
    public void fuse(NavigationFilter filter, Epoch epoch, Dynamics dynamics, Innovations fit) {
        if (!pending || (hasTrack() && !northKnown)) {
            return;
        }
        boolean stands = fix.groundSpeed() == 0;
        if (!fresh && feed.outcome() == Outcome.REJECTED && !(stands && dynamics.atRest() && !filter.isUnderWay())) {
            fit.outcome = Outcome.REJECTED;
            return;
        }
        double[] x = filter.kalman.x;
        x[States.GNSS_DELAY] = Math.max(0, Math.min(Physics.LONGEST_GNSS_DELAY, x[States.GNSS_DELAY]));
        boolean informative = fresh && !stands;
        // Faults last, so after a refusal no filter may gain by bending to the next fix.
        Innovations sum = informative && toProve == 0 && feed.outcome() != Outcome.REJECTED ? fit : unscored.clear();
        double noise = informative ? FittedModel.GNSS_NOISE : FittedModel.GNSS_REPEAT_NOISE;
        double variance = noise * noise + FittedModel.GNSS_AGITATION * epoch.agitation;
        past.at(filter, epoch, age(filter, epoch));
        ground.set(past.velocity).add(filter.kalman.read(States.WIND, wind));
        boolean fused = fuseLevel(filter, variance, sum);
        if (!Double.isNaN(fix.verticalSpeed())) {
            // A receiver's height is about half as good as its position.
            fuseAlong(filter, along.set(0, 0, 1), -fix.verticalSpeed(), 4 * variance, sum);
        }
        fit.outcome = fused ? Outcome.FUSED : Outcome.REJECTED;
    }

    private boolean fuseLevel(NavigationFilter filter, double variance, Innovations fit) {
        double speed = fix.groundSpeed();
        boolean directed = northKnown && !Double.isNaN(fix.track());
        if (directed || speed < Physics.LEAST_TRACK_SPEED) {
            // A slow speed of unknown direction is a velocity of zero, give or take that speed.
            double north = directed ? speed * StrictMath.cos(fix.track()) : 0;
            double east = directed ? speed * StrictMath.sin(fix.track()) : 0;
            double widened = directed ? variance : variance + speed * speed;
            boolean fused = fuseAlong(filter, along.set(1, 0, 0), north, widened, fit);
            return fuseAlong(filter, along.set(0, 1, 0), east, widened, fit) && fused;
        }
        along.set(ground.x, ground.y, 0);
        if (along.norm() < Physics.LEAST_TRACK_SPEED / 3) {
            along.set(filter.rotation.xx + Double.MIN_NORMAL, filter.rotation.yx, 0);
        }
        return fuseAlong(filter, along.scale(1 / along.norm()), speed, variance, fit);
    }

    private boolean fuseAlong(
            NavigationFilter filter, Vec3 direction, double measured, double variance, Innovations fit) {
        // The true velocity is the estimated one turned by θ.
        Jacobian row = past.row(filter, direction)
                .plus(States.TURN, wind.setCross(past.velocity, direction))
                .plus(States.WIND, direction)
                .plus(States.GNSS_DELAY, -past.acceleration.dot(direction));
        return PastVelocity.fuse(filter.kalman, row, measured - ground.dot(direction), variance, fit);
    }

    /** The square of what the filter's wind exceeds any likely one by, as a share. A wrong heading is hidden in wind. */
    public double excessWindSquared(NavigationFilter filter) {
        if (!northKnown || !feed.isInUse()) {
            return 0;
        }
        double limit = Physics.STRONG_WIND + Physics.STRONG_WIND_SHARE * fix.groundSpeed();
        double excess = Math.max(0, filter.kalman.read(States.WIND, wind).norm() / limit - 1);
        return excess * excess;
    }

    /** What the outputs say of this aid. */
    public Outcome outcome() {
        return alive || feed.outcome() == Outcome.FUSED ? feed.outcome() : Outcome.ABSENT;
    }

    public boolean isLost() {
        return alive && feed.isLost();
    }

    void endEpoch(double seconds, boolean refused) {
        if (feed.pass(seconds, pending) && !refused) {
            feed.fused();
        }
        previous.copyFrom(fix);
        pending = fresh = false;
    }

    void restart() {
        feed.restart();
        pending = fresh = northKnown = false;
        fix.at(Double.NaN);
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("feed", feed);
        state.part("fix", fix);
        state.part("previous", previous);
        northKnown = state.value("north known", northKnown);
        pending = state.value("pending", pending);
        fresh = state.value("fresh", fresh);
        toProve = state.value("to prove", toProve);
        alive = state.value("alive", alive);
    }
}

package dev.plumbline.estimation.bank;

import dev.plumbline.estimation.aiding.Aids;
import dev.plumbline.estimation.constants.FittedBank;
import dev.plumbline.estimation.filter.NavigationFilter;
import dev.plumbline.estimation.filter.States;
import dev.plumbline.estimation.strapdown.Epoch;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One account of the sensor and of how the vehicle started, with a member for each {@link Regime}.
 *
 * <p>A member that has fallen further behind the best than its regime's cost would do better to change regime now. So
 * it becomes a copy of the best, less that cost. This is the Viterbi algorithm: each member holds the likeliest history
 * that ends in its regime.
 */
final class Family implements Stateful {
    /** In the order of the regimes. */
    final Member[] members;

    private final Vec3 mine = new Vec3();
    private final Vec3 theirs = new Vec3();
    private Regime best = Regime.CRUISE;

    Family(Supplier<Member> factory) {
        members = Stream.generate(factory).limit(Regime.ALL.size()).toArray(Member[]::new);
    }

    Member best() {
        return members[best.ordinal()];
    }

    boolean isActive() {
        return best().active;
    }

    /** Begins with a copy of that member alone. */
    void found(Member founder) {
        drop();
        best = founder.regime;
        best().copyFrom(founder, 0);
    }

    void drop() {
        for (Member member : members) {
            member.active = false;
        }
    }

    void elect() {
        for (Member member : members) {
            if (member.active && (!isActive() || member.score > best().score)) {
                best = member.regime;
            }
        }
    }

    /** Readies the members for the epoch. A regime that cannot explain it, or cannot be told apart, is left out. */
    void reseed(Epoch epoch, Aids aids) {
        Member leader = best();
        if (best.atRest() && !leader.isProven()) {
            // A family that was founded on rest must bear that out before any other regime may inherit its head start.
            leader.active = leader.rest.fitsRate(epoch);
            return;
        }
        for (int i = 0; i < members.length; i++) {
            Regime regime = Regime.ALL.get(i);
            Member member = members[i];
            if (regime == best) {
                continue;
            }
            if (!isPossible(regime, leader, epoch, aids)) {
                member.active = false;
                continue;
            }
            boolean spared = regime.atRest() && (member.isGaining(leader, FittedBank.REST_GAIN) || member.age < 1.5);
            if (!member.active || (member.score < leader.ownScore() - regime.cost && !spared)) {
                // At its founding no kind of motion is a change.
                double cost = leader.isProven() || regime.atRest() || regime == Regime.ICING ? regime.cost : 0;
                member.changeFrom(leader, regime, cost, epoch);
            }
        }
        leader.active &= !best.atRest() || leader.rest.mayGoOn(epoch);
    }

    /**
     * Takes the members across the epoch. A change from cruising to a looser regime pays only in an epoch that
     * surprises. In any other it is put off: the member begins afresh at the epoch's end, which saves running it.
     */
    void advance(Epoch epoch) {
        Member leader = best();
        boolean cruising = best == Regime.CRUISE && leader.isProven();
        if (leader.active) {
            leader.advance(epoch);
        }
        boolean putOff = cruising && leader.active && leader.unsurprised;
        for (Member member : members) {
            if (member == leader || !member.active) {
                continue;
            }
            if (putOff && member.age == 0 && !member.regime.atRest()) {
                member.changeFrom(leader, member.regime, member.regime.cost, epoch);
            } else {
                member.advance(epoch);
            }
        }
    }

    private static boolean isPossible(Regime regime, Member leader, Epoch epoch, Aids aids) {
        return switch (regime) {
            case REST -> aids.speed() == 0 && leader.rest.mayBegin(epoch);
            case SHAKEN -> aids.gnss.northKnown && !epoch.isSteady();
            case ICING -> aids.airspeed.isFlying();
            // What has a pitot has wings.
            case ROTOR -> !aids.airspeed.isFlying();
            case CRUISE, SPEEDING, DRIFT -> true;
        };
    }

    /** Whether the two have come to the same account, so that one of them will do. */
    boolean isTwinOf(Family other, boolean northKnown) {
        NavigationFilter a = best().filter;
        NavigationFilter b = other.best().filter;
        double tilt = Math.min(a.tiltVariance(), b.tiltVariance());
        double bias = Math.min(a.kalman.variance(States.GYRO_BIAS, 3), b.kalman.variance(States.GYRO_BIAS, 3));
        double speed = a.kalman.variance(States.BODY_VELOCITY, 3) + 1;
        return a.grade == b.grade
                && best().biasAge > 2
                && a.down(mine).distanceSquared(b.down(theirs)) < FittedBank.TWIN_TILT * tilt
                && apart(a, b, States.BODY_VELOCITY) < FittedBank.TWIN_SPEED * speed
                && apart(a, b, States.GYRO_BIAS) < FittedBank.TWIN_BIAS * bias
                && (!northKnown || Math.abs(a.attitude.dot(b.attitude)) > 0.9975);
    }

    private double apart(NavigationFilter a, NavigationFilter b, int block) {
        return a.kalman.read(block, mine).distanceSquared(b.kalman.read(block, theirs));
    }

    @Override
    public void transfer(StateTransfer state) {
        best = state.value("best", best);
        for (Member member : members) {
            state.part("member", member);
        }
    }
}

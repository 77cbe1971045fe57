package dev.plumbline.estimation.bank;

import dev.plumbline.estimation.filter.NavigationFilter;
import dev.plumbline.estimation.filter.States;
import dev.plumbline.estimation.strapdown.Epoch;
import dev.plumbline.geometry.mutable.Vec3;
import java.util.List;

/** What the leader may have got wrong without noticing, and what each would leave unknown. */
enum Fault {
    /** The gyro reported a turn that did not happen. */
    GLITCH(2, 18, 0, 0.55, 0, 0.3),

    /** Its bias has jumped. A long rest is evidence for the old bias, and makes this dearer. */
    BIAS_STEP(3, 13, 0.1, 0.01, 0.03, 0.25),

    /** The vehicle has been going fast all along, too smoothly for that to show. */
    SPEED(1, 14, 0, 0, 0, 40),

    /** Something went wrong a while ago, and what has looked like speeding up ever since is a tilt. */
    LONG_AGO(1, 25, 0.2, 0.55, 0.04, 12);

    static final List<Fault> ALL = List.of(values());

    /** Beyond this, in s, more rest adds nothing. */
    private static final double MOST_REST = 28;

    /** How many onsets are followed at once. With one every other epoch, this sets how long a fault has to show. */
    final int onsets;

    /** In nats, and nats for each second of rest. */
    private final double cost;

    private final double restCost;

    /** Standard deviations, at full size: of the attitude in rad, the gyro's bias in rad/s, and the speed in m/s. */
    private final double turn;

    private final double bias;
    private final double speed;

    Fault(int onsets, double cost, double restCost, double turn, double bias, double speed) {
        this.onsets = onsets;
        this.cost = cost;
        this.restCost = restCost;
        this.turn = turn;
        this.bias = bias;
        this.speed = speed;
    }

    /**
     * How large it can have been in this epoch, as a share of its full size. A sudden fault of the gyro shows in the
     * gyro's own readings, so a vehicle that speeds up smoothly is never suspected of one.
     */
    double size(Epoch epoch, Member leader, Vec3 scratch) {
        double shown = switch (this) {
            case GLITCH ->
                Math.sqrt(leader.filter.kalman.read(States.GYRO_BIAS, scratch).distanceSquared(epoch.rate))
                        * epoch.seconds
                        / turn;
            case BIAS_STEP -> Math.sqrt(epoch.rate.distanceSquared(epoch.previousRate)) / bias;
            case SPEED, LONG_AGO -> 1;
        };
        return Math.min(1, 1.5 * shown);
    }

    /** Makes the challenger a copy of the leader to which this happens now. A sudden fault leaves the regime as it was. */
    void inflict(Member challenger, Member leader, Epoch epoch, double size, boolean northKnown) {
        challenger
                .copyFrom(leader, cost + restCost * Math.min(leader.restSeconds, MOST_REST))
                .repay(epoch);
        challenger.regime = leader.regime.atRest() || onsets == 1 ? Regime.CRUISE : leader.regime;
        NavigationFilter filter = challenger.filter;
        double turnVariance = size * size * turn * turn;
        filter.addTurnNoise(turnVariance, northKnown ? turnVariance : 0);
        filter.addSpeedNoise(speed * speed);
        // The leader may already have bent its velocity and excursion a little to fit.
        filter.kalman.addNoise(States.VELOCITY, 6, Math.min(1, speed * speed));
        if (bias > 0) {
            filter.kalman.addNoise(States.GYRO_BIAS, 3, size * size * bias * bias);
            challenger.biasAge = challenger.restSeconds = 0;
        }
    }
}

package dev.plumbline.estimation.bank;

import dev.plumbline.estimation.constants.FittedBank;
import dev.plumbline.estimation.filter.NavigationFilter;
import dev.plumbline.estimation.filter.SensorGrade;
import dev.plumbline.estimation.filter.States;
import dev.plumbline.estimation.strapdown.Epoch;
import dev.plumbline.geometry.mutable.Vec3;
import java.util.List;

/** What the leader may have got wrong without noticing, and what each would leave unknown. */
enum Fault {
    /** The gyro reported a turn that did not happen. */
    GLITCH(2, 18, 0, 0.45, 0, 0.3),

    /** Its bias has jumped. A long rest is evidence for the old bias, and makes this dearer. */
    BIAS_STEP(3, 16, 0.1, 0.01, 0.03, 0.25),

    /** The vehicle has been going fast all along, too smoothly for that to show. */
    SPEED(1, 14, 0, 0, 0, 40),

    /**
     * The bias and the speed were misjudged a while ago. Tilt is not thrown open: it has no cause to jump, and a rival
     * that let it would take every long acceleration for a tilt.
     */
    LONG_AGO(1, 25, 0.2, 0, 0.04, 25);

    static final List<Fault> ALL = List.of(values());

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
     * gyro's own readings, so a vehicle that speeds up smoothly is never suspected of one. A speed that is measured, or that turning shows, is not doubted.
     */
    double size(Epoch epoch, Member leader, Vec3 scratch) {
        double shown = switch (this) {
            case GLITCH ->
                Math.sqrt(leader.filter.kalman.read(States.GYRO_BIAS, scratch).distanceSquared(epoch.rate))
                        * epoch.seconds
                        / turn;
            case BIAS_STEP -> Math.sqrt(epoch.rate.distanceSquared(epoch.previousRate)) / bias;
            case SPEED ->
                leader.aids.knowsSpeed()
                                || epoch.swing() > FittedBank.SPEED_SHOWING_RATE * FittedBank.SPEED_SHOWING_RATE
                        ? 0
                        : 1;
            case LONG_AGO -> leader.aids.knowsSpeed() || leader.filter.speedSquared() < 1 ? 0 : 1;
        };
        double abrupt = switch (this) {
            case GLITCH -> FittedBank.GLITCH_SECONDS * Math.sqrt(epoch.jumpSquared) / turn;
            case BIAS_STEP -> Math.sqrt(epoch.jumpSquared) / bias;
            case SPEED, LONG_AGO -> 1;
        };
        return Math.min(1, 1.5 * Math.min(shown, abrupt));
    }

    void addTurn(Member challenger, double size, boolean northKnown) {
        double variance = size * size * turn * turn;
        challenger.filter.addTurnNoise(variance, northKnown ? variance : 0);
    }

    /** Makes the challenger a copy of the leader to which this happens now. A sudden fault leaves the regime as it was. */
    void inflict(Member challenger, Member leader, Epoch epoch, double size, boolean northKnown, Vec3 scratch) {
        challenger.copyFrom(leader, cost + restCost * Math.min(leader.rest.seconds, FittedBank.MOST_REST_SECONDS));
        challenger.rest.change(epoch, false);
        challenger.regime = leader.regime.atRest() || onsets == 1 ? Regime.CRUISE : leader.regime;
        if (this != SPEED) {
            // It may just as well have been speeding up, and only time can tell.
            challenger.unseen.suspectSpeedChange(this == LONG_AGO ? 0 : FittedBank.FAULT_AGE);
        } else if (!leader.rest.confirmed) {
            // Then its rest was smooth flight, and may have been a turn.
            challenger.rest.seconds = 0;
        }
        NavigationFilter filter = challenger.filter;
        addTurn(challenger, size, northKnown);
        filter.addSpeedNoise(speed * speed);
        // The leader may already have bent its velocity and excursion a little to fit.
        filter.kalman.addNoise(States.VELOCITY, 6, Math.min(1, speed * speed));
        if (bias > 0) {
            // After a rest, an old mistake in the bias is seldom larger than the bias that it led to.
            double learned = filter.kalman.read(States.GYRO_BIAS, scratch).norm();
            double sigma = this == LONG_AGO && leader.rest.hasHappened()
                    ? Math.min(bias, SensorGrade.GOOD.gyroBias + learned)
                    : size * bias;
            filter.kalman.addNoise(States.GYRO_BIAS, 3, sigma * sigma);
            challenger.biasAge = challenger.rest.seconds = 0;
        }
    }
}

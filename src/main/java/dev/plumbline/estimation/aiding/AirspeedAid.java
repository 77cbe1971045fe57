package dev.plumbline.estimation.aiding;

import dev.plumbline.estimation.Outcome;
import dev.plumbline.estimation.constants.FittedModel;
import dev.plumbline.estimation.constants.Physics;
import dev.plumbline.estimation.filter.Dynamics;
import dev.plumbline.estimation.filter.Innovations;
import dev.plumbline.estimation.filter.Jacobian;
import dev.plumbline.estimation.filter.Kalman;
import dev.plumbline.estimation.filter.NavigationFilter;
import dev.plumbline.estimation.filter.States;
import dev.plumbline.estimation.strapdown.Epoch;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** The size of the velocity through the air equals the airspeed, give or take a learned factor. */
public final class AirspeedAid implements Measurement, Stateful {
    public final Feed feed = new Feed();

    private final PastVelocity past = new PastVelocity();
    private final Vec3 along = new Vec3();

    /** Sums of this epoch's readings and their times. */
    private double sum;

    private double timeSum;
    private int count;

    /** Senders with no pitot fill in zeros, so airspeed counts only once it has read something else. */
    private boolean alive;

    private boolean flying;

    void accept(AirData air) {
        alive |= air.airspeed() != 0;
        if (alive) {
            sum += air.airspeed();
            timeSum += air.time();
            count++;
        }
    }

    /** This epoch's, or 0 if it shows none. */
    double speed() {
        return count > 0 && sum / count > Physics.LEAST_FLYING_SPEED ? sum / count : 0;
    }

    public boolean isFlying() {
        return flying;
    }

    /** Starts the state that belongs to this aid. */
    public static void reset(NavigationFilter filter) {
        filter.kalman.reset(States.PITOT_SCALE, 1, 0, Physics.PITOT_SCALE_SIGMA * Physics.PITOT_SCALE_SIGMA);
    }

    @Override
    public void fuse(NavigationFilter filter, Epoch epoch, Dynamics dynamics, Innovations fit) {
        if (count == 0) {
            return;
        }
        double reading = speed();
        if (reading == 0) {
            // A blocked pitot reads nothing at any speed, so this is never evidence against a filter.
            boolean slow = filter.speedSquared() < 4 * Physics.LEAST_FLYING_SPEED * Physics.LEAST_FLYING_SPEED;
            fit.outcome = slow && (dynamics.atRest() || !feed.isLost()) ? Outcome.FUSED : Outcome.REJECTED;
            return;
        }
        Kalman kalman = filter.kalman;
        double walk = FittedModel.PITOT_SCALE_WALK + dynamics.pitotDrift() * (1 + kalman.x[States.PITOT_SCALE]);
        kalman.addNoise(States.PITOT_SCALE, 1, walk * walk * epoch.seconds);
        Vec3 velocity = past.at(filter, epoch, Math.max(0, epoch.time - timeSum / count)).velocity;
        if (velocity.norm() < FittedModel.PITOT_NOISE) {
            along.set(1, 0, 0).transform(filter.rotation);
        } else {
            along.set(velocity).scale(1 / velocity.norm());
        }
        double innovation = reading * (1 + kalman.x[States.PITOT_SCALE]) - velocity.dot(along);
        double pressure = FittedModel.PRESSURE_NOISE / reading;
        Jacobian row = past.row(filter, along).plus(States.PITOT_SCALE, -reading);
        boolean fused = PastVelocity.fuse(
                kalman, row, innovation, FittedModel.PITOT_NOISE * FittedModel.PITOT_NOISE + pressure * pressure, fit);
        fit.outcome = fused ? Outcome.FUSED : Outcome.REJECTED;
        boolean sideways = Math.abs(kalman.x[States.BODY_VELOCITY + 1]) > Math.abs(kalman.x[States.BODY_VELOCITY]);
        kalman.observe(
                States.BODY_VELOCITY + (sideways ? 0 : 1),
                0,
                FittedModel.SLIP * FittedModel.SLIP * reading * reading / epoch.seconds,
                null);
    }

    void endEpoch(double seconds, boolean refused) {
        if (feed.pass(seconds, count > 0) && !refused) {
            feed.fused();
            flying = speed() > 0;
        }
        sum = timeSum = 0;
        count = 0;
    }

    void restart() {
        endEpoch(0, true);
        feed.restart();
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("feed", feed);
        sum = state.value("sum", sum);
        timeSum = state.value("time sum", timeSum);
        count = state.value("count", count);
        alive = state.value("alive", alive);
        flying = state.value("flying", flying);
    }
}

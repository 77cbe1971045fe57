package dev.plumbline.estimation.tracking;

import dev.plumbline.estimation.Motion;
import dev.plumbline.estimation.bank.Member;
import dev.plumbline.estimation.bank.Regime;
import dev.plumbline.estimation.filter.NavigationFilter;
import dev.plumbline.estimation.filter.States;
import dev.plumbline.estimation.strapdown.Epoch;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;
import java.util.List;

/**
 * Says what the motion seems to be, for people to read. The attitude does not depend on it; whether heave is shown does.
 *
 * <p>Each epoch in motion votes, and old votes fade. What goes fast and banks into its turns, or hangs on a rotor, is an
 * aircraft; what turns flat is on the ground; what keeps rocking slowly is a boat.
 */
final class VehicleGuess implements Stateful {
    private static final List<Motion> KINDS = List.of(Motion.values());

    private static final double MEMORY_SECONDS = 60;

    /** In m/s: faster than anyone on foot, and than traffic. */
    private static final double VEHICLE_SPEED = 5;

    private static final double FLYING_SPEED = 45;

    /** A turn shows its bank from this centripetal acceleration on, in g. */
    private static final double TELLING_TURN = 0.12;

    /** Waves rock a boat at between this rate and twenty times as much, rad/s. */
    private static final double WAVE_RATE = 0.015;

    private final double[] votes = new double[KINDS.size()];
    private final Vec3 rate = new Vec3();
    private final Vec3 down = new Vec3();
    private final Vec3 meanDown = new Vec3();

    /** Mean squares of the rate of roll and pitch: of the epochs' means, and within the epochs. */
    private double slowRocking;

    private double quickRocking;
    private Motion guess = Motion.AUTO;

    /** Takes an epoch, and returns the guess so far: {@link Motion#AUTO} until there has been some motion. */
    Motion watch(Member leader, Epoch epoch, boolean hasAirspeed) {
        NavigationFilter filter = leader.filter;
        if (!leader.rest.isNow()) {
            double share = epoch.seconds / MEMORY_SECONDS;
            rate.set(epoch.rate).subtract(filter.kalman.read(States.GYRO_BIAS, down));
            double turn = rate.dot(filter.down(down));
            meanDown.follow(down, meanDown.normSquared() == 0 ? 1 : 6 * share);
            slowRocking += 6 * share * (rate.normSquared() - turn * turn - slowRocking);
            quickRocking += 6 * share * (3 * epoch.rateVariance - quickRocking);
            for (int i = 0; i < votes.length; i++) {
                votes[i] *= 1 - share;
            }
            vote(leader, turn, hasAirspeed);
        }
        // A guess stands until another has the votes.
        int most = guess.ordinal();
        for (int i = 0; i < votes.length; i++) {
            most = votes[i] > Math.max(votes[most], 2) ? i : most;
        }
        guess = KINDS.get(most);
        return guess;
    }

    private void vote(Member leader, double turn, boolean hasAirspeed) {
        NavigationFilter filter = leader.filter;
        double speed = Math.sqrt(filter.speedSquared());
        double sureSpeed = speed - Math.sqrt(filter.kalman.variance(States.BODY_VELOCITY, 3) / 3);
        double centripetal = turn * speed / ImuSample.GRAVITY;
        boolean upright = meanDown.norm() > 0.97;
        boolean rocks = slowRocking > WAVE_RATE * WAVE_RATE && slowRocking < 400 * WAVE_RATE * WAVE_RATE;
        // Until a rest has shown the gyro's bias, a boat may seem to be circling at a modest speed.
        boolean mayBeAfloat = rocks && !leader.rest.hasHappened() && speed < 3 * VEHICLE_SPEED;
        if (hasAirspeed || sureSpeed > FLYING_SPEED) {
            cast(Motion.AIRCRAFT, 1);
        } else if (sureSpeed > VEHICLE_SPEED && Math.abs(centripetal) > TELLING_TURN && !mayBeAfloat) {
            cast(down.y / centripetal > 0.5 ? Motion.AIRCRAFT : rocks ? Motion.BOAT : Motion.GROUND, rocks ? 1 : 3);
        } else if (leader.regime() == Regime.ROTOR && upright) {
            cast(Motion.AIRCRAFT, 1);
        } else if (sureSpeed > VEHICLE_SPEED && !rocks) {
            cast(Motion.GROUND, 0.1);
        } else if (rocks && upright && quickRocking < 3 * slowRocking && leader.regime() == Regime.CRUISE) {
            cast(Motion.BOAT, 0.5);
        } else if (quickRocking + slowRocking > 25 * WAVE_RATE * WAVE_RATE
                && !(rocks && upright && quickRocking < 1.5 * slowRocking)) {
            cast(Motion.FREE, 0.5);
        }
    }

    private void cast(Motion kind, double weight) {
        votes[kind.ordinal()] += weight;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.values("votes", votes);
        state.part("mean down", meanDown);
        guess = state.value("guess", guess);
        slowRocking = state.value("slow rocking", slowRocking);
        quickRocking = state.value("quick rocking", quickRocking);
    }
}

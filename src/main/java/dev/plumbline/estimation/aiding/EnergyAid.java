package dev.plumbline.estimation.aiding;

import dev.plumbline.estimation.constants.Physics;
import dev.plumbline.estimation.filter.Dynamics;
import dev.plumbline.estimation.filter.Innovations;
import dev.plumbline.estimation.filter.Jacobian;
import dev.plumbline.estimation.filter.Kalman;
import dev.plumbline.estimation.filter.NavigationFilter;
import dev.plumbline.estimation.filter.States;
import dev.plumbline.estimation.strapdown.Epoch;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;

/**
 * In the long run a vehicle neither gains nor loses energy.
 *
 * <p>Velocity times specific force is the rate at which speed and height together grow, c · f = d/dt (v²/2 + g h), and
 * engines and drag keep that small. So travel is about square to the force, however the board is mounted. Without this
 * a filter may explain an error of tilt by a climb that never ends.
 */
final class EnergyAid implements Measurement {
    private final Vec3 load = new Vec3();

    @Override
    public void fuse(NavigationFilter filter, Epoch epoch, Dynamics dynamics, Innovations fit) {
        if (dynamics.atRest()) {
            return;
        }
        Kalman kalman = filter.kalman;
        double climb = load.set(epoch.force).scale(1 / ImuSample.GRAVITY).dot(kalman.x, States.BODY_VELOCITY);
        double usual = Physics.USUAL_CLIMB * Physics.USUAL_CLIMB
                + Physics.USUAL_GRADIENT * Physics.USUAL_GRADIENT * filter.speedSquared();
        Jacobian row = kalman.row().plus(States.BODY_VELOCITY, load);
        double variance = usual * Physics.CLIMB_SECONDS / epoch.seconds;
        fit.penalise(climb * climb / (2 * (variance + kalman.variance(row))));
        kalman.update(row, -climb, variance, null);
    }
}

package dev.plumbline.simulation;

import dev.plumbline.geometry.Dcm;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;

/**
 * A light aircraft in coordinated flight. The path through the air is given, and the wings go where the lift must.
 *
 * @param speed through the air once flying, m/s
 * @param turnRate of the path, rad/s
 * @param climbRate of the path's angle above the horizontal, rad/s
 * @param wind north-east-down, m/s; it takes hold as the aircraft climbs away
 * @param period after the first {@link #TAKE_OFF_SECONDS} the plan repeats this often
 */
public record Flight(Ramps speed, Ramps turnRate, Ramps climbRate, Vector3 wind, double period) implements Trajectory {
    public static final double CRUISE_SPEED = 50;
    public static final double TAKE_OFF_SECONDS = 40;

    private static final double RUNWAY_HEADING = Math.toRadians(340);
    private static final double CRUISE_ANGLE_OF_ATTACK = Math.toRadians(3);
    private static final Ramps AIRBORNE = Ramps.from(0).then(15, 4, 1);
    private static final Ramps IN_WIND = Ramps.from(0).then(18, 22, 1);
    private static final Ramps POWER = Ramps.from(0).then(3, 2, 1);
    private static final Ramps TAKE_OFF_SPEED = Ramps.from(0).then(0.5, 30, CRUISE_SPEED);
    private static final Ramps TAKE_OFF_CLIMB =
            Ramps.from(0).pulse(17, 21, 2, 0.035).pulse(32, 36, 2, -0.035);
    private static final double STEP = 1e-3;

    /** Take-off, then again and again: a full circle to the right at 30° of bank, a loop, and one to the left at 45°. */
    public static Flight circuit() {
        double gentle = turnRateAt(30);
        double steep = turnRateAt(45);
        double loop = 2 * Math.PI / 14;
        Ramps turns = Ramps.from(0)
                .pulse(41, 41 + 2 * Math.PI / gentle, 4, gentle)
                .pulse(135, 135 + 2 * Math.PI / steep, 5, -steep);
        return new Flight(TAKE_OFF_SPEED, turns, TAKE_OFF_CLIMB.pulse(110, 124, 2, loop), new Vector3(-4, 6, 0), 140);
    }

    /** Take-off, one turn that begins after a minute, then straight and level. */
    public static Flight steadyTurn(double bankDegrees, double seconds, Vector3 wind) {
        Ramps turn = Ramps.from(0).pulse(60, 60 + seconds, 4, turnRateAt(bankDegrees));
        return new Flight(TAKE_OFF_SPEED, turn, TAKE_OFF_CLIMB, wind, Double.POSITIVE_INFINITY);
    }

    private static double turnRateAt(double bankDegrees) {
        return ImuSample.GRAVITY * Math.tan(Math.toRadians(bankDegrees)) / CRUISE_SPEED;
    }

    @Override
    public Quaternion attitude(double t) {
        Vector3 forward = direction(t);
        Vector3 force = airVelocity(t + STEP)
                .minus(airVelocity(t - STEP))
                .times(0.5 / STEP)
                .minus(Vector3.Z.times(ImuSample.GRAVITY));
        Vector3 lift = force.minus(forward.times(force.dot(forward)));
        Vector3 down = lift.unit().times(-1);
        double angleOfAttack = AIRBORNE.at(t) * CRUISE_ANGLE_OF_ATTACK * lift.norm() / ImuSample.GRAVITY;
        return Dcm.ofColumns(forward, down.cross(forward), down)
                .toQuaternion()
                .times(Quaternion.about(Vector3.Y, angleOfAttack));
    }

    @Override
    public Vector3 velocity(double t) {
        return airVelocity(t).plus(wind.times(IN_WIND.at(t)));
    }

    @Override
    public double airspeed(double t) {
        return speed.at(planTime(t));
    }

    @Override
    public boolean hasGnss() {
        return true;
    }

    @Override
    public double engine(double t) {
        return POWER.at(t);
    }

    private Vector3 airVelocity(double t) {
        return direction(t).times(airspeed(t));
    }

    private Vector3 direction(double t) {
        double course = RUNWAY_HEADING + turnRate.integral(planTime(t));
        double climb = climbRate.integral(planTime(t));
        return new Vector3(Math.cos(climb) * Math.cos(course), Math.cos(climb) * Math.sin(course), -Math.sin(climb));
    }

    private double planTime(double t) {
        return t < TAKE_OFF_SECONDS ? t : TAKE_OFF_SECONDS + (t - TAKE_OFF_SECONDS) % period;
    }
}

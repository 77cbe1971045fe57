package dev.plumbline.estimation.aiding;

import dev.plumbline.estimation.constants.Policy;
import dev.plumbline.estimation.filter.Innovations;
import dev.plumbline.estimation.filter.Jacobian;
import dev.plumbline.estimation.filter.Kalman;
import dev.plumbline.estimation.filter.NavigationFilter;
import dev.plumbline.estimation.filter.States;
import dev.plumbline.estimation.strapdown.Epoch;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;

/** A filter's velocity as it was a moment before the epoch's end, for a measurement that has its own time. */
public final class PastVelocity {
    /** In the world's axes. */
    public final Vec3 velocity = new Vec3();

    final Vec3 acceleration = new Vec3();

    private final Vec3 impulse = new Vec3();
    private final Vec3 vector = new Vec3();
    private double age;

    public PastVelocity at(NavigationFilter filter, Epoch epoch, double secondsAgo) {
        age = secondsAgo;
        epoch.history.since(age, impulse, acceleration);
        filter.kalman
                .read(States.VELOCITY, velocity)
                .subtract(vector.set(impulse).transform(filter.rotation));
        velocity.z -= ImuSample.GRAVITY * age;
        acceleration.transform(filter.rotation).z += ImuSample.GRAVITY;
        return this;
    }

    /** Starts the row of the velocity along a direction in the world: the errors of v, carried back by its age. */
    Jacobian row(NavigationFilter filter, Vec3 along) {
        return gainedRow(filter, along).plus(States.VELOCITY, along);
    }

    /** Starts the row of what the velocity then differs by from the velocity now. */
    public Jacobian gainedRow(NavigationFilter filter, Vec3 along) {
        double fall = ImuSample.GRAVITY * age;
        Jacobian row = filter.kalman.row();
        row.plus(States.TURN, -fall * along.y).plus(States.TURN + 1, fall * along.x);
        // Without these, a delay would seem to tell the accelerometer's offset from tilt.
        Vec3 body = vector.set(along).transformBack(filter.rotation);
        row.plus(States.ACCEL_GAIN, -body.x * impulse.x, -body.y * impulse.y, -body.z * impulse.z);
        row.plus(States.ACCEL_BIAS, body.scale(age));
        vector.set(-along.y, along.x, 0).transformBack(filter.rotation);
        return row.plus(States.GYRO_BIAS, vector.scale(fall * age / 2));
    }

    /** Fuses a reading unless it is an outlier, which costs what the worst reading within the gate would. */
    static boolean fuse(Kalman kalman, Jacobian row, double innovation, double noiseVariance, Innovations fit) {
        double left = kalman.remaining(row, innovation);
        double variance = kalman.variance(row) + noiseVariance;
        if (left * left > Policy.SPEED_GATE * Policy.SPEED_GATE * variance) {
            fit.add(Policy.SPEED_GATE * Math.sqrt(variance), variance);
            return false;
        }
        kalman.update(row, innovation, noiseVariance, fit);
        return true;
    }
}

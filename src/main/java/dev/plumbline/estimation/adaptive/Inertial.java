package dev.plumbline.estimation.adaptive;

import dev.plumbline.estimation.core.Integrator;
import dev.plumbline.estimation.core.Reading;
import dev.plumbline.geometry.mutable.Mat3;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.SensorModel;
import java.util.Arrays;

/**
 * Dead reckoning: attitude and velocity from the sensors alone, and how their errors grow.
 *
 * <p>The attitude error θ is a small turn about the world's axes, and the velocity error is what remains after that
 * turn (the right-invariant form). Velocity in the body's axes then does not depend on θ at all, so no model can learn
 * a heading that it cannot see, and large errors still converge.
 */
final class Inertial {
    /** The states, by their first index. */
    static final int TURN = 0;

    static final int VELOCITY = 3;

    /** Two for the motion model: horizontal position, or wind. */
    static final int MODEL = 6;

    static final int GYRO_BIAS = 8;
    static final int GYRO_GAIN = 11;
    static final int ACCEL_BIAS = 20;
    static final int ACCEL_GAIN = 23;

    /** From here on, the parameters of the model and the aids. */
    static final int EXTRA = 26;

    static final double G = ImuSample.GRAVITY;

    /** Densities, per √s: the gyro's own noise with room for what is not modelled, and a share of the rate. */
    private static final double GYRO_NOISE = 6e-4;

    private static final double GYRO_RATE_NOISE = 7.5e-4;
    private static final double ACCEL_NOISE = 0.015;
    private static final double FORCE_LAG = 0.5;

    private final ErrorGrowth growth = new ErrorGrowth();
    final Kalman kalman;
    final Epoch epoch = new Epoch();
    final Quat attitude = new Quat();

    /** The last sample, corrected. */
    final Vec3 rate = new Vec3();

    final Vec3 force = new Vec3();
    final Vec3 gyroBias = new Vec3();

    /** From {@link #predict}: body to world at the end of the epoch and in its middle, and the epoch's means. */
    final Mat3 rotation = new Mat3();

    final Mat3 midRotation = growth.rotation;
    final Vec3 meanRate = growth.rate;
    final Vec3 worldAcceleration = new Vec3();

    private final double gyroNoise;
    private final double accelNoise;
    private final Integrator integrator = new Integrator();
    private final Mat3 gyroGain = new Mat3();
    private final Vec3 accelBias = new Vec3();
    private final Vec3 accelGain = new Vec3();
    private final Quat epochStart = new Quat();
    private final Quat turn = new Quat();
    private final Vec3 vector = new Vec3();
    private final Vec3 velocity = new Vec3();

    Inertial(int extraStates, SensorModel sensor, Journal journal) {
        gyroNoise = Math.max(GYRO_NOISE, sensor.gyroNoise());
        accelNoise = Math.max(ACCEL_NOISE, sensor.accelNoise());
        kalman = new Kalman(EXTRA + extraStates, GYRO_BIAS, journal);
        fold();
    }

    /** Starts from {@link #attitude}, known to that angle, with no velocity. */
    void restart(double tiltSigma, double headingVariance) {
        integrator.restart();
        epoch.clear();
        kalman.restart();
        Arrays.fill(kalman.x, TURN, GYRO_BIAS, 0);
        kalman.forget(TURN, GYRO_BIAS, 0);
        kalman.loosen(TURN, 2, tiltSigma * tiltSigma);
        kalman.loosen(TURN + 2, 1, headingVariance);
        fold();
    }

    /** Takes the known errors off a reading, into {@link #rate} and {@link #force}. */
    void correct(Vec3 rawRate, Vec3 rawForce) {
        rate.set(rawRate).subtract(gyroBias).transform(gyroGain);
        force.set(rawForce).subtract(accelBias);
        force.set(force.x * accelGain.x, force.y * accelGain.y, force.z * accelGain.z);
    }

    void integrate(Reading reading) {
        correct(reading.rate, reading.force);
        integrator.advance(attitude, rate, reading.seconds);
        // The force is a mean over the step, so it belongs to the attitude of half a step ago.
        vector.setCross(force, rate)
                .scale(FORCE_LAG * reading.seconds)
                .add(force)
                .rotate(attitude);
        epoch.add(reading, vector);
    }

    /** Closes the epoch, and carries velocity and the covariance across it. */
    void predict() {
        epoch.close();
        double seconds = epoch.seconds;
        rotation.set(attitude);
        double sign = attitude.dot(epochStart) < 0 ? -1 : 1;
        midRotation.set(turn.set(
                        attitude.w + sign * epochStart.w,
                        attitude.x + sign * epochStart.x,
                        attitude.y + sign * epochStart.y,
                        attitude.z + sign * epochStart.z)
                .normalize());
        meanRate.set(epoch.rawRate).subtract(gyroBias);
        worldAcceleration.set(epoch.worldForce).z += G;

        growth.seconds = seconds;
        growth.force.set(epoch.rawForce);
        kalman.read(VELOCITY, growth.velocity).addScaled(worldAcceleration, seconds / 2);
        kalman.propagate(growth);
        kalman.write(VELOCITY, velocity.set(growth.velocity).addScaled(worldAcceleration, seconds / 2));

        loosenAttitude((gyroNoise * gyroNoise + GYRO_RATE_NOISE * GYRO_RATE_NOISE * meanRate.normSquared()) * seconds);
        kalman.loosen(VELOCITY, 3, accelNoise * accelNoise * seconds);
    }

    /** Adds a turn that the gyro did not see, about any axis. The velocity over the ground does not turn with it. */
    void loosenAttitude(double variance) {
        kalman.read(VELOCITY, vector);
        kalman.row().plus(TURN, 1).plus(VELOCITY, 0, vector.z, -vector.y).loosenAlongRow(variance);
        kalman.row().plus(TURN + 1, 1).plus(VELOCITY, -vector.z, 0, vector.x).loosenAlongRow(variance);
        kalman.row().plus(TURN + 2, 1).plus(VELOCITY, vector.y, -vector.x, 0).loosenAlongRow(variance);
    }

    /** Moves what the measurements found into the attitude and the sensor corrections. Returns the change of yaw. */
    double fold() {
        double[] x = kalman.x;
        double yaw = x[TURN + 2];
        attitude.premultiply(turn.setRotationVector(x[TURN], x[TURN + 1], yaw)).normalize();
        kalman.write(VELOCITY, kalman.read(VELOCITY, vector).rotate(turn));
        kalman.write(TURN, vector.clear());
        epochStart.set(attitude);
        rotation.set(attitude);
        kalman.read(GYRO_BIAS, gyroBias);
        kalman.read(ACCEL_BIAS, accelBias);
        accelGain.set(1 + x[ACCEL_GAIN], 1 + x[ACCEL_GAIN + 1], 1 + x[ACCEL_GAIN + 2]);
        gyroGain.setIdentityPlus(x, GYRO_GAIN);
        return yaw;
    }

    /** Turns the whole solution about the vertical, as when north is first found. */
    void swing(double radians) {
        attitude.premultiply(turn.setRotationVector(0, 0, radians));
        rotation.set(attitude);
        worldAcceleration.rotate(turn);
        kalman.rotate(TURN, radians);
        kalman.rotate(VELOCITY, radians);
        kalman.rotate(MODEL, radians);
    }

    /** Velocity along the body's x, y or z axis. */
    double bodyVelocity(int axis) {
        return kalman.read(VELOCITY, vector).transformBack(rotation).get(axis);
    }

    /** Starts a row that measures {@link #bodyVelocity}. */
    Kalman bodyVelocityRow(int axis) {
        return kalman.row().plus(VELOCITY, rotation.get(0, axis), rotation.get(1, axis), rotation.get(2, axis));
    }

    /** Adds doubt about the forward speed, and sets it. */
    void resetForwardSpeed(double speed, double sigma) {
        double change = speed - bodyVelocity(0);
        kalman.write(VELOCITY, vector.set(change, 0, 0).transform(rotation).add(kalman.read(VELOCITY, velocity)));
        bodyVelocityRow(0).loosenAlongRow(sigma * sigma);
    }

    /** Of the angle between the true vertical and the estimated one. */
    double tiltVariance() {
        return kalman.variance(TURN) + kalman.variance(TURN + 1);
    }

    /** Starts a row for the gyro bias about the present vertical. */
    Kalman verticalBiasRow() {
        return kalman.row().plus(GYRO_BIAS, rotation.zx, rotation.zy, rotation.zz);
    }
}

package dev.plumbline.estimation.adaptive;

import static dev.plumbline.estimation.adaptive.Inertial.ACCEL_BIAS;
import static dev.plumbline.estimation.adaptive.Inertial.ACCEL_GAIN;
import static dev.plumbline.estimation.adaptive.Inertial.G;
import static dev.plumbline.estimation.adaptive.Inertial.GYRO_BIAS;
import static dev.plumbline.estimation.adaptive.Inertial.GYRO_GAIN;
import static dev.plumbline.estimation.adaptive.Inertial.TURN;
import static dev.plumbline.estimation.adaptive.Inertial.VELOCITY;

import dev.plumbline.geometry.mutable.Mat3;
import dev.plumbline.geometry.mutable.Vec3;

/**
 * How the errors of {@link Inertial}'s attitude and velocity grow over one epoch.
 *
 * <p>θ' = R δω, and δv' = R δf + g × θ + v × θ', where δω and δf are what the sensors' errors add to their readings.
 * It runs on every row of the covariance, so it is written out in plain numbers.
 */
final class ErrorGrowth implements Transition {
    /** The epoch's means: body to world, the sensors in body axes, and velocity in the world's. */
    final Mat3 rotation = new Mat3();

    final Vec3 rate = new Vec3();
    final Vec3 force = new Vec3();
    final Vec3 velocity = new Vec3();
    double seconds;

    @Override
    public void apply(double[] e) {
        Mat3 r = rotation;
        Vec3 v = velocity;
        double wx = (rate.dot(e, GYRO_GAIN) - e[GYRO_BIAS]) * seconds;
        double wy = (rate.dot(e, GYRO_GAIN + 3) - e[GYRO_BIAS + 1]) * seconds;
        double wz = (rate.dot(e, GYRO_GAIN + 6) - e[GYRO_BIAS + 2]) * seconds;
        double turnX = r.xx * wx + r.xy * wy + r.xz * wz;
        double turnY = r.yx * wx + r.yy * wy + r.yz * wz;
        double turnZ = r.zx * wx + r.zy * wy + r.zz * wz;

        double fx = force.x * e[ACCEL_GAIN] - e[ACCEL_BIAS];
        double fy = force.y * e[ACCEL_GAIN + 1] - e[ACCEL_BIAS + 1];
        double fz = force.z * e[ACCEL_GAIN + 2] - e[ACCEL_BIAS + 2];
        // Gravity acts on the tilt error of the middle of the epoch.
        double pushX = r.xx * fx + r.xy * fy + r.xz * fz - G * (e[TURN + 1] + turnY / 2);
        double pushY = r.yx * fx + r.yy * fy + r.yz * fz + G * (e[TURN] + turnX / 2);
        double pushZ = r.zx * fx + r.zy * fy + r.zz * fz;

        e[TURN] += turnX;
        e[TURN + 1] += turnY;
        e[TURN + 2] += turnZ;
        e[VELOCITY] += pushX * seconds + (v.y * turnZ - v.z * turnY);
        e[VELOCITY + 1] += pushY * seconds + (v.z * turnX - v.x * turnZ);
        e[VELOCITY + 2] += pushZ * seconds + (v.x * turnY - v.y * turnX);
    }
}

package dev.plumbline.calibration.live;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import java.util.function.Supplier;

/**
 * Finds which way is forward, after a moment at rest and level. Raising the nose and driving off both lean the force
 * forward. The first is still there to be read afterwards; the second has to be caught as it happens.
 */
public final class MountingSearch {
    /** A push counts when its mean over this long, in seconds, is this strong, in m/s²: more than a hand or a wave gives. */
    private static final double PUSH_SECONDS = 2;

    private static final double LEAST_PUSH = 0.6;

    /** In rad/s. Turning any faster, part of the push is to the side. */
    private static final double STRAIGHT = Math.toRadians(3);

    /** The seconds in which the accelerometer takes the gyro's drift out of {@link #up}. */
    private static final double SETTLING_SECONDS = 20;

    private final Vector3 level;
    private final Vec3 bias;

    /** The force of gravity alone, as the gyro has carried it. */
    private final Vec3 up;

    /** Recent means of the force less that, and of the rate. */
    private final Vec3 push = new Vec3();

    private final Vec3 turning = new Vec3();
    private final Vec3 rate = new Vec3();
    private final Vec3 force = new Vec3();
    private final Quat turn = new Quat();
    private double time = Double.NaN;
    private boolean droveOff;

    public MountingSearch(RestJudge.MeanReadings atRest) {
        level = atRest.accel();
        bias = Vec3.of(atRest.gyro());
        up = Vec3.of(level);
    }

    public synchronized void add(ImuSample s) {
        double step = s.time() - time;
        time = s.time();
        if (droveOff || !(step > 0 && step < PUSH_SECONDS)) {
            return;
        }
        rate.set(s.gx(), s.gy(), s.gz()).subtract(bias);
        force.set(s.ax(), s.ay(), s.az());
        up.rotateBack(turn.setRotationVector(rate.x * step, rate.y * step, rate.z * step));
        up.follow(force, step / SETTLING_SECONDS);
        turning.follow(rate, step / PUSH_SECONDS);
        force.subtract(up).addScaled(up, -force.dot(up) / up.normSquared());
        push.follow(force, step / PUSH_SECONDS);
        droveOff = push.norm() > LEAST_PUSH && turning.norm() < STRAIGHT;
    }

    /** The letters of {@code --mount}. Unless the vehicle drove off, it asks for the force with the nose up. */
    public synchronized String letters(Supplier<Vector3> noseUp) {
        return RoughMounting.letters(
                level, droveOff ? level.unit().plus(push.toVector().unit()) : noseUp.get());
    }
}

package dev.plumbline.bench;

import dev.plumbline.estimation.strapdown.Integrator;
import dev.plumbline.geometry.Dcm;
import dev.plumbline.geometry.EulerAngles;
import dev.plumbline.geometry.EulerOrder;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.simulation.Coning;
import dev.plumbline.simulation.Trajectory;
import dev.plumbline.support.Words;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Supplier;

/** The three classical ways to carry attitude forwards, each from the mean rate over a step. */
public enum Propagation {
    /** The Euler-angle equations, by the midpoint rule. They divide by the cosine of pitch. */
    EULER_ANGLES {
        @Override
        Method start(Quaternion attitude) {
            EulerAngles first = attitude.toEuler(EulerOrder.ZYX);
            Vec3 angles = new Vec3().set(first.third(), first.second(), first.first());
            Vec3 middle = new Vec3();
            Vec3 rates = new Vec3();
            return new Method(
                    (rate, seconds) -> {
                        middle.set(angles).addScaled(eulerRates(angles, rate, rates), seconds / 2);
                        angles.addScaled(eulerRates(middle, rate, rates), seconds);
                    },
                    () -> new EulerAngles(EulerOrder.ZYX, angles.z, angles.y, angles.x).toQuaternion());
        }
    },
    /** The matrix equation, to second order, with its rows made square again at each step. */
    MATRIX {
        @Override
        Method start(Quaternion attitude) {
            Vec3 north = Vec3.of(attitude.inverse().rotate(Vector3.X));
            Vec3 east = Vec3.of(attitude.inverse().rotate(Vector3.Y));
            Vec3 down = new Vec3();
            Vec3 change = new Vec3();
            return new Method(
                    (rate, seconds) -> {
                        north.addScaled(change.setCross(north, rate), seconds)
                                .addScaled(change.setCross(change, rate), seconds * seconds / 2);
                        east.addScaled(change.setCross(east, rate), seconds)
                                .addScaled(change.setCross(change, rate), seconds * seconds / 2);
                        double skew = -north.dot(east) / 2;
                        change.set(north);
                        north.addScaled(east, skew).scale((3 - north.normSquared()) / 2);
                        east.addScaled(change, skew).scale((3 - east.normSquared()) / 2);
                        down.setCross(north, east);
                    },
                    () -> Dcm.ofColumns(north.toVector(), east.toVector(), down.toVector())
                            .toQuaternion()
                            .inverse());
        }
    },
    /** The exponential map alone, to show what the coning term is worth. */
    PLAIN_QUATERNION {
        @Override
        Method start(Quaternion attitude) {
            Quat q = Quat.of(attitude);
            Quat turn = new Quat();
            return new Method(
                    (rate, seconds) ->
                            q.multiply(turn.setRotationVector(rate.x * seconds, rate.y * seconds, rate.z * seconds)),
                    q::toQuaternion);
        }
    },
    /** The product's own. */
    QUATERNION {
        @Override
        Method start(Quaternion attitude) {
            Quat q = Quat.of(attitude);
            Integrator integrator = new Integrator();
            return new Method((rate, seconds) -> integrator.advance(q, rate, seconds), q::toQuaternion);
        }
    };

    record Method(ObjDoubleConsumer<Vec3> step, Supplier<Quaternion> attitude) {}

    private static final double STEP = 0.005;
    private static final int PARTS = 50;

    abstract Method start(Quaternion attitude);

    private static Vec3 eulerRates(Vec3 angles, Vec3 rate, Vec3 out) {
        double sine = Math.sin(angles.x);
        double cosine = Math.cos(angles.x);
        double yawRate = (rate.y * sine + rate.z * cosine) / Math.cos(angles.y);
        return out.set(rate.x + yawRate * Math.sin(angles.y), rate.y * cosine - rate.z * sine, yawRate);
    }

    /** After following the motion at 200 Hz for that long, in degrees. */
    private double error(Trajectory motion, double seconds) {
        Method method = start(motion.attitude(0));
        long steps = Math.round(seconds / STEP);
        for (long i = 0; i < steps; i++) {
            Vector3 turn = Vector3.ZERO;
            for (int k = 0; k < PARTS; k++) {
                double t = (i + k / (double) PARTS) * STEP;
                turn = turn.plus(motion.attitude(t)
                        .inverse()
                        .times(motion.attitude(t + STEP / PARTS))
                        .toRotationVector());
            }
            method.step.accept(Vec3.of(turn).scale(1 / STEP), STEP);
        }
        return Math.toDegrees(method.attitude.get().angleTo(motion.attitude(steps * STEP)));
    }

    public static void main(String[] args) {
        // A loop whose plane misses the vertical by 0.2°, at 90° a second.
        Trajectory loop = t ->
                Quaternion.about(Vector3.X, Math.toRadians(0.2)).times(Quaternion.about(Vector3.Y, Math.PI / 2 * t));
        for (Propagation way : values()) {
            System.out.println(Words.format(
                    "%-16s drift in a minute of coning %.4f deg; error after passing the vertical %.4f deg",
                    way, way.error(new Coning(Math.toRadians(10), 2), 60), way.error(loop, 2)));
        }
    }
}

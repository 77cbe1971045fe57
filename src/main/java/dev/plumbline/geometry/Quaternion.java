package dev.plumbline.geometry;

import dev.plumbline.geometry.mutable.EulerSolver;
import dev.plumbline.geometry.mutable.Mat3;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;

/**
 * A rotation as a unit Hamilton quaternion. The constructor scales its components to unit length.
 *
 * <p>q and -q are the same rotation but are not {@code equals}: compare rotations with {@link #angleTo}.
 */
public record Quaternion(double w, double x, double y, double z) {
    public static final Quaternion IDENTITY = new Quaternion(1, 0, 0, 0);

    public Quaternion {
        double norm = Math.sqrt(w * w + x * x + y * y + z * z);
        if (!(norm > 0 && Double.isFinite(norm))) {
            throw new IllegalArgumentException("(" + w + ", " + x + ", " + y + ", " + z + ") is not a rotation");
        }
        w /= norm;
        x /= norm;
        y /= norm;
        z /= norm;
    }

    /** A right-handed turn about an axis of any length. */
    public static Quaternion about(Vector3 axis, double radians) {
        return ofRotationVector(axis.unit().times(radians));
    }

    /** The exponential map: a turn about the vector by its length in radians. */
    public static Quaternion ofRotationVector(Vector3 turn) {
        return new Quat().setRotationVector(turn.x(), turn.y(), turn.z()).toQuaternion();
    }

    /** The Hamilton product: the rotation {@code first}, then this one. */
    public Quaternion times(Quaternion first) {
        return Quat.of(this).multiply(Quat.of(first)).toQuaternion();
    }

    public Quaternion inverse() {
        return new Quaternion(w, -x, -y, -z);
    }

    /** Takes a body vector into the world. */
    public Vector3 rotate(Vector3 vector) {
        return Vec3.of(vector).rotate(Quat.of(this)).toVector();
    }

    /** The logarithm: the axis times the angle, which is at most π. */
    public Vector3 toRotationVector() {
        return Quat.of(this).rotationVector(new Vec3()).toVector();
    }

    /** The angle of the shortest rotation between the two, in [0, π]. */
    public double angleTo(Quaternion other) {
        return Quat.of(this).angleTo(Quat.of(other));
    }

    /** That fraction of the way to the target, by the shortest arc and at a constant rate. */
    public Quaternion slerp(Quaternion target, double fraction) {
        return Quat.of(this).slerp(Quat.of(target), fraction).toQuaternion();
    }

    /** Turns by the shortest arc, no faster than the rate for that long, and stops at the target. */
    public Quaternion towards(Quaternion target, double radiansPerSecond, double seconds) {
        if (!(radiansPerSecond >= 0 && seconds >= 0)) {
            throw new IllegalArgumentException("the rate and the time must be zero or more");
        }
        return Quat.of(this)
                .turnTowards(Quat.of(target), radiansPerSecond * seconds)
                .toQuaternion();
    }

    public Dcm toDcm() {
        Mat3 m = new Mat3().set(Quat.of(this));
        return new Dcm(m.xx, m.xy, m.xz, m.yx, m.yy, m.yz, m.zx, m.zy, m.zz);
    }

    public EulerAngles toEuler(EulerOrder order) {
        EulerSolver solver = new EulerSolver(order).solve(Quat.of(this));
        return new EulerAngles(order, solver.first, solver.second, solver.third);
    }
}

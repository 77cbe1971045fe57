package dev.plumbline.geometry;

import dev.plumbline.geometry.mutable.EulerSolver;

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
        double angle = turn.norm();
        // StrictMath gives the same bits on every machine.
        double scale = angle == 0 ? 0 : StrictMath.sin(angle / 2) / angle;
        return new Quaternion(StrictMath.cos(angle / 2), turn.x() * scale, turn.y() * scale, turn.z() * scale);
    }

    /** The Hamilton product: the rotation {@code first}, then this one. */
    public Quaternion times(Quaternion first) {
        return new Quaternion(
                w * first.w - x * first.x - (y * first.y + z * first.z),
                w * first.x + x * first.w + (y * first.z - z * first.y),
                w * first.y + y * first.w + (z * first.x - x * first.z),
                w * first.z + z * first.w + (x * first.y - y * first.x));
    }

    public Quaternion inverse() {
        return new Quaternion(w, -x, -y, -z);
    }

    /** Takes a body vector into the world. */
    public Vector3 rotate(Vector3 vector) {
        Vector3 axis = new Vector3(x, y, z);
        Vector3 twice = axis.cross(vector).times(2);
        return vector.plus(twice.times(w)).plus(axis.cross(twice));
    }

    /** The logarithm: the axis times the angle, which is at most π. */
    public Vector3 toRotationVector() {
        Vector3 axis = new Vector3(x, y, z);
        double sine = axis.norm();
        return axis.times(sine == 0 ? 0 : Math.copySign(2 * Math.atan2(sine, Math.abs(w)) / sine, w));
    }

    /** The angle of the shortest rotation between the two, in [0, π]. */
    public double angleTo(Quaternion other) {
        return Math.min(Math.PI, turnTo(other).norm());
    }

    /** That fraction of the way to the target, by the shortest arc and at a constant rate. */
    public Quaternion slerp(Quaternion target, double fraction) {
        return times(ofRotationVector(turnTo(target).times(fraction)));
    }

    /** In the body's axes. */
    private Vector3 turnTo(Quaternion target) {
        return inverse().times(target).toRotationVector();
    }

    /** Turns by the shortest arc, no faster than the rate for that long, and stops at the target. */
    public Quaternion towards(Quaternion target, double radiansPerSecond, double seconds) {
        if (!(radiansPerSecond >= 0 && seconds >= 0)) {
            throw new IllegalArgumentException("the rate and the time must be zero or more");
        }
        double angle = angleTo(target);
        return angle <= radiansPerSecond * seconds ? target : slerp(target, radiansPerSecond * seconds / angle);
    }

    public Dcm toDcm() {
        return Dcm.ofColumns(rotate(Vector3.X), rotate(Vector3.Y), rotate(Vector3.Z));
    }

    public EulerAngles toEuler(EulerOrder order) {
        EulerSolver solver =
                new EulerSolver(order.axis(0), order.axis(1), order.axis(2), order.intrinsic()).solve(w, x, y, z);
        return new EulerAngles(order, solver.first, solver.second, solver.third);
    }
}

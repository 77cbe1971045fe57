package dev.plumbline.geometry.mutable;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** A reusable vector. Methods change it in place and return it. */
public final class Vec3 implements Stateful {
    public double x;
    public double y;
    public double z;

    public static Vec3 of(Vector3 v) {
        return new Vec3().set(v.x(), v.y(), v.z());
    }

    public Vector3 toVector() {
        return new Vector3(x, y, z);
    }

    /** Component 0, 1 or 2. */
    public double get(int axis) {
        return axis == 0 ? x : axis == 1 ? y : z;
    }

    public Vec3 set(double x, double y, double z) {
        this.x = x;
        this.y = y;
        this.z = z;
        return this;
    }

    public Vec3 set(Vec3 v) {
        return set(v.x, v.y, v.z);
    }

    public Vec3 clear() {
        return set(0, 0, 0);
    }

    public Vec3 add(Vec3 v) {
        return set(x + v.x, y + v.y, z + v.z);
    }

    public Vec3 subtract(Vec3 v) {
        return set(x - v.x, y - v.y, z - v.z);
    }

    public Vec3 addScaled(Vec3 v, double factor) {
        return set(x + factor * v.x, y + factor * v.y, z + factor * v.z);
    }

    public Vec3 scale(double factor) {
        return set(x * factor, y * factor, z * factor);
    }

    /** Moves that share of the way to the target: one step of a low-pass filter. */
    public Vec3 follow(Vec3 target, double share) {
        return set(x + share * (target.x - x), y + share * (target.y - y), z + share * (target.z - z));
    }

    /** Becomes a × b. */
    public Vec3 setCross(Vec3 a, Vec3 b) {
        return set(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
    }

    /** Body to world. */
    public Vec3 rotate(Quat q) {
        return rotate(q.w, q.x, q.y, q.z);
    }

    private Vec3 rotate(double w, double qx, double qy, double qz) {
        double tx = 2 * (qy * z - qz * y);
        double ty = 2 * (qz * x - qx * z);
        double tz = 2 * (qx * y - qy * x);
        return set(x + w * tx + qy * tz - qz * ty, y + w * ty + qz * tx - qx * tz, z + w * tz + qx * ty - qy * tx);
    }

    /** World to body. */
    public Vec3 rotateBack(Quat q) {
        return rotate(-q.w, q.x, q.y, q.z);
    }

    /** Becomes m times itself. */
    public Vec3 transform(Mat3 m) {
        return set(m.xx * x + m.xy * y + m.xz * z, m.yx * x + m.yy * y + m.yz * z, m.zx * x + m.zy * y + m.zz * z);
    }

    /** Becomes the transpose of m times itself. */
    public Vec3 transformBack(Mat3 m) {
        return set(m.xx * x + m.yx * y + m.zx * z, m.xy * x + m.yy * y + m.zy * z, m.xz * x + m.yz * y + m.zz * z);
    }

    public double dot(Vec3 v) {
        return x * v.x + y * v.y + z * v.z;
    }

    /** With three values of an array. */
    public double dot(double[] values, int first) {
        return x * values[first] + y * values[first + 1] + z * values[first + 2];
    }

    public double normSquared() {
        return dot(this);
    }

    public double norm() {
        return Math.sqrt(normSquared());
    }

    public double distanceSquared(Vec3 v) {
        return (x - v.x) * (x - v.x) + (y - v.y) * (y - v.y) + (z - v.z) * (z - v.z);
    }

    @Override
    public void transfer(StateTransfer state) {
        x = state.value("x", x);
        y = state.value("y", y);
        z = state.value("z", z);
    }
}

package dev.plumbline.geometry.mutable;

import dev.plumbline.geometry.Quaternion;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** A reusable unit quaternion, at first the identity. Methods change it in place and return it. */
public final class Quat implements Stateful {
    /** Below this squared angle (0.1 rad) the series for sine and cosine are exact to double precision. */
    private static final double SERIES_LIMIT = 0.01;

    public double w = 1;
    public double x;
    public double y;
    public double z;

    public static Quat of(Quaternion q) {
        return new Quat().set(q.w(), q.x(), q.y(), q.z());
    }

    public Quaternion toQuaternion() {
        return new Quaternion(w, x, y, z);
    }

    public Quat set(double w, double x, double y, double z) {
        this.w = w;
        this.x = x;
        this.y = y;
        this.z = z;
        return this;
    }

    public Quat set(Quat q) {
        return set(q.w, q.x, q.y, q.z);
    }

    /** The exponential map. */
    public Quat setRotationVector(double rx, double ry, double rz) {
        double a2 = rx * rx + ry * ry + rz * rz;
        double cosine;
        double sineOverAngle;
        if (a2 < SERIES_LIMIT) {
            // In pairs, which a processor works on side by side.
            double a4 = a2 * a2;
            cosine = 1 - a2 * (1.0 / 8) + a4 * (1.0 / 384 - a2 * (1.0 / 46080) + a4 * (1.0 / 10321920));
            sineOverAngle = 0.5 - a2 * (1.0 / 48) + a4 * (1.0 / 3840 - a2 * (1.0 / 645120));
        } else {
            // StrictMath gives the same bits on every machine, so that a log replays alike anywhere.
            double angle = Math.sqrt(a2);
            cosine = StrictMath.cos(angle / 2);
            sineOverAngle = StrictMath.sin(angle / 2) / angle;
        }
        return set(cosine, rx * sineOverAngle, ry * sineOverAngle, rz * sineOverAngle);
    }

    /** Becomes a ⊗ b; either may be this one. */
    public Quat setProduct(Quat a, Quat b) {
        return set(
                a.w * b.w - a.x * b.x - (a.y * b.y + a.z * b.z),
                a.w * b.x + a.x * b.w + (a.y * b.z - a.z * b.y),
                a.w * b.y + a.y * b.w + (a.z * b.x - a.x * b.z),
                a.w * b.z + a.z * b.w + (a.x * b.y - a.y * b.x));
    }

    /** Adds a turn about the body's axes. */
    public Quat multiply(Quat turn) {
        return setProduct(this, turn);
    }

    /** Adds a turn about the world's axes. */
    public Quat premultiply(Quat turn) {
        return setProduct(turn, this);
    }

    public Quat invert() {
        return set(w, -x, -y, -z);
    }

    public Quat normalize() {
        double scale = 1 / Math.sqrt(dot(this));
        return set(w * scale, x * scale, y * scale, z * scale);
    }

    public double dot(Quat q) {
        return w * q.w + x * q.x + y * q.y + z * q.z;
    }

    /** Writes the axis times the angle, which is at most π, into {@code out}. */
    public Vec3 rotationVector(Vec3 out) {
        double sine = Math.sqrt(x * x + y * y + z * z);
        double scale = sine == 0 ? 0 : Math.copySign(2 * Math.atan2(sine, Math.abs(w)) / sine, w);
        return out.set(x * scale, y * scale, z * scale);
    }

    /** The angle between two rotations, from the chord, which unlike an arc cosine is precise near zero. */
    public double angleTo(Quat q) {
        double sign = dot(q) < 0 ? -1 : 1;
        double dw = w - sign * q.w;
        double dx = x - sign * q.x;
        double dy = y - sign * q.y;
        double dz = z - sign * q.z;
        return Math.min(Math.PI, 4 * Math.asin(Math.sqrt(dw * dw + dx * dx + dy * dy + dz * dz) / 2));
    }

    /** Moves that fraction of the way to the target by the shortest arc. */
    public Quat slerp(Quat target, double fraction) {
        double arc = angleTo(target) / 2;
        if (arc == 0) {
            return this;
        }
        double own = Math.sin((1 - fraction) * arc) / Math.sin(arc);
        double other = Math.sin(fraction * arc) / Math.sin(arc) * (dot(target) < 0 ? -1 : 1);
        return set(
                        own * w + other * target.w,
                        own * x + other * target.x,
                        own * y + other * target.y,
                        own * z + other * target.z)
                .normalize();
    }

    /** Moves to the target by the shortest arc, but by no more than the given angle. */
    public Quat turnTowards(Quat target, double maxRadians) {
        double angle = angleTo(target);
        return angle <= maxRadians ? set(target) : slerp(target, maxRadians / angle);
    }

    @Override
    public void transfer(StateTransfer state) {
        w = state.value("w", w);
        x = state.value("x", x);
        y = state.value("y", y);
        z = state.value("z", z);
    }
}

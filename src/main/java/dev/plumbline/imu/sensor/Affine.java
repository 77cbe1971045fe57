package dev.plumbline.imu.sensor;

import dev.plumbline.geometry.Vector3;
import java.util.function.UnaryOperator;

/** The correction of one three-axis sensor: the offset comes off, and then the matrix, given by rows, is applied. */
public record Affine(Vector3 offset, Vector3 x, Vector3 y, Vector3 z) {
    public static final Affine NONE = new Affine(Vector3.ZERO, Vector3.X, Vector3.Y, Vector3.Z);

    public Vector3 apply(Vector3 raw) {
        Vector3 v = raw.minus(offset);
        return new Vector3(x.dot(v), y.dot(v), z.dot(v));
    }

    public Affine withOffset(Vector3 value) {
        return new Affine(value, x, y, z);
    }

    /** The same, followed by a linear map. */
    public Affine then(UnaryOperator<Vector3> map) {
        Affine linear = withOffset(Vector3.ZERO);
        Vector3 a = map.apply(linear.apply(Vector3.X));
        Vector3 b = map.apply(linear.apply(Vector3.Y));
        Vector3 c = map.apply(linear.apply(Vector3.Z));
        return new Affine(
                offset,
                new Vector3(a.x(), b.x(), c.x()),
                new Vector3(a.y(), b.y(), c.y()),
                new Vector3(a.z(), b.z(), c.z()));
    }

    /** The same, followed by another correction. */
    public Affine followedBy(Affine next) {
        Vector3 c = next.offset;
        Vector3 rawShift = y.cross(z)
                .times(c.x())
                .plus(z.cross(x).times(c.y()))
                .plus(x.cross(y).times(c.z()))
                .times(1 / determinant());
        return then(next.withOffset(Vector3.ZERO)::apply).withOffset(offset.plus(rawShift));
    }

    public double determinant() {
        return x.cross(y).dot(z);
    }

    public boolean isOffsetOnly() {
        return withOffset(Vector3.ZERO).equals(NONE);
    }
}

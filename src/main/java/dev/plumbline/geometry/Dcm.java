package dev.plumbline.geometry;

/**
 * A direction-cosine matrix, by rows. Its columns are the body's axes as seen in the world.
 *
 * <p>The constructor refuses a mirror, and anything further from a rotation than rounding to three decimals explains.
 */
public record Dcm(
        double r11, double r12, double r13, double r21, double r22, double r23, double r31, double r32, double r33) {
    private static final double TOLERANCE = 5e-3;

    public Dcm {
        Vector3 x = new Vector3(r11, r21, r31);
        Vector3 y = new Vector3(r12, r22, r32);
        Vector3 z = new Vector3(r13, r23, r33);
        if (!(Math.abs(x.norm() - 1) < TOLERANCE
                && Math.abs(y.norm() - 1) < TOLERANCE
                && Math.abs(x.dot(y)) < TOLERANCE
                && x.cross(y).minus(z).norm() < TOLERANCE)) {
            throw new IllegalArgumentException("the matrix is not a rotation: its columns must be unit, "
                    + "at right angles and right-handed, but are " + x + ", " + y + ", " + z);
        }
    }

    /** The rotation that puts the body's x, y and z axes along these world vectors. */
    public static Dcm ofColumns(Vector3 x, Vector3 y, Vector3 z) {
        return new Dcm(x.x(), y.x(), z.x(), x.y(), y.y(), z.y(), x.z(), y.z(), z.z());
    }

    /** Takes a body vector into the world. */
    public Vector3 rotate(Vector3 v) {
        return new Vector3(
                r11 * v.x() + r12 * v.y() + r13 * v.z(),
                r21 * v.x() + r22 * v.y() + r23 * v.z(),
                r31 * v.x() + r32 * v.y() + r33 * v.z());
    }

    /** Shepperd's method: starts from the largest component, so that half turns lose no precision. */
    public Quaternion toQuaternion() {
        double trace = r11 + r22 + r33;
        if (trace >= r11 && trace >= r22 && trace >= r33) {
            return new Quaternion(1 + trace, r32 - r23, r13 - r31, r21 - r12);
        }
        if (r11 >= r22 && r11 >= r33) {
            return new Quaternion(r32 - r23, 1 + 2 * r11 - trace, r12 + r21, r13 + r31);
        }
        if (r22 >= r33) {
            return new Quaternion(r13 - r31, r12 + r21, 1 + 2 * r22 - trace, r23 + r32);
        }
        return new Quaternion(r21 - r12, r13 + r31, r23 + r32, 1 + 2 * r33 - trace);
    }

    public EulerAngles toEuler(EulerOrder order) {
        return toQuaternion().toEuler(order);
    }
}

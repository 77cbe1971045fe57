package dev.plumbline.geometry.mutable;

import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** A reusable 3×3 matrix; {@code xy} is row x, column y. It starts as zero. */
public final class Mat3 implements Stateful {
    public double xx;
    public double xy;
    public double xz;
    public double yx;
    public double yy;
    public double yz;
    public double zx;
    public double zy;
    public double zz;

    /** Becomes the direction-cosine matrix of a unit quaternion. */
    public Mat3 set(Quat q) {
        double x2 = 2 * q.x;
        double y2 = 2 * q.y;
        double z2 = 2 * q.z;
        xx = 1 - y2 * q.y - z2 * q.z;
        xy = x2 * q.y - z2 * q.w;
        xz = x2 * q.z + y2 * q.w;
        yx = x2 * q.y + z2 * q.w;
        yy = 1 - x2 * q.x - z2 * q.z;
        yz = y2 * q.z - x2 * q.w;
        zx = x2 * q.z - y2 * q.w;
        zy = y2 * q.z + x2 * q.w;
        zz = 1 - x2 * q.x - y2 * q.y;
        return this;
    }

    /** Becomes the identity plus nine values, given by rows. */
    public Mat3 setIdentityPlus(double[] values, int first) {
        xx = values[first] + 1;
        xy = values[first + 1];
        xz = values[first + 2];
        yx = values[first + 3];
        yy = values[first + 4] + 1;
        yz = values[first + 5];
        zx = values[first + 6];
        zy = values[first + 7];
        zz = values[first + 8] + 1;
        return this;
    }

    public Mat3 set(Mat3 m) {
        xx = m.xx;
        xy = m.xy;
        xz = m.xz;
        yx = m.yx;
        yy = m.yy;
        yz = m.yz;
        zx = m.zx;
        zy = m.zy;
        zz = m.zz;
        return this;
    }

    /** Moves each element that share of the way to the target's. */
    public Mat3 follow(Mat3 m, double share) {
        double kept = 1 - share;
        xx = kept * xx + share * m.xx;
        xy = kept * xy + share * m.xy;
        xz = kept * xz + share * m.xz;
        yx = kept * yx + share * m.yx;
        yy = kept * yy + share * m.yy;
        yz = kept * yz + share * m.yz;
        zx = kept * zx + share * m.zx;
        zy = kept * zy + share * m.zy;
        zz = kept * zz + share * m.zz;
        return this;
    }

    /** Row and column count from 0. */
    public double get(int row, int column) {
        return switch (3 * row + column) {
            case 0 -> xx;
            case 1 -> xy;
            case 2 -> xz;
            case 3 -> yx;
            case 4 -> yy;
            case 5 -> yz;
            case 6 -> zx;
            case 7 -> zy;
            default -> zz;
        };
    }

    @Override
    public void transfer(StateTransfer state) {
        xx = state.value("xx", xx);
        xy = state.value("xy", xy);
        xz = state.value("xz", xz);
        yx = state.value("yx", yx);
        yy = state.value("yy", yy);
        yz = state.value("yz", yz);
        zx = state.value("zx", zx);
        zy = state.value("zy", zy);
        zz = state.value("zz", zz);
    }
}

package dev.plumbline.bench;

import dev.plumbline.imu.ImuSample;

/** The baseline: Madgwick's gradient-descent filter (2010), with Jacobian products shared and nothing allocated. */
final class Madgwick {
    private static final double BETA = 0.1;

    double w = 1;
    double x;
    double y;
    double z;

    void update(ImuSample s, double seconds, boolean useField) {
        double scale = 1 / Math.sqrt(s.ax() * s.ax() + s.ay() * s.ay() + s.az() * s.az());
        // The third row of the rotation matrix, and how far it is from the measured vertical.
        double r31 = 2 * (x * z - w * y);
        double r32 = 2 * (w * x + y * z);
        double r33 = 1 - 2 * (x * x + y * y);
        double f1 = r31 - s.ax() * scale;
        double f2 = r32 - s.ay() * scale;
        double f3 = r33 - s.az() * scale;
        double sw = 0;
        double sx = 0;
        double sy = 0;
        double sz = 0;
        if (useField) {
            scale = 1 / Math.sqrt(s.mx() * s.mx() + s.my() * s.my() + s.mz() * s.mz());
            double mx = s.mx() * scale;
            double my = s.my() * scale;
            double mz = s.mz() * scale;
            double down = r31 * mx + r32 * my + r33 * mz;
            double north = Math.sqrt(Math.max(0, 1 - down * down));
            double m1 = north * (1 - 2 * (y * y + z * z)) + down * r31 - mx;
            double m2 = north * 2 * (x * y - w * z) + down * r32 - my;
            double m3 = north * 2 * (w * y + x * z) + down * r33 - mz;
            sw = north * (y * m3 - z * m2);
            sx = north * (y * m2 + z * m3);
            sy = north * (x * m2 + w * m3 - 2 * y * m1);
            sz = north * (x * m3 - w * m2 - 2 * z * m1);
            f1 += down * m1;
            f2 += down * m2;
            f3 += down * m3;
        }
        sw += x * f2 - y * f1;
        sx += z * f1 + w * f2 - 2 * x * f3;
        sy += z * f2 - w * f1 - 2 * y * f3;
        sz += x * f1 + y * f2;
        double step = BETA / Math.sqrt(sw * sw + sx * sx + sy * sy + sz * sz + 1e-30);
        double nw = w + (-0.5 * (x * s.gx() + y * s.gy() + z * s.gz()) - step * sw) * seconds;
        double nx = x + (0.5 * (w * s.gx() + y * s.gz() - z * s.gy()) - step * sx) * seconds;
        double ny = y + (0.5 * (w * s.gy() - x * s.gz() + z * s.gx()) - step * sy) * seconds;
        double nz = z + (0.5 * (w * s.gz() + x * s.gy() - y * s.gx()) - step * sz) * seconds;
        scale = 1 / Math.sqrt(nw * nw + nx * nx + ny * ny + nz * nz);
        w = nw * scale;
        x = nx * scale;
        y = ny * scale;
        z = nz * scale;
    }
}

package dev.plumbline.geometry;

import dev.plumbline.geometry.mutable.EulerSolver;
import java.util.List;

/**
 * Three turns in radians, in the order's sequence: for {@link EulerOrder#ZYX} yaw, pitch and roll.
 *
 * <p>Angles taken from a rotation have the first and third in (-π, π], and the second in [-π/2, π/2], or in [0, π]
 * when the order repeats an axis.
 */
public record EulerAngles(EulerOrder order, double first, double second, double third) {
    public static EulerAngles ofDegrees(EulerOrder order, double first, double second, double third) {
        return new EulerAngles(order, Math.toRadians(first), Math.toRadians(second), Math.toRadians(third));
    }

    /**
     * Whether the first and third axes lie along each other, as at ±90° of pitch, so that only the sum or difference
     * of their angles means anything. Angles taken from such a rotation have it all in the first, and still rebuild it.
     */
    public boolean isGimbalLock() {
        return Math.abs(order.repeatsAxis() ? Math.sin(second) : Math.cos(second)) < EulerSolver.LOCK_RADIANS;
    }

    public Quaternion toQuaternion() {
        Quaternion a = turn(0, first);
        Quaternion b = turn(1, second);
        Quaternion c = turn(2, third);
        return order.intrinsic() ? a.times(b).times(c) : c.times(b).times(a);
    }

    public Dcm toDcm() {
        return toQuaternion().toDcm();
    }

    private Quaternion turn(int index, double radians) {
        return Quaternion.about(List.of(Vector3.X, Vector3.Y, Vector3.Z).get(order.axis(index)), radians);
    }
}

package dev.plumbline.geometry.mutable;

/**
 * Finds Euler angles of any order straight from a quaternion (Bernardes and Viollet, PLoS ONE 17(11), 2022).
 *
 * <p>It solves for half the sum and half the difference of the outer angles. Near gimbal lock only one of those is
 * ill-conditioned, and that one has no effect on the rotation, so the angles always rebuild it.
 */
public final class EulerSolver {
    /** This close to the singularity the outer angles are no longer told apart. */
    public static final double LOCK_RADIANS = 1e-7;

    public double first;
    public double second;
    public double third;
    public boolean gimbalLock;

    private final boolean intrinsic;
    private final boolean repeatsAxis;
    private final int i;
    private final int j;
    private final int k;
    private final int parity;

    /** The three axes in their order, as 0 for x, 1 for y and 2 for z; {@code intrinsic} if they move with the body. */
    public EulerSolver(int firstAxis, int secondAxis, int thirdAxis, boolean intrinsic) {
        this.intrinsic = intrinsic;
        repeatsAxis = firstAxis == thirdAxis;
        // The method is stated for fixed axes; turns about moving axes are the same turns in reverse order.
        i = intrinsic ? thirdAxis : firstAxis;
        j = secondAxis;
        k = 3 - i - j;
        parity = (i - j) * (j - k) * (k - i) / 2;
    }

    /** Takes a unit quaternion. */
    public EulerSolver solve(double w, double x, double y, double z) {
        double qi = i == 0 ? x : i == 1 ? y : z;
        double qj = j == 0 ? x : j == 1 ? y : z;
        double qk = (k == 0 ? x : k == 1 ? y : z) * parity;
        double a = repeatsAxis ? w : w - qj;
        double b = repeatsAxis ? qi : qi + qk;
        double c = repeatsAxis ? qj : qj + w;
        double d = repeatsAxis ? qk : qk - qi;

        double middle = 2 * Math.atan2(Math.sqrt(c * c + d * d), Math.sqrt(a * a + b * b));
        double halfSum = Math.atan2(b, a);
        double halfDifference = Math.atan2(d, c);
        gimbalLock = middle < LOCK_RADIANS || middle > Math.PI - LOCK_RADIANS;
        if (middle < LOCK_RADIANS) {
            halfDifference = intrinsic ? halfSum : -halfSum;
        } else if (gimbalLock) {
            halfSum = intrinsic ? halfDifference : -halfDifference;
        }
        double inner = wrap(halfSum - halfDifference);
        double outer = wrap((halfSum + halfDifference) * (repeatsAxis ? 1 : parity));
        first = intrinsic ? outer : inner;
        second = repeatsAxis ? middle : middle - Math.PI / 2;
        third = intrinsic ? inner : outer;
        return this;
    }

    private static double wrap(double radians) {
        return radians > Math.PI ? radians - 2 * Math.PI : radians <= -Math.PI ? radians + 2 * Math.PI : radians + 0.0;
    }
}

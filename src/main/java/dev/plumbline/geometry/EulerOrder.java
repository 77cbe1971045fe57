package dev.plumbline.geometry;

import java.util.Locale;

/**
 * One of the 12 sequences of three turns, about the body's moving axes (intrinsic) or the world's fixed ones.
 *
 * @param axes three of the letters x, y, z with no two neighbours alike, in the order in which the turns are made
 */
public record EulerOrder(String axes, boolean intrinsic) {
    /** Aviation's yaw, pitch, roll. */
    public static final EulerOrder ZYX = new EulerOrder("zyx", true);

    public static final EulerOrder ZXY = new EulerOrder("zxy", true);

    private static final String EXTRINSIC = "-extrinsic";

    public EulerOrder {
        if (!axes.matches("([xyz])(?!\\1)([xyz])(?!\\2)[xyz]")) {
            throw new IllegalArgumentException("'" + axes + "' is not an Euler order; give three of x, y, z with no "
                    + "two neighbours alike, such as zyx, or zyx" + EXTRINSIC + " for fixed axes");
        }
    }

    /** Reads {@code zyx} (intrinsic), {@code zyx-intrinsic} or {@code zyx-extrinsic}, in any case. */
    public static EulerOrder parse(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        return new EulerOrder(lower.replaceFirst("-(in|ex)trinsic$", ""), !lower.endsWith(EXTRINSIC));
    }

    /** The axis of turn 0, 1 or 2, as 0 for x, 1 for y and 2 for z. */
    public int axis(int turn) {
        return axes.charAt(turn) - 'x';
    }

    /** Whether the first axis comes back, as in zxz; otherwise all three differ, as in zyx. */
    public boolean repeatsAxis() {
        return axis(0) == axis(2);
    }

    @Override
    public String toString() {
        return intrinsic ? axes : axes + EXTRINSIC;
    }
}

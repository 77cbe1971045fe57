package dev.plumbline.output;

/**
 * What is done to the attitude on its way to one display. Zero, or an infinite limit, leaves it alone.
 *
 * @param smoothSeconds a lag that calms the picture
 * @param limitRadiansPerSecond the fastest that the picture may turn
 * @param predictSeconds how far to run ahead, to make up for a latency that the user knows
 */
public record Shaping(double smoothSeconds, double limitRadiansPerSecond, double predictSeconds) {
    public static final Shaping NONE = new Shaping(0, Double.POSITIVE_INFINITY, 0);
}

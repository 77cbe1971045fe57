package dev.plumbline.estimation.core;

/**
 * Notices a sensor at the end of its range when the range is not known, as in most logs.
 *
 * <p>A clipped axis repeats exactly the most extreme value that it has ever given, at about one of the ranges that
 * chips offer. From then on that value is known as the limit, until a reading goes beyond it.
 */
final class ClipDetector {
    /** Offsets and calibration move the limit by up to this share. */
    private static final double TOLERANCE = 0.08;

    private static final int RANGES = 5;

    private final double leastRange;

    /** For each axis, upwards and downwards. */
    private final double[] extreme = new double[6];

    private final int[] timesSeen = new int[6];

    /** Chips offer this range and doublings of it. */
    ClipDetector(double leastRange) {
        this.leastRange = leastRange;
    }

    boolean isClipped(double x, double y, double z) {
        double floor = leastRange * (1 - TOLERANCE);
        if (x * x + y * y + z * z < floor * floor) {
            return false;
        }
        boolean clippedX = isAtLimit(0, x);
        boolean clippedY = isAtLimit(1, y);
        return isAtLimit(2, z) || clippedX || clippedY;
    }

    private boolean isAtLimit(int axis, double value) {
        int side = 2 * axis + (value < 0 ? 1 : 0);
        double size = Math.abs(value);
        if (size > extreme[side]) {
            extreme[side] = size;
            timesSeen[side] = 0;
        }
        if (size < extreme[side] || !isNearRange(size)) {
            return false;
        }
        // Twice can be chance on a rounded peak.
        timesSeen[side] = Math.min(3, timesSeen[side] + 1);
        return timesSeen[side] == 3;
    }

    private boolean isNearRange(double size) {
        for (int i = 0; i < RANGES; i++) {
            if (Math.abs(size / Math.scalb(leastRange, i) - 1) < TOLERANCE) {
                return true;
            }
        }
        return false;
    }
}

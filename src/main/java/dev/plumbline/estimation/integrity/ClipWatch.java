package dev.plumbline.estimation.integrity;

import dev.plumbline.estimation.constants.FittedHealth;
import dev.plumbline.estimation.constants.Policy;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * Notices one axis at the end of its range, whatever that range is, and estimates the peak that was cut off.
 *
 * <p>A clipped peak has a flat top at the most extreme value that the axis has ever given. Raw counts repeat exactly
 * there. After a calibration they only nearly do, and a turntable's rate is nearly flat too, so such a top counts only
 * if it is brief and has steep sides. Either way its level is the limit from then on, until a reading goes beyond it.
 */
final class ClipWatch implements Stateful {
    /** Twice can be chance on a rounded peak. */
    private static final int SURE = 3;

    /** Of this sample. */
    boolean clipped;

    /** What has been cut off so far in this spell of clipping, times seconds; 0 between spells. */
    double lost;

    /** On the sample after a spell, what to add to the reading so that its integral comes out right; else 0. */
    double restored;

    private final double leastRange;

    /** Downwards and upwards: the most extreme size, and how many signs there are that it is the limit. */
    private final double[] extreme = new double[2];

    private final double[] signs = new double[2];

    /** Of the present top: its level, its length, and the rise per second that led to it. */
    private double level;

    private double topSeconds;
    private int topCount;
    private double slope;
    private boolean steep;

    /** No sensor of the kind has a smaller range than that. */
    ClipWatch(double leastRange) {
        this.leastRange = leastRange;
    }

    /** Whether a reading needs watching: it could be a limit that the input does not declare, or follows a top. */
    boolean isAlert(double value, boolean declared) {
        return (Math.abs(value) > leastRange && !declared) || topCount > 0 || lost > 0;
    }

    /** Whether it is at the most extreme value that it has ever given, which may be the end of its range. */
    boolean isOnTop() {
        return topCount > 0;
    }

    /** See {@link Sensor#watchClipping}. */
    void watch(Axis axis, double seconds, boolean marked, boolean declared, boolean held) {
        double value = axis.value;
        double changeBefore = axis.change - axis.bend;
        // A coarsely rounded axis repeats itself anywhere.
        boolean fine = axis.leastChange < FittedHealth.FLAT_TOP * leastRange && !declared;
        double size = Math.abs(value);
        int side = value < 0 ? 0 : 1;
        restored = 0;
        if (topCount == 0) {
            lost = 0;
        } else if (!marked && Math.abs(value - level) >= FittedHealth.FLAT_TOP * size) {
            endTop(seconds, fine);
        }
        if (size > extreme[side]) {
            signs[side] = signs[side] >= SURE && size < extreme[side] * (1 + FittedHealth.FLAT_TOP) ? SURE : 0;
            extreme[side] = size;
        }
        if (!marked && (declared || size <= leastRange || size < extreme[side] * (1 - FittedHealth.FLAT_TOP))) {
            return;
        }
        if (topCount == 0) {
            level = value;
            topSeconds = 0;
            steep = Math.abs(axis.change + changeBefore) > FittedHealth.STEEP_TOP * size;
            double rise = Math.max(Math.abs(axis.change), Math.abs(changeBefore));
            slope = seconds > 0 ? rise / seconds : 0;
        }
        topSeconds += seconds;
        if (!held || topCount == 0) {
            boolean exact = size == extreme[side] && (axis.change == 0 || signs[side] == 0 || (steep && topCount == 0));
            // Noise of a few counts repeats by chance on any level top, such as a turntable's.
            boolean telling = axis.change != 0
                    || slope * seconds > FittedHealth.CHANCE_COUNTS * axis.count
                    || axis.repeatedSeconds > 10 * axis.usualRepeat;
            signs[side] += exact && fine && telling ? 1 : 0;
            topCount = Math.min(SURE, topCount + 1);
        }
        clipped = marked || signs[side] >= SURE;
        lost = clipped ? cutOff() : lost;
    }

    private void endTop(double seconds, boolean fine) {
        if (steep && fine && topCount == SURE && topSeconds < Policy.BRIEF_CLIP_SECONDS) {
            signs[level < 0 ? 0 : 1] = SURE;
            clipped = true;
        }
        if (clipped && seconds > 0) {
            lost = cutOff();
            restored = Math.copySign(lost, level) / seconds;
        }
        clipped = false;
        topCount = 0;
    }

    /** The area of a parabola that leaves the top at the slope which reached it, but no higher than the top itself. */
    private double cutOff() {
        return Math.min(slope * topSeconds / 6, Math.abs(level)) * topSeconds;
    }

    @Override
    public void transfer(StateTransfer state) {
        clipped = state.value("clipped", clipped);
        lost = state.value("lost", lost);
        restored = state.value("restored", restored);
        state.values("extreme", extreme);
        state.values("signs", signs);
        level = state.value("level", level);
        topSeconds = state.value("top seconds", topSeconds);
        topCount = state.value("top count", topCount);
        slope = state.value("slope", slope);
        steep = state.value("steep", steep);
    }
}

package dev.plumbline.estimation.integrity;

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
    /** A top is flat within this share of its level: what a calibration lets in from the other axes. */
    private static final double FLAT = 0.006;

    /** It is steep if it was reached by this share in two samples, which no rounded peak that flat can be. */
    private static final double STEEP = 0.12;

    private static final double BRIEF_SECONDS = 0.2;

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

    private double previous;
    private double beforeThat;

    /** Whether it has shown steps that are small beside a flat top. A coarsely rounded axis repeats itself anywhere. */
    private boolean fine;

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

    /** Returns whether there may be anything to report. */
    boolean watch(double value, double seconds, boolean marked, boolean held) {
        boolean active = Math.abs(value) > leastRange || marked || topCount > 0 || lost > 0;
        if (active) {
            watchPeak(value, seconds, marked, held);
        }
        fine = fine || (value != previous && Math.abs(value - previous) < FLAT * leastRange);
        beforeThat = previous;
        previous = value;
        return active;
    }

    private void watchPeak(double value, double seconds, boolean marked, boolean held) {
        double size = Math.abs(value);
        int side = value < 0 ? 0 : 1;
        restored = 0;
        if (topCount == 0) {
            lost = 0;
        } else if (!marked && Math.abs(value - level) >= FLAT * size) {
            endTop(seconds);
        }
        if (size > extreme[side]) {
            signs[side] = signs[side] >= SURE && size < extreme[side] * (1 + FLAT) ? SURE : 0;
            extreme[side] = size;
        }
        if (!marked && (size <= leastRange || size < extreme[side] * (1 - FLAT))) {
            return;
        }
        if (topCount == 0) {
            level = value;
            topSeconds = 0;
            steep = Math.abs(value - beforeThat) > STEEP * size;
            double rise = Math.max(Math.abs(value - previous), Math.abs(previous - beforeThat));
            slope = seconds > 0 ? rise / seconds : 0;
        }
        topSeconds += seconds;
        if (!held || topCount == 0) {
            boolean exact =
                    size == extreme[side] && (value == previous || signs[side] == 0 || (steep && topCount == 0));
            signs[side] += exact && fine ? 1 : 0;
            topCount = Math.min(SURE, topCount + 1);
        }
        clipped = marked || signs[side] >= SURE;
        lost = clipped ? cutOff() : lost;
    }

    private void endTop(double seconds) {
        if (steep && fine && topCount == SURE && topSeconds < BRIEF_SECONDS) {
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
        previous = state.value("previous", previous);
        beforeThat = state.value("before that", beforeThat);
        fine = state.value("fine", fine);
        level = state.value("level", level);
        topSeconds = state.value("top seconds", topSeconds);
        topCount = state.value("top count", topCount);
        slope = state.value("slope", slope);
        steep = state.value("steep", steep);
    }
}

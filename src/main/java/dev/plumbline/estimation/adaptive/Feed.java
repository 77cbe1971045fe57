package dev.plumbline.estimation.adaptive;

import dev.plumbline.estimation.Outcome;

/** The history of an input that comes slowly, and may go wrong or stop. */
final class Feed {
    /** Three missed readings of a 1 Hz receiver. */
    private static final double LOST_SECONDS = 3.5;

    /** Readings further apart than this are taken as independent. */
    private static final double INDEPENDENT_SECONDS = 1;

    private boolean everFused;
    private double sinceReading = Double.POSITIVE_INFINITY;
    private double sinceFused = Double.POSITIVE_INFINITY;
    private double interval;

    void restart() {
        everFused = false;
        sinceReading = sinceFused = Double.POSITIVE_INFINITY;
    }

    /** Lets an epoch pass, and returns whether it brought a reading. */
    boolean pass(double seconds, boolean reading) {
        sinceReading += seconds;
        sinceFused += seconds;
        if (reading) {
            interval = Math.min(INDEPENDENT_SECONDS, sinceReading);
            sinceReading = 0;
        }
        return reading;
    }

    /** The time that the latest reading stands for: a noise density squared, over this, is its variance. */
    double interval() {
        return interval;
    }

    void fused() {
        everFused = true;
        sinceFused = 0;
    }

    boolean everFused() {
        return everFused;
    }

    double secondsUnused() {
        return sinceFused;
    }

    boolean isInUse() {
        return sinceFused < LOST_SECONDS;
    }

    /** Whether it has stopped coming, or was in use and is no longer. */
    boolean isLost() {
        return everFused ? !isInUse() : sinceReading >= LOST_SECONDS && Double.isFinite(sinceReading);
    }

    Outcome outcome() {
        if (sinceReading >= LOST_SECONDS) {
            return Outcome.ABSENT;
        }
        return sinceFused == sinceReading ? Outcome.FUSED : Outcome.REJECTED;
    }
}

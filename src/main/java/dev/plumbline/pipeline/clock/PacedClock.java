package dev.plumbline.pipeline.clock;

import dev.plumbline.support.Notices;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Words;

/**
 * The delay of a stream that carries its board's own clock, and that clock's rate.
 *
 * <p>The board's clock and the host's may differ only as an oscillator can. Time that is lost beyond that is delay, and
 * time that is gained beyond that is a backlog draining. While the link is clear, the rate is measured, which narrows
 * what the oscillator may be blamed for.
 */
public final class PacedClock implements LinkDelay {
    /** How far off a clock may be: a microcontroller's ceramic resonator, and the oscillator inside a sensor chip. */
    public static final double CONTROLLER_TOLERANCE = 0.02;

    public static final double CHIP_TOLERANCE = 0.12;

    /** Warmth may move a measured rate by this share of the tolerance before the measurement has followed. */
    private static final double WANDER = 0.1;

    /** On a clear link, the last sample of a burst is at most this late, s. */
    private static final double JITTER_SECONDS = 0.05;

    /** A rate is used once it has been measured for this long. */
    private static final double SETTLING_SECONDS = 6.5;

    private static final double MEMORY_SECONDS = 60;

    /** Less is left alone, so that a board with a crystal gives the same attitude live as replayed. */
    private static final double LEAST_ERROR = 0.003;

    /** A backlog has drained when it has gained less than this for that long, or for a quarter of the time that it took. */
    private static final double LEAST_GAIN_SECONDS = 0.005;

    private static final double LEAST_PATIENCE_SECONDS = 0.4;
    private static final double MOST_PATIENCE_SECONDS = 3;

    /** Trouble that has lasted this long is explained. */
    private static final double LASTING_SECONDS = 5;

    private final ArrivalFit fit = new ArrivalFit();
    private final double nominal;
    private final Notices notices;
    private double tolerance = CONTROLLER_TOLERANCE;
    private double scale;
    private double lastTime = Double.NaN;
    private double lastArrival;

    /** The delay, s: at least, if the clock is as slow as it can be; and at its likeliest rate. */
    private double leastDelay;

    private double likelyDelay;

    /** The last value at which the likely delay had clearly shrunk, and when. */
    private double shrunkTo;

    private double shrunkAt;

    /** What has been gained faster than life, s; when it last clearly grew; and since when it has been draining, or NaN. */
    private double gain;

    private double gainedTo;
    private double gainedAt;
    private double drainingSince = Double.NaN;

    /** The two clocks at the start of a spell of lateness. */
    private double lateTime;

    private double lateArrival;
    private boolean explained;

    /** {@code nominal} is the true seconds for each of the board's that it is said to have. */
    public PacedClock(double nominal, Notices notices) {
        this.nominal = nominal;
        this.notices = notices;
        scale = nominal;
    }

    /** Allows the clock to be that far off. */
    public void tolerate(double share) {
        tolerance = share;
    }

    @Override
    public void restart() {
        lastTime = Double.NaN;
    }

    @Override
    public void update(double time, double arrival, boolean crowded) {
        boolean wasLate = isLate();
        if (time > lastTime) {
            follow(time - lastTime, arrival - lastArrival, arrival);
        } else {
            fit.restart();
            leastDelay = likelyDelay = gain = gainedTo = 0;
            drainingSince = gainedAt = arrival;
            wasLate = false;
        }
        lastTime = time;
        lastArrival = arrival;
        if (Double.isNaN(drainingSince) && likelyDelay < JITTER_SECONDS) {
            fit.add(time, arrival);
            adoptRate();
        }
        if (!wasLate) {
            lateTime = time;
            lateArrival = arrival;
        } else if (!explained && arrival - lateArrival > LASTING_SECONDS) {
            explained = true;
            notices.say(explain((arrival - lateArrival) / (time - lateTime)));
        }
    }

    private void follow(double step, double waited, double arrival) {
        double fastest = nominal / (1 + tolerance * (1 + WANDER / 4));
        double slowest = nominal / (1 - tolerance * (1 + WANDER / 4));
        double likeliest = nominal;
        if (fit.seconds() > 0) {
            double error = JITTER_SECONDS / Math.min(MEMORY_SECONDS, fit.seconds());
            likeliest = Math.abs(fit.slope() - nominal) > error
                    ? Math.max(fastest, Math.min(slowest, fit.slope()))
                    : nominal;
            // A clock that seemed fast may have been a backlog draining, so the nominal rate is always allowed.
            slowest = Math.min(slowest, Math.max(nominal, fit.slope()) + error + WANDER * tolerance);
        }
        gain = Math.max(0, gain + Math.max(0, step * slowest - waited - likelyDelay) - step * (slowest - fastest));
        followDrain(arrival);
        boolean wasBehind = likelyDelay > MOST_SECONDS;
        leastDelay = Math.max(0, leastDelay + waited - step * slowest);
        likelyDelay = Math.max(leastDelay, likelyDelay + waited - step * likeliest);
        if (!wasBehind || likelyDelay < shrunkTo - LEAST_GAIN_SECONDS || leastDelay > MOST_SECONDS) {
            shrunkTo = likelyDelay;
            shrunkAt = arrival;
        }
        // A delay that the oscillator could explain counts only while it is still draining.
        if (likelyDelay <= MOST_SECONDS || !wasBehind || arrival - shrunkAt > MOST_PATIENCE_SECONDS) {
            likelyDelay = leastDelay;
        }
    }

    private void followDrain(double arrival) {
        if (Double.isNaN(drainingSince)) {
            if (gain > MOST_SECONDS) {
                drainingSince = gainedAt = arrival;
                gainedTo = gain;
            }
        } else if (gain > gainedTo + LEAST_GAIN_SECONDS) {
            gainedTo = gain;
            gainedAt = arrival;
        } else if (arrival - gainedAt
                > Math.min(MOST_PATIENCE_SECONDS, Math.max(LEAST_PATIENCE_SECONDS, (gainedAt - drainingSince) / 4))) {
            drainingSince = Double.NaN;
            gain = gainedTo = 0;
            fit.restart();
        }
    }

    private void adoptRate() {
        if (fit.seconds() > SETTLING_SECONDS && fit.scatter() < JITTER_SECONDS) {
            double error = Math.abs(fit.slope() / nominal - 1);
            boolean corrects = error > (scale == nominal ? LEAST_ERROR : LEAST_ERROR / 2);
            if (corrects && scale == nominal) {
                notices.say(Words.format(
                        "the board's clock is %.1f %% %s, and is being corrected; to replay a plain capture of it, add --clock-scale %.4f",
                        100 * Math.abs(1 / fit.slope() - 1), fit.slope() < 1 ? "fast" : "slow", fit.slope()));
            }
            scale = corrects ? fit.slope() : nominal;
        }
    }

    /** {@code pace} is how many seconds each of the board's has taken to arrive. */
    private String explain(double pace) {
        String ownClock = Words.format(" If it is the board's clock that is so far off, add --clock-scale %.3f.", pace);
        String clock = Math.abs(pace / nominal - 1) > tolerance && pace >= 0.8 && pace <= 1.25 ? ownClock : "";
        String simulator = " For a simulator, add --clock-scale 1";
        if (!Double.isNaN(drainingSince)) {
            return Words.format(
                            "samples come %.2f times as fast as life, as a backlog does, and are late until that ends.",
                            nominal / pace)
                    + clock
                    + simulator;
        }
        String link = pace > nominal
                ? Words.format("carries only %.0f %% of the board's rate", 100 * nominal / pace)
                : Words.format("has only %.0f %% to spare for catching up", 100 * (nominal / pace - 1));
        return Words.format(
                        "samples are %.1f s late, and the link %s; raise the baud rate, or lower the sample rate.",
                        likelyDelay, link)
                + clock
                + simulator;
    }

    @Override
    public boolean isLate() {
        return likelyDelay > MOST_SECONDS || gainedTo > MOST_SECONDS;
    }

    @Override
    public boolean isUnsure() {
        return !Double.isNaN(drainingSince);
    }

    @Override
    public double scale() {
        return scale;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("fit", fit);
        tolerance = state.value("tolerance", tolerance);
        scale = state.value("scale", scale);
        lastTime = state.value("last time", lastTime);
        lastArrival = state.value("last arrival", lastArrival);
        leastDelay = state.value("least delay", leastDelay);
        likelyDelay = state.value("likely delay", likelyDelay);
        shrunkTo = state.value("shrunk to", shrunkTo);
        shrunkAt = state.value("shrunk at", shrunkAt);
        gain = state.value("gain", gain);
        gainedTo = state.value("gained to", gainedTo);
        gainedAt = state.value("gained at", gainedAt);
        drainingSince = state.value("draining since", drainingSince);
        lateTime = state.value("late time", lateTime);
        lateArrival = state.value("late arrival", lateArrival);
        explained = state.value("explained", explained);
    }
}

package dev.plumbline.pipeline.clock;

import dev.plumbline.support.StateTransfer;

/**
 * The delay of a stream whose times no oscillator paces: they are counted at {@code --rate}, fitted to the arrivals, or
 * a simulator's. Such a clock may run at any speed and may pause, so only a stall shows: samples that waited in a buffer
 * come in a rush, and are of the past until they have caught up. A delay that has stopped shrinking while samples flow
 * freely is taken for a pause.
 */
public final class Backlog implements LinkDelay {

    /** A backlog that shrinks by less than this within that long is not draining. */
    private static final double LEAST_GAIN_SECONDS = 0.03;

    private static final double PATIENCE_SECONDS = 1;

    private final double scale;
    private double lastTime = Double.NaN;
    private double lastArrival;
    private double behind;
    private double least;
    private double leastAt;
    private double pause;

    public Backlog(double scale) {
        this.scale = scale;
    }

    @Override
    public void update(double time, double arrival, boolean crowded) {
        double lost = (arrival - lastArrival) - (time - lastTime) * scale;
        boolean heldUp = lost > MOST_SECONDS || crowded;
        pause = 0;
        if (!(time > lastTime)) {
            behind = 0;
        } else if (heldUp || behind > 0) {
            behind = Math.max(0, behind + lost);
            if (heldUp || behind < least - LEAST_GAIN_SECONDS) {
                least = behind;
                leastAt = arrival;
            }
            if (arrival - leastAt > PATIENCE_SECONDS) {
                pause = isLate() ? behind : 0;
                behind = 0;
            }
        }
        lastTime = time;
        lastArrival = arrival;
    }

    @Override
    public double scale() {
        return scale;
    }

    @Override
    public boolean isLate() {
        return behind > MOST_SECONDS || pause > 0;
    }

    @Override
    public double pause() {
        return pause;
    }

    @Override
    public void transfer(StateTransfer state) {
        lastTime = state.value("last time", lastTime);
        lastArrival = state.value("last arrival", lastArrival);
        behind = state.value("behind", behind);
        pause = state.value("pause", pause);
        least = state.value("least", least);
        leastAt = state.value("least at", leastAt);
    }
}

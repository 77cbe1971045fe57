package dev.plumbline.imu.clock;

import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * How far a live stream is behind the present. After a stall, samples that waited in a buffer come in a rush, and
 * describe the past until the board's clock has caught up with the host's again.
 *
 * <p>A sender that really paused, clock and all, never catches up. So a delay that has stopped shrinking while samples
 * flow freely is taken for the new present. A steady delay in a link that goes one way looks just the same, and one
 * that grows by small steps looks like a slow clock.
 */
public final class Backlog implements Stateful {
    /** As long as a silent board takes to show as a failure. */
    private static final double MOST_SECONDS = 0.25;

    /** A backlog that shrinks by less than this within that long is not draining. */
    private static final double LEAST_GAIN_SECONDS = 0.03;

    private static final double PATIENCE_SECONDS = 1;

    private double lastTime = Double.NaN;
    private double lastArrival;
    private double behind;
    private double least;
    private double leastAt;
    private double pause;

    /**
     * Takes each sample's own time and its arrival.
     *
     * @param scale true seconds for each of the board's
     * @param crowded whether the read that brought it was so large that more is probably waiting
     */
    public void update(double time, double arrival, double scale, boolean crowded) {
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

    public boolean isLate() {
        return behind > MOST_SECONDS || pause > 0;
    }

    /** The seconds that the last sample showed to be lost rather than delayed, or 0. */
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

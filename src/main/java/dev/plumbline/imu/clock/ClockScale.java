package dev.plumbline.imu.clock;

import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** How many of the host's seconds one of a board's lasts. Some boards' clocks are several per cent off. */
public final class ClockScale implements Stateful {
    /** A stream opens with what was waiting in the port, while the host is busy starting. */
    private static final double BACKLOG_SECONDS = 1.5;

    private static final double SETTLING_SECONDS = 6.5;

    /** Less is left alone, so that a board with a crystal gives the same attitude live as replayed. */
    private static final double LEAST_ERROR = 0.003;

    /** No oscillator is further off: the stream has been sped up or slowed down. */
    private static final double MOST_ERROR = 0.12;

    /** A stream that strays from its line by more than this, in seconds, is not being paced by a clock. */
    private static final double MOST_SCATTER = 0.04;

    private final ArrivalFit fit = new ArrivalFit();
    private double lastTime = Double.NaN;
    private double firstArrival;
    private double scale = 1;

    /** Takes a sample's own time and its arrival, and returns the scale to use. */
    public double update(double time, double arrival) {
        if (!(time > lastTime && time - lastTime < 2)) {
            fit.restart();
            firstArrival = arrival;
        }
        lastTime = time;
        if (arrival - firstArrival > BACKLOG_SECONDS) {
            fit.add(time, arrival);
        }
        if (fit.seconds() > SETTLING_SECONDS && fit.scatter() < MOST_SCATTER) {
            double error = Math.abs(fit.slope() - 1);
            scale = error > (scale == 1 ? LEAST_ERROR : LEAST_ERROR / 2) && error < MOST_ERROR ? fit.slope() : 1;
        }
        return scale;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("fit", fit);
        lastTime = state.value("last time", lastTime);
        firstArrival = state.value("first arrival", firstArrival);
        scale = state.value("scale", scale);
    }
}

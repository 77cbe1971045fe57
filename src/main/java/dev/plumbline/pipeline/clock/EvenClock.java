package dev.plumbline.pipeline.clock;

import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Gives even times to samples that have only their arrivals.
 *
 * <p>The first samples are held until their rate shows. So are those that come very late, until it is clear whether
 * they were only stuck in a buffer or the board really paused.
 */
public final class EvenClock implements Stateful {
    private static final int MOST_HELD = 1024;
    private static final double FIRST_SECONDS = 0.5;
    private static final double LATE_SECONDS = 0.15;
    private static final double LATE_PERIODS = 2.5;
    private static final double CATCH_UP_SECONDS = 0.06;

    private final Consumer<SampleWithEvents> out;
    private final double patience;
    private final ArrivalFit fit = new ArrivalFit();
    private final SampleWithEvents[] held = new SampleWithEvents[MOST_HELD];
    private final double[] heldCounts = new double[MOST_HELD];
    private int holding;
    private double count;
    private double lastArrival = Double.NaN;
    private double period = Double.NaN;
    private double time;
    private double timedCount;

    /** A log can wait longer than a display, and its stamps may be as coarse as a second: it gets more {@code patience}. */
    public EvenClock(double patience, Consumer<SampleWithEvents> out) {
        this.patience = patience;
        this.out = out;
        Arrays.setAll(held, i -> new SampleWithEvents());
    }

    /** A sample was lost on the way, and its slot stays empty. */
    public void skip() {
        count++;
    }

    /** Takes a sample whose time is its arrival. */
    public void accept(SampleWithEvents next) {
        double arrival = next.time();
        if (arrival < lastArrival) {
            finish();
        }
        boolean starting = Double.isNaN(period);
        if (holding > 0
                && !starting
                && arrival - held[0].time() > CATCH_UP_SECONDS * patience
                && arrival > lastArrival) {
            settleLateOnes();
        }
        lastArrival = arrival;
        count++;
        if (!starting && holding == 0 && !isLate(count, arrival)) {
            fit.add(count, arrival);
            deliver(next, count);
            return;
        }
        held[holding].copyFrom(next);
        heldCounts[holding++] = count;
        if (starting) {
            fit.add(count, arrival);
            if (fit.seconds() >= FIRST_SECONDS * patience || holding == MOST_HELD) {
                start();
            }
        } else if (!isLate(count, arrival) || holding == MOST_HELD) {
            settleLateOnes();
        }
    }

    /** The stream has ended. */
    public void finish() {
        if (Double.isNaN(period)) {
            start();
        } else if (holding > 0) {
            settleLateOnes();
        }
        holding = 0;
        fit.restart();
        period = lastArrival = Double.NaN;
    }

    private boolean isLate(double number, double arrival) {
        return fit.lateness(number, arrival) > Math.max(LATE_SECONDS, LATE_PERIODS * period) + 3 * fit.scatter();
    }

    private void start() {
        if (fit.slope() > 0 && holding > 0) {
            period = fit.slope();
            timedCount = heldCounts[0];
            time = held[0].time() - fit.lateness(timedCount, held[0].time());
            time = held[0].time() == 0 ? 0 : time;
            release();
        }
        // A flood that came all at once shows no rate.
        holding = 0;
    }

    private void settleLateOnes() {
        double pause = Double.POSITIVE_INFINITY;
        for (int i = 0; i < holding; i++) {
            pause = Math.min(pause, fit.lateness(heldCounts[i], held[i].time()));
        }
        if (isLate(heldCounts[holding - 1], held[holding - 1].time())) {
            fit.shift(pause);
            time += pause;
        }
        release();
    }

    private void release() {
        for (int i = 0; i < holding; i++) {
            deliver(held[i], heldCounts[i]);
        }
        holding = 0;
    }

    private void deliver(SampleWithEvents next, double number) {
        period = fit.slope() > 0 ? fit.slope() : period;
        time += (number - timedCount) * period;
        timedCount = number;
        next.sample.time(time);
        out.accept(next);
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("fit", fit);
        holding = state.count("holding", holding, MOST_HELD);
        for (int i = 0; i < holding; i++) {
            state.part("held", held[i]);
            heldCounts[i] = state.value("held count", heldCounts[i]);
        }
        count = state.value("count", count);
        lastArrival = state.value("last arrival", lastArrival);
        period = state.value("period", period);
        time = state.value("time", time);
        timedCount = state.value("timed count", timedCount);
    }
}

package dev.plumbline.pipeline.clock;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Holds a recorded or simulated stream to the clock. */
public final class Pacer {
    /** A longer gap in a log, or a longer stall of the reader, is not waited out or made up for. */
    private static final double LONGEST_WAIT_SECONDS = 2;

    private static final long LONGEST_NAP = TimeUnit.MILLISECONDS.toNanos(50);

    private final double speed;
    private final BooleanSupplier stopping;
    private double lastTime = Double.NaN;
    private long dueNanos;

    public Pacer(double speed, BooleanSupplier stopping) {
        this.speed = speed;
        this.stopping = stopping;
    }

    /** Returns when the sample with this time is due, or the program is stopping. */
    public void await(double time) {
        double step = time - lastTime;
        lastTime = time;
        if (!(step >= 0) || System.nanoTime() - dueNanos > LONGEST_WAIT_SECONDS * 1e9) {
            dueNanos = System.nanoTime();
            return;
        }
        dueNanos += (long) (Math.min(step, LONGEST_WAIT_SECONDS) / speed * 1e9);
        while (dueNanos - System.nanoTime() > 0 && !stopping.getAsBoolean()) {
            LockSupport.parkNanos(Math.min(LONGEST_NAP, dueNanos - System.nanoTime()));
        }
    }
}

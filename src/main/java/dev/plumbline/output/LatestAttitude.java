package dev.plumbline.output;

import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.estimation.result.FreshFix;
import dev.plumbline.imu.event.GnssFix;

/** The newest estimate, for other threads. It turns invalid by itself when samples stop coming. */
public final class LatestAttitude implements AttitudeSink {
    /** Leaves time to tell the displays within a quarter of a second. */
    private static final double STALE_SECONDS = 0.2;

    /** A slow board is given this many of its own periods, up to the limit below. */
    private static final double STALE_PERIODS = 3;

    private static final double LONGEST_STALE_SECONDS = 3;

    private final double speed;
    private final Estimate latest = new Estimate();
    private final GnssFix receiverFix = new GnssFix();
    private final FreshFix receiver = new FreshFix(receiverFix);
    private final long startNanos = System.nanoTime();
    private long arrivalNanos = System.nanoTime();
    private double period;

    /** The samples' time runs {@code speed} times as fast as the clock. */
    public LatestAttitude(double speed) {
        this.speed = speed;
    }

    @Override
    public synchronized void accept(Estimate estimate) {
        double step = estimate.time - latest.time;
        if (step > 0) {
            period = period == 0 ? step : period + 0.05 * (Math.min(step, 4 * period) - period);
        }
        latest.copyFrom(estimate);
        arrivalNanos = System.nanoTime();
    }

    /** The source has ended or gone, so there is no need to wait and see. */
    public synchronized void invalidate() {
        latest.reasonBits = Estimate.bit(Reason.NO_DATA);
        latest.instruments.clear();
    }

    /** A fix from a receiver of its own, so that the position outlasts a failure of the board. */
    public synchronized void offer(GnssFix fix) {
        receiver.take(fix, (System.nanoTime() - startNanos) / 1e9);
    }

    /** Copies the estimate into {@code out}. */
    public synchronized Estimate read(Estimate out) {
        if (System.nanoTime() - staleAtNanos() >= 0) {
            invalidate();
        }
        out.copyFrom(latest);
        if (latest.has(Reason.NO_DATA) || latest.has(Reason.LATE)) {
            receiver.expire((System.nanoTime() - startNanos) / 1e9);
            out.instruments.fix.copyFrom(receiverFix).time(Double.NaN);
            out.instruments.climb = receiverFix.verticalSpeed();
        }
        return out;
    }

    /** The {@link System#nanoTime} at which the estimate turns invalid unless another comes. */
    public synchronized long staleAtNanos() {
        double patience = Math.min(LONGEST_STALE_SECONDS, STALE_PERIODS * period) / speed;
        return arrivalNanos + (long) (Math.max(STALE_SECONDS, patience) * 1e9);
    }

    /** Seconds since the last sample came. */
    public synchronized double ageSeconds() {
        return (System.nanoTime() - arrivalNanos) / 1e9;
    }

    /** By the samples' own times; 0 while none are coming. */
    public synchronized double hertz() {
        return period == 0 || System.nanoTime() - staleAtNanos() >= 0 ? 0 : 1 / period;
    }
}

package dev.plumbline.device.i2c;

/**
 * Times samples by counting them, so that time is the chip's own and the host's delays do not show in it. Only the
 * length of a gap has to come from the host's clock, converted at the pace that the chip has been seen to keep.
 */
final class SampleClock {
    /** Over less than this, the count is too coarse to give a better pace than the nominal one. */
    private static final double LEAST_PACE_SECONDS = 0.5;

    private double period;

    /** Of the next sample to be taken from the FIFO. */
    private double time;

    private long sequence;

    /** The last moment that is known on both clocks. */
    private long knownNanos;

    private double knownTime = Double.NaN;

    /** Whether every sample since that moment has been counted. */
    private boolean unbroken;

    private double chipSeconds;
    private double hostSeconds;

    /** The FIFO was emptied at that moment, and fills again with a sample every {@code seconds}. */
    void resume(long nanos, double seconds) {
        period = seconds;
        unbroken = false;
        if (Double.isNaN(knownTime)) {
            knownNanos = nanos;
            knownTime = -period / 2;
        }
        double pace = hostSeconds < LEAST_PACE_SECONDS ? 1 : chipSeconds / hostSeconds;
        double now = knownTime + (nanos - knownNanos) / 1e9 * pace;
        long missed = Math.max(0, (long) Math.ceil((now - time) / period));
        time += missed * period;
        sequence += missed;
    }

    /** The FIFO held that many samples at some moment between the two. */
    void observe(int waiting, long fromNanos, long toNanos) {
        if ((toNanos - fromNanos) / 1e9 > period) {
            return;
        }
        double now = time + (waiting - 0.5) * period;
        if (unbroken) {
            chipSeconds += now - knownTime;
            hostSeconds += (toNanos - knownNanos) / 1e9;
        }
        unbroken = true;
        knownNanos = toNanos;
        knownTime = now;
    }

    /** A sample has been taken from the FIFO. */
    void advance() {
        time += period;
        sequence++;
    }

    long micros() {
        return Math.round(time * 1e6);
    }

    long sequence() {
        return sequence;
    }
}

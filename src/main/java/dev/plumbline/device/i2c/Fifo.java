package dev.plumbline.device.i2c;

import dev.plumbline.framing.Counts;
import java.util.Arrays;

/** A chip's queue of samples. None is trusted once a byte may have been lost. */
final class Fifo {
    enum Outcome {
        /** {@link #taken} samples are ready, or none. */
        READ,
        OVERFLOWED,
        /** The bytes are out of step with the samples. */
        DISORDERED,
        /** The chip has lost its settings, or has stopped sampling. */
        RESET,
        BUS_FAILED;

        /** From a register that a reset would have changed. */
        static Outcome ofMark(int value, int mark) {
            return value == mark ? READ : value == Device.NO_ANSWER ? BUS_FAILED : RESET;
        }
    }

    /** Few enough for the queue to grow only a little while they cross the bus. */
    static final int MOST_AT_ONCE = 8;

    /** In bytes. Some chips hold more than their data sheets say, but no count beyond this is believed. */
    static final int LARGEST = 4096;

    static final int OUT_OF_STEP = Integer.MAX_VALUE;

    /** A chip's clock may be this much faster than nominal. */
    private static final double FASTEST_PACE = 1.12;

    private static final int LONGEST_SILENCE_IN_SAMPLES = 20;

    private final Imu imu;
    private final Imu.Queue queue;
    private final Rate rate;
    private final double period;
    private final SampleClock clock;
    private final Counts[] samples = new Counts[MOST_AT_ONCE];
    private int taken;
    private int left;
    private long heardAt;

    Fifo(Imu imu, Rate rate, SampleClock clock) {
        this.imu = imu;
        this.rate = rate;
        this.clock = clock;
        queue = imu.queue();
        period = 1 / rate.hertz();
        Arrays.setAll(samples, i -> new Counts());
    }

    /** Throws away what it holds, which the clock counts as missed. Returns false if the bus failed. */
    boolean restart() {
        if (!imu.restartFifo()) {
            return false;
        }
        heardAt = System.nanoTime();
        clock.resume(heardAt, period);
        return true;
    }

    /** Takes the oldest samples. After any outcome but {@code READ}, it must be restarted. */
    Outcome read() {
        long start = System.nanoTime();
        int bytes = imu.queuedBytes();
        long counted = System.nanoTime();
        if (bytes == Device.NO_ANSWER) {
            return Outcome.BUS_FAILED;
        }
        if (bytes > queue.bytes() - queue.sampleBytes()) {
            return bytes > LARGEST ? Outcome.DISORDERED : Outcome.OVERFLOWED;
        }
        int waiting = bytes / queue.sampleBytes();
        taken = Math.min(waiting, MOST_AT_ONCE);
        left = waiting - taken;
        if (taken == 0) {
            return (start - heardAt) / 1e9 > LONGEST_SILENCE_IN_SAMPLES * period ? Outcome.RESET : Outcome.READ;
        }
        Outcome outcome = imu.take(samples, taken);
        heardAt = System.nanoTime();
        // If this thread was held up after the count, the queue may have overflowed before it was read.
        double added = Math.ceil((heardAt - start) / 1e9 / period * FASTEST_PACE);
        if (outcome == Outcome.BUS_FAILED || bytes + added * queue.sampleBytes() > queue.bytes()) {
            return outcome == Outcome.BUS_FAILED ? outcome : Outcome.OVERFLOWED;
        }
        Outcome settings = imu.holdsSettings();
        if (settings != Outcome.READ || outcome != Outcome.READ) {
            return settings != Outcome.READ ? settings : outcome;
        }
        clock.observe(waiting, start, counted);
        rate.observe(taken, (System.nanoTime() - start) / 1e9);
        return Outcome.READ;
    }

    int taken() {
        return taken;
    }

    /** Whether the last read took the newest sample. */
    boolean isDrained() {
        return left == 0;
    }

    /** One of those taken, the oldest first. The next read overwrites it. */
    Counts sample(int index) {
        return samples[index];
    }
}

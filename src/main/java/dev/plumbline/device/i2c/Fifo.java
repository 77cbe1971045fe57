package dev.plumbline.device.i2c;

import dev.plumbline.framing.Counts;

/** A chip's queue of samples. It has no marks between samples, so none is trusted once a byte may have been lost. */
final class Fifo {
    enum Outcome {
        /** {@link #taken} samples are ready, or none. */
        READ,
        OVERFLOWED,
        /** The bytes are out of step with the samples. */
        DISORDERED,
        /** The chip has lost its settings, or has stopped sampling. */
        RESET,
        BUS_FAILED
    }

    /** Few enough for the queue to grow only a little while they cross the bus. */
    static final int MOST_AT_ONCE = 8;

    /** A chip's clock may be this much faster than nominal. */
    private static final double FASTEST_PACE = 1.12;

    /** About 3 °C. No chip warms by that much from one sample to the next, so those bytes are another reading's. */
    private static final int MOST_TEMPERATURE_STEP = 1000;

    private static final int LONGEST_SILENCE_IN_SAMPLES = 20;

    /** Some chips hold more than their data sheets say, but none more than this. */
    private static final int LARGEST_FIFO = 4096;

    private final Device chip;
    private final ChipFamily family;
    private final int capacity;
    private final double period;
    private final SampleClock clock;
    private final Counts[] samples = new Counts[MOST_AT_ONCE];
    private int taken;
    private int left;
    private short temperature;
    private long heardAt;

    Fifo(Device chip, Model model, double hertz, SampleClock clock) {
        this.chip = chip;
        this.clock = clock;
        family = model.family();
        capacity = model.fifoBytes();
        period = 1 / hertz;
        for (int i = 0; i < samples.length; i++) {
            samples[i] = new Counts();
        }
    }

    /** Throws away what it holds, which the clock counts as missed. Returns false if the bus failed. */
    boolean restart() {
        if (!chip.read(family.latest + family.temperatureAt, 2)) {
            return false;
        }
        temperature = chip.bigEndian(0);
        if (!family.restartFifo(chip)) {
            return false;
        }
        heardAt = System.nanoTime();
        clock.resume(heardAt, period);
        return true;
    }

    /** Takes the oldest samples. After any outcome but {@code READ}, it must be restarted. */
    Outcome read() {
        long start = System.nanoTime();
        if (!chip.read(family.fifoCount, 2)) {
            return Outcome.BUS_FAILED;
        }
        long counted = System.nanoTime();
        int bytes = Short.toUnsignedInt(chip.bigEndian(0));
        if (bytes + ChipFamily.SAMPLE_BYTES > capacity) {
            return bytes > LARGEST_FIFO ? Outcome.DISORDERED : Outcome.OVERFLOWED;
        }
        int waiting = bytes / ChipFamily.SAMPLE_BYTES;
        taken = Math.min(waiting, MOST_AT_ONCE);
        left = waiting - taken;
        if (taken == 0) {
            return (start - heardAt) / 1e9 > LONGEST_SILENCE_IN_SAMPLES * period ? Outcome.RESET : Outcome.READ;
        }
        if (!chip.read(family.fifoData, taken * ChipFamily.SAMPLE_BYTES)) {
            return Outcome.BUS_FAILED;
        }
        heardAt = System.nanoTime();
        // If this thread was held up after the count, the queue may have overflowed before it was read.
        double added = Math.ceil((heardAt - start) / 1e9 / period * FASTEST_PACE);
        if (bytes + added * ChipFamily.SAMPLE_BYTES > capacity) {
            return Outcome.OVERFLOWED;
        }
        boolean inStep = unpack();
        int sources = chip.get(family.fifoSources);
        if (sources != family.everySource) {
            return sources == Device.NO_ANSWER ? Outcome.BUS_FAILED : Outcome.RESET;
        }
        if (!inStep) {
            return Outcome.DISORDERED;
        }
        clock.observe(waiting, start, counted);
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

    private boolean unpack() {
        for (int i = 0; i < taken; i++) {
            int at = i * ChipFamily.SAMPLE_BYTES;
            Counts sample = samples[i];
            for (int axis = 0; axis < 3; axis++) {
                sample.accel[axis] = chip.bigEndian(at + 2 * axis);
                sample.gyro[axis] = chip.bigEndian(at + family.gyroAt + 2 * axis);
            }
            sample.temperature = chip.bigEndian(at + family.temperatureAt);
            sample.hasMag = false;
            if (Math.abs(sample.temperature - temperature) > MOST_TEMPERATURE_STEP) {
                return false;
            }
            temperature = sample.temperature;
        }
        return true;
    }
}

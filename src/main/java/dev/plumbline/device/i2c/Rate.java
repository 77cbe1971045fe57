package dev.plumbline.device.i2c;

import dev.plumbline.support.Failure;
import dev.plumbline.support.Words;
import java.util.List;

/**
 * How fast a chip samples.
 *
 * @param lowPass the filter's code, which on every family gives a cut-off under a quarter of the rate
 */
record Rate(int divider, int lowPass) {
    static final Rate FULL = new Rate(5, 3);
    static final int SAMPLES_PER_POLL = 2;

    private static final List<Rate> FASTEST_FIRST = List.of(FULL, new Rate(10, 4), new Rate(20, 5), new Rate(40, 6));

    /** Each read sends the address twice and the register once. */
    private static final int ADDRESSING_BYTES = 3;

    /** A poll is four reads: the FIFO's count, its samples, a register that shows a reset, and the magnetometer. */
    private static final int POLL_BYTES = 4 * ADDRESSING_BYTES + 2 + SAMPLES_PER_POLL * ChipFamily.SAMPLE_BYTES + 1 + 9;

    /** The rest is for the barometer, and for catching up after a stall. */
    private static final double MOST_LOAD = 0.65;

    /** The quickest of these many reads shows the bus's own speed, even on a busy host. */
    private static final int TIMINGS = 20;

    /** The fastest that the bus can carry. Linux does not tell a bus's speed, so reads are timed. */
    static Rate fitting(Device chip, ChipFamily family) {
        double byteSeconds = Double.POSITIVE_INFINITY;
        for (int i = 0; i < TIMINGS && !FULL.fits(family, byteSeconds); i++) {
            long start = System.nanoTime();
            if (!chip.read(family.latest, ChipFamily.SAMPLE_BYTES)) {
                throw Failure.of(chip.bus().trouble());
            }
            double seconds = (System.nanoTime() - start) / 1e9;
            byteSeconds = Math.min(byteSeconds, seconds / (ADDRESSING_BYTES + ChipFamily.SAMPLE_BYTES));
        }
        for (Rate rate : FASTEST_FIRST) {
            if (rate.fits(family, byteSeconds)) {
                return rate;
            }
        }
        throw Failure.of(chip.bus().name() + " is too slow for even 25 samples a second; " + cure());
    }

    double hertz(ChipFamily family) {
        return family.undividedHertz / divider;
    }

    /** For a rate that is not {@link #FULL}. */
    String explain(ChipFamily family) {
        return Words.format(
                "is too slow for %.0f samples a second, so the rate is lowered to %.0f; %s",
                FULL.hertz(family), hertz(family), cure());
    }

    private static String cure() {
        return "run it at 100 kHz or more, on a Raspberry Pi with dtparam=i2c_arm_baudrate=400000 in config.txt";
    }

    private boolean fits(ChipFamily family, double byteSeconds) {
        return hertz(family) / SAMPLES_PER_POLL * POLL_BYTES * byteSeconds <= MOST_LOAD;
    }
}

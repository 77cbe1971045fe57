package dev.plumbline.device.i2c;

import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import dev.plumbline.support.Words;

/**
 * How fast a chip may sample on this bus. Linux does not tell a bus's speed, so reads are timed. They go on being timed,
 * because a Raspberry Pi's bus slows to half or less when its processor idles.
 */
final class Rate {
    static final int SAMPLES_PER_POLL = 2;

    private static final int MOST_HALVINGS = 3;

    /** Each read sends the address twice and the register once. */
    private static final int ADDRESSING_BYTES = 3;

    private static final int TIMED_BYTES = 14;
    private static final int COMPASS_BYTES = 12;

    /** The share of the bus's time to plan for, and the share beyond which to plan again. The rest is for the barometer, and for catching up. */
    private static final double PLANNED_LOAD = 0.7;

    private static final double MOST_LOAD = 0.9;

    /** The quickest of these many reads shows the bus's own speed, even on a busy host. */
    private static final int TIMINGS = 50;

    private static final String CURE =
            "run it at 400 kHz, on a Raspberry Pi with dtparam=i2c_arm_baudrate=400000 in config.txt";

    private final String busName;
    private Imu.Queue queue = new Imu.Queue(0, 0, 0, 0);
    private int halvings;

    /** Seconds for a byte: the most that the bus has been seen to need in use, and the least in the present round of timings. */
    private double slowest;

    private double quickest;
    private int timings;

    Rate(String busName) {
        this.busName = busName;
    }

    /** Chooses the fastest that the bus can carry, and returns how often the chip's full rate is halved for that. */
    int choose(Imu imu, Notices notices) {
        queue = imu.queue();
        halvings = timings = 0;
        quickest = Double.POSITIVE_INFINITY;
        for (int i = 0; i < TIMINGS && load(quickest) > PLANNED_LOAD; i++) {
            long start = System.nanoTime();
            if (!imu.device().read(imu.outputs(), TIMED_BYTES)) {
                throw Failure.of(imu.device().bus().trouble());
            }
            quickest = Math.min(quickest, (System.nanoTime() - start) / 1e9 / (ADDRESSING_BYTES + TIMED_BYTES));
        }
        while (load(Math.max(quickest, slowest)) > PLANNED_LOAD) {
            if (++halvings > MOST_HALVINGS) {
                slowest = 0;
                throw Failure.of(busName + " is too slow for even 25 samples a second; " + CURE);
            }
        }
        if (halvings > 0) {
            notices.say(Words.format(
                    "%s is too slow for %.0f samples a second, so the rate is lowered to %.0f; %s",
                    busName, queue.fullHertz(), hertz(), CURE));
        }
        return halvings;
    }

    double hertz() {
        return queue.fullHertz() / (1 << halvings);
    }

    /** A poll took that long for so many samples. Throws a {@link Failure} if the chip has to be started again, more slowly. */
    void observe(int samples, double seconds) {
        double byteSeconds = seconds / (queue.pollBytes() + samples * queue.sampleBytes());
        quickest = timings++ == 0 ? byteSeconds : Math.min(quickest, byteSeconds);
        if (timings == TIMINGS) {
            timings = 0;
            if (load(quickest) > MOST_LOAD) {
                slowest = quickest;
                throw Failure.of(busName + " has slowed, and cannot keep up with the sensor");
            }
        }
    }

    private double load(double byteSeconds) {
        return hertz()
                / SAMPLES_PER_POLL
                * (queue.pollBytes() + COMPASS_BYTES + SAMPLES_PER_POLL * queue.sampleBytes())
                * byteSeconds;
    }
}

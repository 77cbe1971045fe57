package dev.plumbline.estimation.strapdown;

import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * Notices a gyro that is logged in steps coarser than its noise, such as whole degrees a second. At rest such a gyro
 * repeats one reading, and its true bias may be anywhere within half a step of that, however long it is averaged.
 */
final class Rounding implements Stateful {
    /** In rad/s. Noise smooths finer steps over, and coarser ones are a motion's, in a log that has no noise. */
    private static final double FINEST = 0.004;

    private static final double COARSEST = 0.02;

    private double leastChangeSquared = Double.POSITIVE_INFINITY;
    private int samples;
    private int repeats;

    void add(Reading reading) {
        samples++;
        if (reading.rateChangeSquared == 0) {
            repeats++;
        } else {
            leastChangeSquared = Math.min(leastChangeSquared, reading.rateChangeSquared);
        }
    }

    /** What the rounding may hide of the mean rate since the last call, in (rad/s)². */
    double takeVariance() {
        boolean coarse = leastChangeSquared > FINEST * FINEST && leastChangeSquared < COARSEST * COARSEST;
        double variance = coarse && samples > 0 ? leastChangeSquared / 12 * repeats / samples : 0;
        samples = repeats = 0;
        return variance;
    }

    @Override
    public void transfer(StateTransfer state) {
        leastChangeSquared = state.value("least change squared", leastChangeSquared);
        samples = state.value("samples", samples);
        repeats = state.value("repeats", repeats);
    }
}

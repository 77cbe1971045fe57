package dev.plumbline.estimation.core;

/** Notices a sensor that repeats itself: all six axes, or the gyro alone while the force turns. */
final class StuckWatch {
    /** Real sensors are noisy: all six axes do not repeat for this long, nor this often. */
    private static final double STUCK_SECONDS = 0.2;

    private static final int STUCK_REPEATS = 3;
    /** A module that zeroes its still gyro leaves only a smoothed accelerometer to change, which takes longer. */
    private static final double ZEROED_STUCK_SECONDS = 10;

    private static final int ZEROS_TO_BE_SURE = 10;

    private final FrozenGyro gyro = new FrozenGyro();
    private boolean wasAlive;
    private boolean zeroesGyro;
    private int zerosWhileAlive;
    private int repeats;
    private double repeatedSeconds;
    private double stuckSeconds;

    /** Also marks the reading as frozen, or not. */
    void watch(Reading reading) {
        if (reading.rateChangeSquared > 0 && reading.seconds > 0) {
            gyro.changed(reading.rateChangeSquared);
            wasAlive = true;
            reading.frozen = false;
            repeats = zerosWhileAlive = 0;
            repeatedSeconds = stuckSeconds = 0;
        } else {
            watchRepeat(reading);
        }
    }

    private void watchRepeat(Reading reading) {
        boolean same = reading.rateChangeSquared + reading.forceChange.normSquared() == 0;
        repeats = same ? Math.min(STUCK_REPEATS, repeats + 1) : 0;
        repeatedSeconds = same ? repeatedSeconds + reading.seconds : 0;
        wasAlive |= !same && reading.seconds > 0;
        boolean zero = reading.rate.normSquared() == 0;
        zerosWhileAlive = zero ? Math.min(ZEROS_TO_BE_SURE, zerosWhileAlive + (same ? 0 : 1)) : 0;
        zeroesGyro |= zerosWhileAlive == ZEROS_TO_BE_SURE;
        boolean excused = zero && zeroesGyro;
        boolean repeating = repeats == STUCK_REPEATS;
        boolean gyroStuck = gyro.isStuckAfter(reading);
        reading.frozen = gyroStuck || (wasAlive && repeating && !excused);
        boolean allStuck = repeating && repeatedSeconds >= (excused ? ZEROED_STUCK_SECONDS : STUCK_SECONDS);
        stuckSeconds = gyroStuck ? gyro.repeatedSeconds() : allStuck ? repeatedSeconds : 0;
    }

    void expectZeroedGyro() {
        zeroesGyro = true;
    }

    /** For how long a sensor that is stuck has not changed; 0 if none is. */
    double stuckSeconds() {
        return stuckSeconds;
    }
}

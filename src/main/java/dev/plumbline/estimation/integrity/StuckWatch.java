package dev.plumbline.estimation.integrity;

import dev.plumbline.estimation.strapdown.Reading;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** Notices a sensor that repeats itself: all six axes, or one sensor while the other shows a turn. */
final class StuckWatch implements Stateful {
    /** Real sensors are noisy: all six axes do not repeat for this long, nor this often. */
    private static final double STUCK_SECONDS = 0.2;

    private static final int STUCK_REPEATS = 3;
    /** Sensors whose noise is below their rounding take longer to change, as does a module that zeroes its still gyro. */
    private static final double QUIET_STUCK_SECONDS = 10;

    /** Readings are rounded to whole degrees a second, and to hundredths of a g, at worst. */
    private static final double COARSEST_RATE = 0.02;

    private static final double COARSEST_FORCE = 0.12;

    private static final int ZEROS_TO_BE_SURE = 10;
    /** A failed bus reads as 0 or -1 counts on all six axes: under these, in m/s² and rad/s, at any range. */
    private static final double DEAD_FORCE = 0.01;

    private static final double DEAD_RATE = 0.002;

    private final FrozenOrQuiet rateCounts = new FrozenOrQuiet(COARSEST_RATE);
    private final FrozenOrQuiet forceCounts = new FrozenOrQuiet(COARSEST_FORCE);
    private final FrozenGyro gyro = new FrozenGyro();
    private final FrozenAccelerometer accelerometer;
    private boolean wasAlive;
    private boolean zeroesGyro;
    private int zerosWhileAlive;
    private int repeats;
    private double repeatedSeconds;
    private double stuckSeconds;

    /** Takes the gyro's bias, which its owner keeps up to date. */
    StuckWatch(Vec3 bias) {
        accelerometer = new FrozenAccelerometer(bias);
    }

    /** Also marks the reading as frozen, or not. */
    void watch(Reading reading) {
        double forceChangeSquared = reading.forceChange.normSquared();
        if (reading.seconds > 0) {
            rateCounts.watch(reading.rateChangeSquared);
            forceCounts.watch(forceChangeSquared);
        }
        if (reading.rateChangeSquared > 0 && forceChangeSquared > 0 && reading.seconds > 0) {
            gyro.changed(reading.rateChangeSquared);
            accelerometer.changed(forceChangeSquared);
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
        boolean excused = (zero && zeroesGyro) || isQuiet();
        boolean repeating = repeats == STUCK_REPEATS;
        boolean dead = wasAlive && same && reading.force.norm() < DEAD_FORCE && reading.rate.norm() < DEAD_RATE;
        boolean allStuck = dead || (repeating && repeatedSeconds >= (excused ? QUIET_STUCK_SECONDS : STUCK_SECONDS));
        double oneStuckSeconds = Math.max(gyro.watch(reading, rateCounts.isQuiet()), accelerometer.watch(reading));
        reading.frozen = oneStuckSeconds > 0 || dead || (wasAlive && repeating && !excused);
        stuckSeconds = Math.max(oneStuckSeconds, allStuck ? repeatedSeconds : 0);
    }

    /** A sensor that has yet to change goes by the other. */
    private boolean isQuiet() {
        return rateCounts.isQuiet()
                ? forceCounts.isQuiet() || !forceCounts.hasChanged()
                : forceCounts.isQuiet() && !rateCounts.hasChanged();
    }

    void expectZeroedGyro() {
        zeroesGyro = true;
    }

    /** For how long a sensor that is stuck has not changed; 0 if none is. */
    double stuckSeconds() {
        return stuckSeconds;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("rate counts", rateCounts);
        state.part("force counts", forceCounts);
        state.part("gyro", gyro);
        state.part("accelerometer", accelerometer);
        wasAlive = state.value("was alive", wasAlive);
        zeroesGyro = state.value("zeroes gyro", zeroesGyro);
        zerosWhileAlive = state.value("zeros while alive", zerosWhileAlive);
        repeats = state.value("repeats", repeats);
        repeatedSeconds = state.value("repeated seconds", repeatedSeconds);
        stuckSeconds = state.value("stuck seconds", stuckSeconds);
    }
}

package dev.plumbline.estimation.strapdown;

import dev.plumbline.estimation.constants.DataSheet;
import dev.plumbline.estimation.constants.FittedBank;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * Tells a board that lies still from one that is merely calm. Even in the smoothest air a vehicle's rate and force
 * wander by more than a chip's noise, so a board whose means move by no more than the measured noise is standing.
 */
final class Stillness implements Stateful {
    /** That ratio in the last two epochs, and how many epochs there have been, up to three. */
    private double last;

    private double beforeLast;
    private int epochs;

    /** The recent mean of the rate since it was last unsteady, and the time that it covers. */
    private final Vec3 steadyRate = new Vec3();

    private double steadySeconds;

    /** After a break. The first epoch has none before it to compare with. */
    void restart() {
        epochs = 0;
    }

    /** Takes an epoch, and returns from 1 for still to 0 for moving. One epoch that is unlike the others is outvoted. */
    double measure(Epoch epoch) {
        double rateNoise =
                changeVariance(epoch.gyroNoise, DataSheet.MOST_GYRO_NOISE, epoch) + 6 * epoch.roundingVariance;
        // Under way, what shakes the accelerometer shakes the gyro too. A parked engine may leave the gyro quiet.
        boolean gyroIsQuiet =
                epoch.gyroNoise.shakeSquared() < 3 * 4 * DataSheet.MOST_GYRO_NOISE * DataSheet.MOST_GYRO_NOISE;
        double forceNoise = changeVariance(
                epoch.accelNoise, gyroIsQuiet ? Double.POSITIVE_INFINITY : DataSheet.MOST_ACCEL_NOISE, epoch);
        double now = Math.max(
                epoch.rate.distanceSquared(epoch.previousRate)
                        / (rateNoise + FittedBank.GYRO_FLICKER * FittedBank.GYRO_FLICKER),
                epoch.force.distanceSquared(epoch.previousForce)
                        / (forceNoise + FittedBank.ACCEL_FLICKER * FittedBank.ACCEL_FLICKER));
        // A turn that slowly tightens hardly changes from one epoch to the next, but does over many.
        steadySeconds =
                epoch.isSteady() && epochs > 0 ? Math.min(FittedBank.STEADY_SECONDS, steadySeconds + epoch.seconds) : 0;
        steadyRate.follow(epoch.rate, epoch.seconds / Math.max(epoch.seconds, steadySeconds));
        now = Math.max(
                now,
                epoch.rate.distanceSquared(steadyRate) / (rateNoise + FittedBank.GYRO_CREEP * FittedBank.GYRO_CREEP));
        double median = Math.max(Math.min(now, last), Math.min(Math.max(now, last), beforeLast));
        double ratio = (epochs == 1 ? now : epochs == 2 ? (now + last) / 2 : median) / FittedBank.HALF_STILL;
        beforeLast = last;
        last = now;
        epochs = Math.min(3, epochs + 1);
        return epochs == 1 ? 0 : 1 / (1 + ratio * ratio * ratio);
    }

    /** Of the difference between two epochs' means, summed over the axes. */
    private static double changeVariance(NoiseFloor floor, double most, Epoch epoch) {
        Vec3 density = floor.densitySquared;
        return 2 * Math.min(density.x + density.y + density.z, 3 * most * most) / epoch.seconds;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("steady rate", steadyRate);
        steadySeconds = state.value("steady seconds", steadySeconds);
        last = state.value("last", last);
        beforeLast = state.value("before last", beforeLast);
        epochs = state.value("epochs", epochs);
    }
}

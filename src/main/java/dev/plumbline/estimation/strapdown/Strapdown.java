package dev.plumbline.estimation.strapdown;

import dev.plumbline.estimation.constants.Policy;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * Carries the attitude from one correction to the next on the gyro alone, and sums the samples into an {@link Epoch}.
 *
 * <p>This is all the work that each sample costs, however many filters the bank holds.
 */
public final class Strapdown implements Stateful {
    /** What the filters last found: the attitude that goes with it is set by {@link #reset}. */
    public final Correction correction = new Correction();

    public final Epoch epoch = new Epoch();

    /** Body to world at the end of the last step, and the turn since. */
    public final Quat attitude = new Quat();

    public final Quat turn = new Quat();

    /** The last sample, corrected. */
    public final Vec3 rate = new Vec3();

    public final Vec3 force = new Vec3();

    /** Of the last step: its length, its corrected mean rate and force, and that force in the world's axes. */
    public double stepSeconds;

    public final Vec3 stepRate = new Vec3();
    public final Vec3 stepForce = new Vec3();
    public final Vec3 worldForce = new Vec3();

    private final Integrator integrator = new Integrator();
    private final Trends trends = new Trends();
    private final Jitter gyroJitter = new Jitter();
    private final Jitter accelJitter = new Jitter();
    private final Stillness stillness = new Stillness();
    private final Rounding rounding = new Rounding();

    /** The change of velocity since the step began, in the body's axes at that time. */
    private final Vec3 gained = new Vec3();

    private final Vec3 vector = new Vec3();
    private final Vec3 rotation = new Vec3();
    private int samples;
    private boolean full;

    /** Forgets the samples so far, and starts from this one. */
    public void restart(Reading reading) {
        attitude.multiply(turn);
        turn.set(1, 0, 0, 0);
        gained.clear();
        integrator.restart();
        trends.restart();
        stillness.restart();
        gyroJitter.restart();
        accelJitter.restart();
        samples = 0;
        epoch.clear();
        epoch.history.clear();
        epoch.gyroNoise.restart();
        epoch.accelNoise.restart();
        correct(reading);
    }

    /** Sets {@link #rate} and {@link #force}. */
    public void correct(Reading reading) {
        correction.gyro(rate.set(reading.rate), 1);
        correction.accel(force.set(reading.force), 1);
    }

    /** Takes a sample, and returns whether a step is due to be {@linkplain #finishStep finished}. */
    public boolean add(Reading reading) {
        double seconds = reading.seconds;
        correct(reading);
        integrator.advance(turn, rate, seconds);
        // The force is a mean over the sample's step, so it belongs to the attitude of half a step ago.
        gained.addScaled(
                vector.setCross(force, rate).scale(seconds / 2).add(force).rotate(turn), seconds);
        Step step = epoch.open();
        samples++;
        rounding.add(reading);
        step.seconds += seconds;
        step.angle.addScaled(reading.rate, seconds);
        step.impulse.addScaled(reading.force, seconds);
        epoch.blind |= reading.blind;
        if (reading.blind) {
            epoch.gyroNoise.restart();
            epoch.accelNoise.restart();
        } else {
            epoch.gyroNoise.add(reading.rate, seconds);
            epoch.accelNoise.add(reading.force, seconds);
        }
        if (!Double.isNaN(reading.temperature)) {
            trends.noteTemperature(reading.temperature);
        }
        // Half a sample early, so that a step is the same number of samples despite rounding.
        return step.seconds + seconds / 2 >= Policy.STEP_SECONDS || step.angle.normSquared() > 1;
    }

    public void finishStep() {
        Step step = epoch.open();
        stepSeconds = step.seconds;
        turn.rotationVector(rotation);
        step.coning.set(rotation).subtract(correction.gyro(stepRate.set(step.angle), stepSeconds));
        correction.accel(stepForce.set(step.impulse), stepSeconds);
        step.sculling.set(gained).subtract(Step.duringTurn(stepForce, rotation, vector));
        stepRate.scale(1 / stepSeconds);
        stepForce.scale(1 / stepSeconds);
        worldForce.set(gained).rotate(attitude).scale(1 / stepSeconds);
        trends.follow(step, epoch, worldForce);
        epoch.missedTurn += gyroJitter.variance(step.angle, stepSeconds, samples);
        epoch.jumpSquared = Math.max(epoch.jumpSquared, gyroJitter.bendSquared);
        epoch.missedSpeed += accelJitter.variance(step.impulse, stepSeconds, samples);
        samples = 0;
        epoch.history.add(stepSeconds, gained, turn);
        attitude.multiply(turn).normalize();
        turn.set(1, 0, 0, 0);
        gained.clear();
        full = !epoch.finishStep();
    }

    /** Closes the epoch if it has lasted about that long. It must then be {@linkplain #reset reset}. */
    public boolean closeEpoch(double seconds, double now) {
        boolean due = full || epoch.seconds + Policy.STEP_SECONDS / 2 >= seconds;
        if (due) {
            epoch.close(now);
            epoch.roundingVariance = rounding.takeVariance();
            epoch.stillness = stillness.measure(epoch);
        }
        return due;
    }

    /** Begins the next epoch from a corrected attitude, and writes the turn of the world's axes that this made. */
    public void reset(Quat corrected, Quat change) {
        trends.turn(change.set(attitude).invert().premultiply(corrected));
        attitude.set(corrected);
        epoch.clear();
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("correction", correction);
        state.part("epoch", epoch);
        state.part("attitude", attitude);
        state.part("turn", turn);
        state.part("integrator", integrator);
        state.part("trends", trends);
        state.part("gyro jitter", gyroJitter);
        state.part("accel jitter", accelJitter);
        state.part("stillness", stillness);
        state.part("rounding", rounding);
        state.part("gained", gained);
        samples = state.value("samples", samples);
    }
}

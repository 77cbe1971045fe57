package dev.plumbline.estimation.strapdown;

import dev.plumbline.estimation.constants.FittedBank;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;
import java.util.stream.Stream;

/** The steps between two corrections, about a second of them, and what they say of the motion. */
public final class Epoch implements Stateful {
    /** Enough for a second at 3600°/s. Any faster, and the epoch ends early. */
    private static final int MOST_STEPS = 64;

    /** The sample's time at its end. */
    public double time;

    public double seconds;

    /** Means of the raw readings, in body axes; and those of the epoch before. */
    public final Vec3 rate = new Vec3();

    public final Vec3 force = new Vec3();
    public final Vec3 previousRate = new Vec3();
    public final Vec3 previousForce = new Vec3();

    /** How far the steps' rates scatter about their mean, per axis, (rad/s)². */
    public double rateVariance;

    /** The most that the rate changed abruptly, squared: the largest second difference of the steps' means. */
    public double jumpSquared;

    /** How much of the mean rate a coarsely rounded gyro may hide, per axis, (rad/s)². */
    public double roundingVariance;

    /** See {@link Stillness}. */
    public double stillness;

    /** The mean square of the velocity's quick swings lately, as from gusts, waves or a walker's gait, (m/s)². */
    public double agitation;

    /** The variances of the turn and the change of velocity that the sensors missed: rad², (m/s)². */
    public double missedTurn;

    public double missedSpeed;

    /** A sensor was at fault for some of it, so it must not be learned from. */
    public boolean blind;

    /** The measured noise of each sensor, in the body's axes. */
    public final NoiseFloor gyroNoise = new NoiseFloor();

    public final NoiseFloor accelNoise = new NoiseFloor();

    public boolean hasThermometer;

    public final ForceHistory history = new ForceHistory();

    private final Step[] steps = Stream.generate(Step::new).limit(MOST_STEPS).toArray(Step[]::new);
    private int count;

    /** How much the rate moved, within the epoch and since the one before, (rad/s)². */
    public double swing() {
        return rateVariance + rate.distanceSquared(previousRate);
    }

    /** Whether the gyro was as steady as it is at rest, or in a smooth turn. */
    public boolean isSteady() {
        return swing() < FittedBank.STEADY_RATE * FittedBank.STEADY_RATE;
    }

    /** The number of finished steps. */
    public int count() {
        return count;
    }

    public Step step(int index) {
        return steps[index];
    }

    /** The step that samples are being added to. */
    Step open() {
        return steps[count];
    }

    /** Finishes the open step. Returns false if there is no room for another. */
    boolean finishStep() {
        seconds += steps[count++].seconds;
        if (count < MOST_STEPS) {
            open().clear();
        }
        return count < MOST_STEPS;
    }

    /** Works out the means. */
    void close(double now) {
        time = now;
        gyroNoise.update();
        accelNoise.update();
        previousRate.set(rate);
        previousForce.set(force);
        rate.clear();
        force.clear();
        double meanSquare = 0;
        for (int i = 0; i < count; i++) {
            Step step = steps[i];
            rate.addScaled(step.angle, 1 / seconds);
            force.addScaled(step.impulse, 1 / seconds);
            meanSquare += step.angle.normSquared() / (step.seconds * seconds);
        }
        rateVariance = Math.max(0, meanSquare - rate.normSquared()) / 3;
    }

    void clear() {
        count = 0;
        seconds = missedTurn = missedSpeed = jumpSquared = 0;
        blind = false;
        open().clear();
    }

    @Override
    public void transfer(StateTransfer state) {
        seconds = state.value("seconds", seconds);
        state.part("rate", rate);
        state.part("force", force);
        agitation = state.value("agitation", agitation);
        missedTurn = state.value("missed turn", missedTurn);
        missedSpeed = state.value("missed speed", missedSpeed);
        jumpSquared = state.value("jump squared", jumpSquared);
        blind = state.value("blind", blind);
        state.part("history", history);
        state.part("gyro noise", gyroNoise);
        state.part("accel noise", accelNoise);
        count = state.count("steps", count, MOST_STEPS - 1);
        for (int i = 0; i <= count; i++) {
            state.part("step", steps[i]);
        }
    }
}

package dev.plumbline.estimation.strapdown;

import dev.plumbline.estimation.constants.FittedHealth;
import dev.plumbline.estimation.constants.FittedModel;
import dev.plumbline.estimation.constants.Physics;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** The low-pass filters that run once a step: temperature, the side force, and how agitated the motion is. */
final class Trends implements Stateful {
    /** Takes the noise out of a thermometer, s. */
    private static final double TEMPERATURE_SECONDS = 2;

    private final Vec3 calmRate = new Vec3();
    private final Vec3 calmForce = new Vec3();
    private final Vec3 thrust = new Vec3();
    private final Vec3 smoothForce = new Vec3();
    private final Vec3 lastingAcceleration = new Vec3();
    private final Vec3 swing = new Vec3();
    private final Vec3 vector = new Vec3();
    private double reading = Double.NaN;
    private double temperature = Double.NaN;
    private double unwarmed = 1;
    private double sinceReading = Double.POSITIVE_INFINITY;
    private double age;

    void restart() {
        age = 0;
        swing.clear();
    }

    void noteTemperature(double celsius) {
        reading = celsius;
        sinceReading = 0;
    }

    /** Fills in the step's trends and the epoch's agitation. {@code worldForce} is the step's mean. */
    void follow(Step step, Epoch epoch, Vec3 worldForce) {
        double seconds = step.seconds;
        sinceReading += seconds;
        epoch.hasThermometer = sinceReading < 10 * TEMPERATURE_SECONDS;
        step.warming = warming(seconds);
        step.calmRate.set(calm(calmRate, vector.set(step.angle).scale(1 / seconds), epoch.gyroNoise, seconds));
        step.calmForce.set(calm(calmForce, vector.set(step.impulse).scale(1 / seconds), epoch.accelNoise, seconds));
        if (age == 0) {
            smoothForce.set(vector);
            lastingAcceleration.set(worldForce);
        }
        age += seconds;
        thrust.follow(vector, seconds / Math.min(age, FittedModel.THRUST_SECONDS));
        Vec3 change = step.sideForceChange.set(vector).subtract(smoothForce).scale(0.5);
        smoothForce.add(change);
        change.addScaled(thrust, -change.dot(thrust) / (thrust.normSquared() + Double.MIN_NORMAL));

        double share = seconds / (FittedModel.SWING_SECONDS + seconds);
        lastingAcceleration.follow(worldForce, share);
        swing.addScaled(vector.set(worldForce).subtract(lastingAcceleration), seconds)
                .scale(1 - share);
        epoch.agitation += (swing.normSquared() - epoch.agitation)
                * seconds
                / (Math.min(age, FittedModel.AGITATION_SECONDS) + seconds);
    }

    private static Vec3 calm(Vec3 calm, Vec3 mean, NoiseFloor floor, double seconds) {
        Vec3 noise = floor.densitySquared;
        boolean moved = mean.distanceSquared(calm) * seconds > FittedHealth.NOISE_BAND * (noise.x + noise.y + noise.z);
        return calm.follow(mean, moved ? 1 : seconds / FittedHealth.CALM_MEAN_SECONDS);
    }

    private double warming(double seconds) {
        if (Double.isNaN(reading)) {
            double share = unwarmed * seconds / (Physics.WARMING_SECONDS + seconds);
            unwarmed -= share;
            return Physics.USUAL_WARMING * share;
        }
        temperature = Double.isNaN(temperature) ? reading : temperature;
        double rise = (reading - temperature) * seconds / (TEMPERATURE_SECONDS + seconds);
        temperature += rise;
        return rise;
    }

    /** The world's axes have been corrected by that turn, which is no motion. */
    void turn(Quat correction) {
        lastingAcceleration.rotate(correction);
        swing.rotate(correction);
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("calm rate", calmRate);
        state.part("calm force", calmForce);
        state.part("thrust", thrust);
        state.part("smooth force", smoothForce);
        state.part("lasting acceleration", lastingAcceleration);
        state.part("swing", swing);
        reading = state.value("reading", reading);
        temperature = state.value("temperature", temperature);
        unwarmed = state.value("unwarmed", unwarmed);
        sinceReading = state.value("since reading", sinceReading);
        age = state.value("age", age);
    }
}

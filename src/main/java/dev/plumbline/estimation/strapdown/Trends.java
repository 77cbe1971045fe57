package dev.plumbline.estimation.strapdown;

import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** The low-pass filters that run once a step: temperature, the side force, and how agitated the motion is. */
final class Trends implements Stateful {
    /** Takes the noise out of a thermometer, s. */
    private static final double TEMPERATURE_SECONDS = 2;

    /** A chip with no thermometer is taken to warm as most do once switched on: by this many °C, over this long. */
    private static final double USUAL_WARMING = 7;

    private static final double WARMING_SECONDS = 300;

    /** The force's direction over this long, s, stands for a rotor's axis. */
    private static final double THRUST_SECONDS = 3;

    /** Swings of velocity quicker than this are agitation, s; and their mean square is taken over this long. */
    private static final double SWING_SECONDS = 0.75;

    private static final double AGITATION_SECONDS = 3.5;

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
        vector.set(step.impulse).scale(1 / seconds);
        if (age == 0) {
            smoothForce.set(vector);
            lastingAcceleration.set(worldForce);
        }
        age += seconds;
        thrust.follow(vector, seconds / Math.min(age, THRUST_SECONDS));
        Vec3 change = step.sideForceChange.set(vector).subtract(smoothForce).scale(0.5);
        smoothForce.add(change);
        change.addScaled(thrust, -change.dot(thrust) / (thrust.normSquared() + Double.MIN_NORMAL));

        double share = seconds / (SWING_SECONDS + seconds);
        lastingAcceleration.follow(worldForce, share);
        swing.addScaled(vector.set(worldForce).subtract(lastingAcceleration), seconds)
                .scale(1 - share);
        epoch.agitation +=
                (swing.normSquared() - epoch.agitation) * seconds / (Math.min(age, AGITATION_SECONDS) + seconds);
    }

    private double warming(double seconds) {
        if (Double.isNaN(reading)) {
            double share = unwarmed * seconds / (WARMING_SECONDS + seconds);
            unwarmed -= share;
            return USUAL_WARMING * share;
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

package dev.plumbline.estimation.adaptive;

import dev.plumbline.estimation.core.Reading;
import dev.plumbline.geometry.mutable.Vec3;

/** What the samples since the last correction add up to. Vectors are sums until {@link #close}, and means after. */
final class Epoch {
    double seconds;

    /** As the sensors gave them. */
    final Vec3 rawRate = new Vec3();

    final Vec3 rawForce = new Vec3();

    /** Corrected, and in the world's axes. */
    final Vec3 worldForce = new Vec3();

    /** The newest reading of each in this epoch, or NaN. */
    double airspeed = Double.NaN;

    double groundSpeed = Double.NaN;
    double track = Double.NaN;
    double temperature = Double.NaN;

    /** How long before the end of the epoch the ground speed came. */
    double groundSpeedAge;

    /** Senders with no pitot fill in zeros, so airspeed counts only once it has read something else. */
    private boolean airspeedLives;

    void add(Reading reading, Vec3 forceInWorld) {
        double step = reading.seconds;
        seconds += step;
        groundSpeedAge += step;
        rawRate.addScaled(reading.rate, step);
        rawForce.addScaled(reading.force, step);
        worldForce.addScaled(forceInWorld, step);

        if (!Double.isNaN(reading.airspeed) && (airspeedLives || reading.airspeed != 0)) {
            airspeedLives = true;
            airspeed = reading.airspeed;
        }
        if (!Double.isNaN(reading.groundSpeed)) {
            groundSpeed = Math.abs(reading.groundSpeed);
            track = reading.track;
            groundSpeedAge = 0;
        }
        if (!Double.isNaN(reading.temperature)) {
            temperature = reading.temperature;
        }
    }

    void close() {
        rawRate.scale(1 / seconds);
        rawForce.scale(1 / seconds);
        worldForce.scale(1 / seconds);
    }

    void clear() {
        seconds = 0;
        rawRate.clear();
        rawForce.clear();
        worldForce.clear();
        airspeed = groundSpeed = track = temperature = Double.NaN;
    }

    /** The share of an error that a first-order lag removes in this epoch. */
    double share(double timeConstant) {
        return seconds / (timeConstant + seconds);
    }
}

package dev.plumbline.estimation.core;

import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.geometry.mutable.Mat3;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;

/** A sample as the filters see it: in the vehicle's forward-right-down axes, with its step. Reused for each sample. */
public final class Reading {
    /** The compass chips of this class saturate at 4900 µT, and a dead one reads zero. */
    private static final double MOST_FIELD_SQUARED = 1e4 * 1e4;

    private static final double MOST_SPEED = 1000;
    private static final double MOST_CELSIUS = 200;

    public double time;

    /** Since the sample before. */
    public double seconds;

    public final Vec3 rate = new Vec3();
    public final Vec3 force = new Vec3();

    /** Since the sample before: the square of the rate's change, and the force's change. */
    double rateChangeSquared;

    final Vec3 forceChange = new Vec3();
    /** Meaningful when {@link #hasField}. */
    public final Vec3 field = new Vec3();

    public boolean hasField;

    /** A sensor that was alive now repeats itself, so nothing may be learned from it. */
    public boolean frozen;

    /** As in {@link ImuSample}: NaN when there is no fresh reading. */
    public double airspeed;

    public double groundSpeed;
    public double track;
    public double variation;
    public double temperature;

    private final Mat3 frdFromSensor;
    private final boolean useField;

    Reading(EstimatorSettings settings) {
        frdFromSensor = new Mat3().set(Quat.of(settings.mounting().frdFromSensor()));
        useField = settings.magnetometer();
    }

    void set(ImuSample sample, double step) {
        time = sample.time();
        seconds = step;
        temperature = Math.abs(sample.temperature()) < MOST_CELSIUS ? sample.temperature() : Double.NaN;
        double x = rate.x;
        double y = rate.y;
        double z = rate.z;
        rate.set(sample.gx(), sample.gy(), sample.gz()).transform(frdFromSensor);
        rateChangeSquared = (rate.x - x) * (rate.x - x) + (rate.y - y) * (rate.y - y) + (rate.z - z) * (rate.z - z);
        x = force.x;
        y = force.y;
        z = force.z;
        force.set(sample.ax(), sample.ay(), sample.az()).transform(frdFromSensor);
        forceChange.set(force.x - x, force.y - y, force.z - z);
        hasField = useField && sample.hasMag();
        if (hasField) {
            double size = field.set(sample.mx(), sample.my(), sample.mz())
                    .transform(frdFromSensor)
                    .normSquared();
            hasField = size > 0 && size < MOST_FIELD_SQUARED;
        }
        airspeed = Math.abs(sample.airspeed()) < MOST_SPEED ? sample.airspeed() : Double.NaN;
        groundSpeed = Math.abs(sample.groundSpeed()) < MOST_SPEED ? sample.groundSpeed() : Double.NaN;
        track = Math.abs(sample.track()) <= 4 * Math.PI ? sample.track() : Double.NaN;
        variation = Math.abs(sample.variation()) <= Math.PI ? sample.variation() : Double.NaN;
    }
}

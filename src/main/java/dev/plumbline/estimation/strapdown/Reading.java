package dev.plumbline.estimation.strapdown;

import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.constants.DataSheet;
import dev.plumbline.geometry.mutable.Mat3;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** A sample as the filters see it: in the vehicle's forward-right-down axes, with its step. Reused for each sample. */
public final class Reading implements Stateful {
    public double time;

    /** Since the sample before. */
    public double seconds;

    public final Vec3 rate = new Vec3();
    public final Vec3 force = new Vec3();

    /** Since the sample before: the square of the rate's change, and the force's change. */
    public double rateChangeSquared;

    public final Vec3 forceChange = new Vec3();

    /** Meaningful when {@link #hasField}. */
    public final Vec3 field = new Vec3();

    public boolean hasField;

    /** The sensor is at fault, so nothing may be learned from it. */
    public boolean blind;

    /** In °C; NaN when there is no fresh reading. */
    public double temperature;

    private final Mat3 frdFromSensor;
    private final boolean useField;
    private final Vec3 lastRate = new Vec3();
    private final Vec3 lastForce = new Vec3();
    private final Vec3 vector = new Vec3();

    public Reading(EstimatorSettings settings) {
        frdFromSensor = new Mat3().set(Quat.of(settings.mounting().frdFromSensor()));
        useField = settings.magnetometer();
    }

    public void set(ImuSample sample, double step) {
        time = sample.time();
        seconds = step;
        temperature = Math.abs(sample.temperature()) < DataSheet.MOST_CELSIUS ? sample.temperature() : Double.NaN;
        rateChangeSquared = rate.set(sample.gx(), sample.gy(), sample.gz())
                .transform(frdFromSensor)
                .distanceSquared(lastRate);
        forceChange
                .set(force.set(sample.ax(), sample.ay(), sample.az()).transform(frdFromSensor))
                .subtract(lastForce);
        lastRate.set(rate);
        lastForce.set(force);
        hasField = useField && sample.hasMag();
        if (hasField) {
            double size = field.set(sample.mx(), sample.my(), sample.mz())
                    .transform(frdFromSensor)
                    .normSquared();
            hasField = size > 0 && size < DataSheet.MOST_FIELD * DataSheet.MOST_FIELD;
        }
    }

    /** Adds to the rate and the force, given in the sensor's axes. */
    public void add(Vec3 moreRate, Vec3 moreForce) {
        rate.add(vector.set(moreRate).transform(frdFromSensor));
        force.add(vector.set(moreForce).transform(frdFromSensor));
    }

    /** The next sample overwrites the rest. */
    @Override
    public void transfer(StateTransfer state) {
        state.part("frd from sensor", frdFromSensor);
        state.part("last rate", lastRate);
        state.part("last force", lastForce);
    }
}

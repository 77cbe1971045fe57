package dev.plumbline.estimation.tracking;

import dev.plumbline.estimation.Learned;
import dev.plumbline.estimation.heading.EarthField;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.estimation.strapdown.Reading;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.event.EventSink;
import dev.plumbline.support.Stateful;

/** An integrator with a correction. Its caller deals with bad samples, gaps and the sensors' faults on its behalf. */
public interface AttitudeFilter extends EventSink, Stateful {
    /** Before the first reading: what an earlier run learned, as a prior. A filter may have no use for it. */
    default void recall(Learned learned) {}

    /** The compass has been calibrated, so whatever was learned about its hard iron until now is void. */
    default void trustCompass() {}

    /** The Earth's field here, by the model. It is overwritten after this returns. */
    void expectField(EarthField field);

    /** Starts, or starts again, from this reading. What was learned about the sensor is kept. */
    void align(Reading reading);

    /** Before {@link #align}: a fault has ended, and what was learned just before it was found may be false. */
    default void forgetLately() {}

    void advance(Reading reading);

    /** Takes the accelerometer's errors, as the attitude now allows for them, off a force in place. */
    default void correctForce(Vec3 force) {}

    /** The sensors missed some motion. The variances are of the attitude, rad², and of the velocity, (m/s)². */
    void addMissed(double turnVariance, double speedVariance);

    /**
     * Writes the attitude, the corrected sensors, the uncertainty, and the reasons that are the filter's own. It is the
     * same estimate each time, with only its reasons cleared.
     */
    void describe(Estimate estimate);
}

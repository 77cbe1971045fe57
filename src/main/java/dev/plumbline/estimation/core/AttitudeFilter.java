package dev.plumbline.estimation.core;

/** An integrator with a correction. {@link Tracker} deals with bad samples, gaps and status on its behalf. */
public interface AttitudeFilter {
    /** Before the first reading: what an earlier run learned, as a prior. A filter may have no use for it. */
    default void recall(Learned learned) {}

    /** Starts, or starts again, from this reading. What was learned about the sensor is kept. */
    void align(Reading reading);

    void advance(Reading reading);

    /** The gyro missed some motion: the attitude may be off by about that angle, and the velocity by that speed. */
    void doubt(double radians, double metresPerSecond);

    /**
     * Writes the attitude, the corrected sensors, the uncertainty, and the reasons that are the filter's own. It is the
     * same estimate each time, with only its reasons cleared.
     */
    void describe(Estimate estimate);
}

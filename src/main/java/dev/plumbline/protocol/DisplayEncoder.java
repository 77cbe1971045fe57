package dev.plumbline.protocol;

import dev.plumbline.estimation.core.Estimate;

/**
 * Makes one target's datagrams, without allocating. One thread at a time calls it.
 *
 * <p>When the status is not {@linkplain Status#isUsable() usable} it sends its format's failure marks or nothing, and
 * never the angles.
 */
public interface DisplayEncoder {
    /** Called at the target's rate. */
    void attitude(Estimate estimate, Datagrams out);

    /** Called once a second, and before the first attitude. */
    default void heartbeat(Estimate estimate, long unixMillis, Datagrams out) {}
}

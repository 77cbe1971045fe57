package dev.plumbline.output;

import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.framing.Datagrams;

/**
 * Makes one target's datagrams, without allocating. One thread at a time calls it.
 *
 * <p>When the status is not {@linkplain Status#isUsable() usable} it sends its format's failure marks or nothing, and
 * never the angles.
 */
public interface DisplayEncoder {
    /** Called at the target's rate, and at once when the attitude stops being usable. */
    void attitude(Estimate estimate, Datagrams out);

    /** Called once a second, and before the first attitude. */
    default void heartbeat(Estimate estimate, Datagrams out) {}

    /** Whether the display sends requests that {@link #answer} should hear. */
    default boolean listens() {
        return false;
    }

    default void answer(byte[] request, int length, Datagrams out) {}

    /** The user asks for the present pose to count as straight ahead. Returns whether this format has such a thing. */
    default boolean recentre() {
        return false;
    }
}

package dev.plumbline.pipeline.clock;

import dev.plumbline.support.Stateful;

/** How a live stream stands to the present. It takes each sample's own time, and its arrival on the host's clock. */
public interface LinkDelay extends Stateful {
    /** An older sample is late: as long as a silent board takes to show as a failure. */
    double MOST_SECONDS = 0.25;

    /** {@code crowded} says that the read which brought it was so large that more is probably waiting. */
    void update(double time, double arrival, boolean crowded);

    /** Whether the last sample is of the past. */
    boolean isLate();

    /** Whether it is too soon to say. */
    default boolean isUnsure() {
        return false;
    }

    /** True seconds for each of the board's. */
    double scale();

    /** The seconds that the last sample showed to be lost rather than delayed, or 0. */
    default double pause() {
        return 0;
    }

    /** What follows may come from another sender. */
    default void restart() {}
}

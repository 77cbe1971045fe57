package dev.plumbline.estimation;

import dev.plumbline.support.Words;

/** How far the tilt can be trusted. */
public enum Status {
    /** Not yet converged. */
    ALIGNING,
    /** Tilt can be trusted. Trouble with heading alone is a {@link Reason}, not a change of status. */
    OK,
    /** Usable, with doubt. */
    DEGRADED,
    /** No fresh sample, a failed sensor, readings that nothing explains, or doubt beyond use. */
    INVALID;

    private final String word = Words.of(this);

    /** As the outputs spell it. */
    public String word() {
        return word;
    }

    /** Whether a display may show the attitude. */
    public boolean isUsable() {
        return this == OK || this == DEGRADED;
    }
}

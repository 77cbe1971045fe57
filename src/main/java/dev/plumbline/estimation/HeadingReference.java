package dev.plumbline.estimation;

import dev.plumbline.support.Words;

/** What yaw is measured from. */
public enum HeadingReference {
    /** Wherever the vehicle pointed at the start. It drifts. */
    RELATIVE,
    /** True north, on the assumption that the vehicle points where it travels, which wind or current upsets. */
    TRACK,
    MAGNETIC,
    TRUE;

    private final String word = Words.of(this);

    /** As the outputs spell it. */
    public String word() {
        return word;
    }
}

package dev.plumbline.input;

/** Where bytes come from, which decides what is done about those that make no sense. */
public enum Origin {
    /** A port: complain, and keep trying. */
    LIVE,
    /** A log: fail. */
    LOG,
    /** A port that is being examined: read it as well as may be, even if it cannot give an attitude. */
    LIVE_INSPECTION,
    /** The same for a log. */
    INSPECTION;

    public boolean isLive() {
        return this == LIVE || this == LIVE_INSPECTION;
    }

    boolean isInspection() {
        return this == INSPECTION || this == LIVE_INSPECTION;
    }
}

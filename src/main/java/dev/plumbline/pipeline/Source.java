package dev.plumbline.pipeline;

/** Where bytes come from, which decides what is done about those that make no sense. */
public enum Source {
    /** A port: complain, and keep trying. */
    LIVE,
    /** A log: fail. */
    LOG,
    /** A log that is being examined: read it as well as may be, even if it cannot give an attitude. */
    SPECIMEN
}

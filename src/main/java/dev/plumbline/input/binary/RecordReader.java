package dev.plumbline.input.binary;

/** Walks through one format, and hands what it finds to a {@link Sequencer}. */
public interface RecordReader {
    /** Reads a record, or steps over some damage. Returns false at the end of the log. */
    boolean next();

    LogFacts facts();
}

package dev.plumbline.input.gnss;

import dev.plumbline.input.text.LineSplitter;

/** Turns a GNSS receiver's lines into fixes and headings. */
public interface FixDecoder extends LineSplitter.Listener {
    /** How many were understood, fix or no fix. */
    long messages();

    @Override
    default void onTooLong(long number) {}
}

package dev.plumbline.input;

import dev.plumbline.framing.Decoder;

/** The first bytes of a stream. */
public final class Head {
    /** Whether a format that is unsure may wait for more. */
    public enum Extent {
        /** A port: more will come, but somebody is waiting. */
        LIVE,
        /** A log, of which more can be had. */
        MORE,
        /** As much of a log as will be looked at. */
        LIMIT,
        /** The whole log. */
        WHOLE
    }

    private final byte[] bytes;
    private final int length;
    private final Extent extent;

    /** The bytes are not copied. */
    public Head(byte[] bytes, int length, Extent extent) {
        this.bytes = bytes;
        this.length = length;
        this.extent = extent;
    }

    public boolean isLive() {
        return extent == Extent.LIVE;
    }

    /** Whether this is the last chance to decide. */
    public boolean isLast() {
        return extent == Extent.LIMIT || extent == Extent.WHOLE;
    }

    public int length() {
        return length;
    }

    public void feed(Decoder decoder) {
        decoder.accept(bytes, 0, length);
        if (extent == Extent.WHOLE) {
            decoder.finish();
        }
    }
}

package dev.plumbline.protocol;

/** The first bytes of a stream. */
public final class Head {
    private final byte[] bytes;
    private final int length;
    private final boolean complete;

    /** The bytes are not copied. {@code complete} says that the stream has no more. */
    public Head(byte[] bytes, int length, boolean complete) {
        this.bytes = bytes;
        this.length = length;
        this.complete = complete;
    }

    public void feed(Decoder decoder) {
        decoder.accept(bytes, 0, length);
        if (complete) {
            decoder.finish();
        }
    }
}

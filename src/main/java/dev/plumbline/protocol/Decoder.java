package dev.plumbline.protocol;

/** Takes a stream in pieces of any size. Bad bytes are routine: they are counted, never thrown. */
public interface Decoder {
    void accept(byte[] bytes, int offset, int length);

    /** The stream has ended. */
    default void finish() {}
}

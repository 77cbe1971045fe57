package dev.plumbline.framing;

import dev.plumbline.support.Ascii;

/** Where an encoder puts each finished datagram. */
@FunctionalInterface
public interface Datagrams {
    /** The bytes are overwritten after this returns. */
    void send(byte[] bytes, int length);

    default void send(Ascii text) {
        send(text.bytes(), text.length());
    }
}

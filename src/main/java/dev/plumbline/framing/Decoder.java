package dev.plumbline.framing;

import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** Takes a stream in pieces of any size. Bad bytes are routine: they are counted, never thrown. */
public interface Decoder extends Stateful {
    /** For the plan of a log whose samples come from a reader of its own, and not from bytes that are pushed. */
    Decoder NONE = new Decoder() {
        @Override
        public void accept(byte[] bytes, int offset, int length) {}

        @Override
        public void skipAhead() {}

        @Override
        public void transfer(StateTransfer state) {}
    };

    void accept(byte[] bytes, int offset, int length);

    /** Part of the stream is left out here, so what was begun must not be joined to the bytes that come next. */
    void skipAhead();

    /** The stream has ended. */
    default void finish() {}
}

package dev.plumbline.device;

/** An open {@link Source}. One thread owns it. */
public interface Link extends AutoCloseable {
    /** What {@link #read} returns when the link is lost, and the source is to be opened again. */
    int GONE = -1;

    /** When the stream is over for good. */
    int ENDED = -2;

    /** When the link stays open, but what follows is another stream. */
    int BREAK = -3;

    /** The longest that a read may wait, so that a stop is prompt. */
    int WAIT_MILLIS = 100;

    String name();

    /** Returns the number of bytes, 0 if none came in time, or one of the constants above. It allocates nothing. */
    int read(byte[] buffer);

    /** What to check when nothing usable comes. */
    String silenceCure();

    /** What to check when much of the stream is missing. */
    default String lossCure() {
        return "check the sender and its link";
    }

    /** The bytes, or the silence, made no sense. Returns whether the link has changed its settings to try others. */
    default boolean retune(byte[] buffer, int count, double seconds) {
        return false;
    }

    /** The bytes have made sense. Called for each read that does. */
    default void confirm() {}

    /** How many datagrams from other senders were left out since the last call. */
    default long takeRefused() {
        return 0;
    }

    @Override
    void close();
}

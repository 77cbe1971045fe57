package dev.plumbline.pipeline;

/** Whatever a port's bytes go to. */
public interface Receiver {
    /** {@code arrival} is in seconds on a monotonic clock. */
    void accept(byte[] bytes, int length, double arrival);

    /** Rises whenever something is understood. */
    long progress();

    /** Whether the format is known, even if nothing useful comes in it. */
    boolean isRecognised();

    /** The port has been opened again. */
    default void onReconnect() {}

    /** The stream has broken off. More bytes begin a new one. */
    void finish();
}

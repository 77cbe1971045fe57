package dev.plumbline.pipeline;

/** Whatever a port's bytes go to. */
public interface Receiver {
    /** {@code arrival} is in seconds on a monotonic clock. */
    void accept(byte[] bytes, int length, double arrival);

    /** Rises whenever something is understood. */
    long progress();

    /** Whether the format is known, even if nothing useful comes in it. */
    boolean isRecognised();

    /** For how long bytes may gather before the next read. Waking for each sample costs more than estimating it. */
    default long slackNanos() {
        return 0;
    }

    /** The port has been opened again. */
    default void onReconnect() {}

    /** The stream has broken off. More bytes begin a new one. */
    void finish();
}

package dev.plumbline.device;

/** Whatever a port's bytes go to. */
public interface ByteSink {
    /** The most bytes that a live source gives at once. */
    int LONGEST_READ = 4096;

    /** {@code arrival} is in seconds on a monotonic clock. */
    void accept(byte[] bytes, int length, double arrival);

    /** Rises whenever something is understood. */
    long progress();

    /** Rises with each frame or line that is known to have lost bytes on the way, rather than had them garbled. */
    default long missing() {
        return 0;
    }

    /** That many datagrams from other senders were left out. */
    default void onRefused(long datagrams) {}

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

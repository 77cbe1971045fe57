package dev.plumbline.protocol;

import dev.plumbline.imu.ImuSample;

/** Where a decoder delivers, on the thread that feeds it. */
public interface DecoderOutput {
    /** The sample is overwritten after this returns. Its time is NaN if the stream carries none. */
    void sample(ImuSample sample);

    /** Counts a fault, and returns true the first time, when the decoder should {@link #say} what happened. */
    boolean count(Fault fault, long times);

    void say(String line);

    /** The stream has named its board, or named it differently. */
    default void board(Board board) {}
}

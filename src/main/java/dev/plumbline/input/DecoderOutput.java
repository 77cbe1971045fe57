package dev.plumbline.input;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.EventSink;

/**
 * Where a decoder delivers, on the thread that feeds it. An event comes before the sample that it goes with, and its
 * time is NaN unless the stream gives it one on the samples' clock.
 */
public interface DecoderOutput extends EventSink {
    /** The sample is overwritten after this returns. Its time is NaN if the stream carries none. */
    void sample(ImuSample sample);

    /** Counts a fault, and returns true the first time, when the decoder should {@link #say} what happened. */
    boolean count(InputFault fault, long times);

    void say(String line);

    /** The sender's firmware is at fault. It may be reported again and again, and is said once. */
    default void mistake(Mistake mistake) {}

    /** The stream has named its board, or named it differently. */
    default void board(Board board) {}

    /** The stream says that the accelerometer has lost its factory trim. */
    default void untrimmed() {}
}

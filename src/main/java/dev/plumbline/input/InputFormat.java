package dev.plumbline.input;

import java.util.Optional;

/** One way in which boards and logs carry samples. */
public interface InputFormat {
    /** As {@code --format} spells it. */
    String name();

    /**
     * Works out how to read a stream from its first bytes, which may begin in the middle of a frame.
     *
     * @return empty if the bytes are not this format, or not yet enough to tell
     * @throws Failure if they are this format, but cannot be read without more flags
     */
    Optional<ReadingPlan> recognise(Head head, ReadingOptions options);
}

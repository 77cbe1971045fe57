package dev.plumbline.support;

/** Where lines for the user go: standard error in the product. Any thread may call it. */
@FunctionalInterface
public interface Notices {
    Notices NONE = line -> {};

    void say(String line);

    /** The same place, with a file or port's name in front of each line. */
    default Notices about(Object subject) {
        return line -> say(subject + ": " + line);
    }
}

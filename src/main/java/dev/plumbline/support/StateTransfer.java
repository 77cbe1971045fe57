package dev.plumbline.support;

/**
 * One pass over an object's state, which either saves it or restores it: {@code x = state.value("label", x)}.
 *
 * <p>Saving returns the value that it was given, and restoring the one that was saved. Values are found by their
 * labels, so one that an earlier release did not save keeps what it had. Give a value a new label when its meaning
 * changes.
 */
public interface StateTransfer {
    double value(String label, double value);

    long value(String label, long value);

    int value(String label, int value);

    boolean value(String label, boolean value);

    <E extends Enum<E>> E value(String label, E value);

    String value(String label, String value);

    /** How many entries follow, where that varies. A saved count below zero or above {@code most} is refused. */
    int count(String label, int count, int most);

    /** Restores in place. */
    void values(String label, double[] values);

    /** The first {@code length} bytes of a buffer. Restores in place, and returns how many bytes it then holds. */
    int bytes(String label, byte[] buffer, int length);

    /** Restores in place. */
    void part(String label, Stateful part);
}

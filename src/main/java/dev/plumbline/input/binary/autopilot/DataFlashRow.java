package dev.plumbline.input.binary.autopilot;

/** The message at hand, binary or text, by the numbers of its columns. */
interface DataFlashRow {
    /** In the unit that a text log shows. NaN for column -1, and for one that holds no number. */
    double number(int column);

    /** Empty for column -1. */
    String text(int column);
}

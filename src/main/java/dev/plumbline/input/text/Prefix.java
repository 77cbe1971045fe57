package dev.plumbline.input.text;

/** What may stand before a line's data: a byte-order mark, a colour, or a serial monitor's time, as in "12:34:56.789 -> ". */
final class Prefix {
    static final byte ESCAPE = 0x1B;

    private static final int LONGEST = 32;

    private final ClockText clock = new ClockText();
    private double time;

    /** Returns where the data starts. */
    int skip(byte[] bytes, int start, int end) {
        time = Double.NaN;
        int from =
                end - start >= 3 && bytes[start] == (byte) 0xEF && bytes[start + 1] == (byte) 0xBB ? start + 3 : start;
        if (from < end && bytes[from] == ESCAPE) {
            // A terminal's colour runs from the escape to an m.
            do {
                from++;
            } while (from < end && bytes[from - 1] != 'm');
        }
        boolean bracket = from < end && bytes[from] == '[';
        for (int i = bracket ? from + 1 : from; i < Math.min(end, from + LONGEST); i++) {
            byte b = bytes[i];
            if (b == (bracket ? ']' : '>')) {
                time = clock.seconds(bytes, from, bytes[i - (i > from ? 1 : 0)] == '-' ? i - 1 : i);
                return Double.isNaN(time) ? from : i + 1 < end && bytes[i + 1] == ' ' ? i + 2 : i + 1;
            }
            if (!Numerals.isDigit(b) && b != ':' && b != '.' && b != ' ' && b != '-') {
                break;
            }
        }
        return from;
    }

    /** Of the line last skipped; NaN if it had none. */
    double time() {
        return time;
    }
}

package dev.plumbline.support;

/** Numbers that users type. */
public final class Numbers {

    private Numbers() {}

    /** The number, or an error that gives its limits. */
    public static double within(String what, String text, double least, double most) {
        double value =
                text.matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?") ? Double.parseDouble(text) : Double.NaN;
        if (!(value >= least && value <= most)) {
            throw new IllegalArgumentException(what + " must be a number from " + new Ascii(32).trimmed(least, 6)
                    + " to " + new Ascii(32).trimmed(most, 6) + ", not " + Words.quote(text));
        }
        return value;
    }
}

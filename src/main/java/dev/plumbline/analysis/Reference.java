package dev.plumbline.analysis;

/**
 * Attitudes to compare an estimate with.
 *
 * @param own whether they are those that the log's own device worked out
 * @param knowsNorth false if their heading has an unknown zero, which must be fitted
 * @param words their file, or what they are and how they were read, for the user
 */
public record Reference(Track track, boolean own, boolean knowsNorth, String words) {
    /** A table of attitudes, in a frame that the user has named. */
    public static Reference table(Track track, String name) {
        return new Reference(track, false, true, name);
    }

    public String sentence() {
        return "The reference is " + words + ".";
    }

    public Comparison compare(Track estimate, Offsets.Wanted wanted) {
        return Comparison.of(estimate, track, knowsNorth ? wanted : wanted.withHeading());
    }
}

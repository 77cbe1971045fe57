package dev.plumbline.analysis;

import dev.plumbline.support.Words;
import java.util.List;

/**
 * A replay held against a reference.
 *
 * @param estimate the replay's attitudes that were compared
 * @param notes what was compared and what it comes to, in sentences for the user
 */
public record Match(Track estimate, Reference reference, Comparison comparison, List<String> notes) {
    public List<String> warnings() {
        return comparison.warnings(reference.own());
    }

    /** A sentence on the tilt, with its time as in the charts, which start at {@code firstTime}. */
    String verdict(double firstTime) {
        Comparison.Summary tilt = comparison.tilt();
        return Words.format(
                " In tilt it %s %s: %.1f° RMS apart, and at worst %.1f°, at %.1f s.",
                comparison.agrees() ? "agrees with" : "differs from",
                reference.own() ? "the log's own attitude" : "the reference",
                tilt.rms(),
                tilt.worst(),
                comparison.worstAt() - firstTime);
    }
}

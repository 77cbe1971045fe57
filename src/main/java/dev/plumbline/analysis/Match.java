package dev.plumbline.analysis;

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
}

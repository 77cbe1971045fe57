package dev.plumbline.output;

import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.result.Estimate;
import java.util.Set;
import java.util.function.Function;

/**
 * One way in which displays take attitude over UDP.
 *
 * @param name the scheme of its {@code --udp} address
 * @param defaultHertz or {@link #EVERY_SAMPLE}
 * @param sends its messages, for the user
 * @param switches the on-or-off options that its address may carry
 */
public record DisplayFormat(
        String name,
        int defaultPort,
        double defaultHertz,
        String sends,
        Set<Trait> traits,
        Set<String> switches,
        Function<DisplayOptions, DisplayEncoder> encoder) {
    public static final double EVERY_SAMPLE = Double.POSITIVE_INFINITY;

    /** The switch of formats that send one heading, and can say which north it is from. */
    public static final String MAGNETIC = "magnetic";

    /** What a format can say about an attitude that is not all there. */
    public enum Trait {
        MARKS_FAILURE,
        LEAVES_OUT_HEADING,
        LABELS_HEADING,
        NEEDS_TRUE_HEADING
    }

    /** Why the display is not getting all of this estimate; empty if it is. */
    public String withheld(Estimate e) {
        if (!e.status().isUsable()) {
            return (traits.contains(Trait.MARKS_FAILURE) ? "sending failure marks" : "sending no attitude")
                    + " because the status is " + e.status().word();
        }
        if (e.shownReference() != e.headingReference && !traits.contains(Trait.LABELS_HEADING)) {
            return (traits.contains(Trait.LEAVES_OUT_HEADING) || traits.contains(Trait.NEEDS_TRUE_HEADING)
                            ? "heading is left out because it"
                            : "its heading, which this format cannot leave out,")
                    + " may be over 10 degrees wrong; calibrate the compass, or turn a circle";
        }
        if (traits.contains(Trait.NEEDS_TRUE_HEADING) && e.shownReference() != HeadingReference.TRUE) {
            return "heading, and each message that must have one, is left out because it is not a true heading";
        }
        boolean heading =
                e.shownReference() == HeadingReference.MAGNETIC || e.shownReference() == HeadingReference.TRUE;
        if (heading || traits.contains(Trait.LABELS_HEADING)) {
            return "";
        }
        String what = e.shownReference() == HeadingReference.TRACK ? "only the track" : "only relative";
        return traits.contains(Trait.LEAVES_OUT_HEADING)
                ? "heading is left out because it is " + what
                : "its heading is " + what + ", which this format cannot say";
    }
}

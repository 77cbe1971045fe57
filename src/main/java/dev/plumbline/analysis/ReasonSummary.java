package dev.plumbline.analysis;

import dev.plumbline.estimation.Motion;
import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.output.ReasonHelp;
import dev.plumbline.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The reasons that a replay gave, and for how long, worded with what is known of the whole log. */
final class ReasonSummary {
    /** The doubts that a vehicle's own turns can raise while the estimator has not found out what carries it. */
    private static final Set<Reason> OF_MOTION =
            Set.of(Reason.GYRO_MISMATCH, Reason.MODEL_MISFIT, Reason.TILT_UNKNOWN, Reason.TILT_UNCERTAIN);

    /** The findings that show the gyro itself to be wrong. */
    private static final Set<String> OF_GYRO = Set.of("gyro_scale", "gyro_axes");

    private final double[] lasted = new double[Estimate.REASONS.size()];
    private final double[] began = new double[Estimate.REASONS.size()];
    private int seen;
    private double last;

    void add(Estimate e, double seconds) {
        for (int i = 0; e.reasonBits != 0 && i < lasted.length; i++) {
            Reason reason = Estimate.REASONS.get(i);
            if (e.has(reason)) {
                began[i] = wasSeen(reason) ? began[i] : seconds;
                lasted[i] += seconds - last;
            }
        }
        seen |= e.reasonBits;
        last = seconds;
    }

    private boolean wasSeen(Reason reason) {
        return (seen & Estimate.bit(reason)) != 0;
    }

    /** The inspection's findings, then the reasons, and then any advice that follows from the two together. */
    List<String> with(List<Finding> findings, Motion hint) {
        boolean gyroAtFault = findings.stream().anyMatch(finding -> OF_GYRO.contains(finding.kind()));
        List<String> lines =
                new ArrayList<>(findings.stream().map(Finding::words).toList());
        for (Reason reason : Estimate.REASONS) {
            if (wasSeen(reason)) {
                String explanation = reason == Reason.GYRO_MISMATCH && !gyroAtFault
                        ? "The force leaned away from the horizon that the gyro kept, as it can in a vehicle's turns."
                                + " The check of units and axes over the log did not show the gyro to be at fault."
                        : ReasonHelp.explain(reason);
                lines.add(Words.format(
                        "%s for %.1f s, first at %.1f s: %s",
                        reason.word(), lasted[reason.ordinal()], began[reason.ordinal()], explanation));
            }
        }
        if (!gyroAtFault
                && (hint == Motion.AUTO || hint == Motion.FREE)
                && OF_MOTION.stream().anyMatch(this::wasSeen)) {
            lines.add(
                    "If the board was in a vehicle, say which with --motion aircraft, ground or boat. With no speed in"
                            + " the log, add --cruise-speed too. --smooth also helps a log that starts under way.");
        }
        return List.copyOf(lines);
    }
}

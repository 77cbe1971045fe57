package dev.plumbline.analysis;

import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.imu.units.UnbrokenClock;
import dev.plumbline.output.AttitudeSink;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Words;
import java.util.ArrayList;
import java.util.List;

/** Holds a replay's estimates against the attitude that the same log carries. Neither of the two is the truth. */
public final class SelfCheck implements AttitudeSink {
    /** A difference of less than this many of the estimate's sigmas may be the estimate's own error. */
    private static final double EXPLAINING_SIGMAS = 2;

    private final OwnAttitude own;
    private final Track estimates = new Track();
    private final UnbrokenClock clock = new UnbrokenClock();
    private long unusable;
    private long relative;
    private double tiltVariance;

    /** {@code own} must be the tap of the pipeline whose sink this is. */
    public SelfCheck(OwnAttitude own) {
        this.own = own;
    }

    /** Nothing is kept until the log shows that it has an attitude, so that other logs need no memory. */
    @Override
    public void accept(Estimate e) {
        double time = clock.follow(e.time);
        if (!own.isPresent()) {
            return;
        }
        if (!e.status().isUsable()) {
            unusable++;
            return;
        }
        estimates.add(time, e.nedFromBody);
        tiltVariance += e.tiltSigma * e.tiltSigma;
        relative += e.headingReference == HeadingReference.RELATIVE ? 1 : 0;
    }

    /** Call once, after the last estimate. Its words count time from {@code zero}, on the log's clock. */
    public Match match(Offsets.Wanted wanted, double zero) {
        Reference reference = own.reference();
        if (estimates.size() == 0) {
            throw Failure.of("Plumbline's attitude was never usable, so there is nothing to hold the log's own against;"
                    + " 'plumbline inspect' tells why, and --smooth helps a short log");
        }
        boolean northless = 2 * relative > estimates.size();
        Comparison comparison = reference.compare(estimates, northless ? wanted.withHeading() : wanted);
        List<String> notes = new ArrayList<>(List.of(reference.sentence()));
        if (northless && reference.knowsNorth()) {
            notes.add("Plumbline found no north in this log, so heading is fitted.");
        }
        if (unusable > 0) {
            notes.add("Left out: " + Words.count(unusable, "sample") + " where Plumbline was aligning or invalid.");
        }
        notes.add(conclusion(comparison, zero));
        return new Match(estimates, reference, comparison, List.copyOf(notes));
    }

    private String conclusion(Comparison comparison, double zero) {
        Comparison.Summary tilt = comparison.tilt();
        double sigma = Math.toDegrees(Math.sqrt(tiltVariance / estimates.size()));
        boolean explained = tilt.rms() < EXPLAINING_SIGMAS * sigma;
        return Words.format(
                "The horizons %s: they are %.1f degrees apart (RMS), and %.1f at worst, at %.1f s."
                        + " Plumbline's own uncertainty is %.1f%s.",
                comparison.agrees() ? "agree" : "disagree",
                tilt.rms(),
                tilt.worst(),
                comparison.worstAt() - zero,
                sigma,
                comparison.agrees()
                        ? ""
                        : explained
                                ? ", which may explain that"
                                : ", which does not explain that, so one of the two is wrong");
    }
}

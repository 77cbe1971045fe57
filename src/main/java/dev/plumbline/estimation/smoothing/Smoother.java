package dev.plumbline.estimation.smoothing;

import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.adaptive.AdaptiveFilter;
import dev.plumbline.estimation.adaptive.Heading;
import dev.plumbline.estimation.core.Estimate;
import dev.plumbline.estimation.core.Tracker;
import dev.plumbline.geometry.Angle;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The adaptive estimator with hindsight. Estimates come out late, in order, and one for each sample.
 *
 * <p>Memory is bounded whatever the log's length: when the window is full, it is smoothed and its older half is handed
 * on, so that every sample has had at least half a window of what followed it.
 */
public final class Smoother {
    private static final int WINDOW_SAMPLES = 120_000;
    private static final int WINDOW_EPOCHS = 6_000;

    /** A sample's estimate, and the corrections that it was dead-reckoned from. */
    private record Held(
            Estimate estimate,
            Retrace.@Nullable Mark solution,
            Retrace.@Nullable Mark field,
            Quaternion reportedFromSolution,
            int solutionPosition,
            int fieldPosition) {}

    private final Retrace solutionSteps = new Retrace();
    private final Retrace fieldSteps = new Retrace();
    private final Heading heading;
    private final Tracker tracker;
    private final Consumer<Estimate> out;
    private final List<Held> window = new ArrayList<>();
    private int epochs;
    private int solutionDropped;
    private int fieldDropped;

    public Smoother(EstimatorSettings settings, Consumer<Estimate> out) {
        AdaptiveFilter filter = new AdaptiveFilter(settings, solutionSteps, fieldSteps);
        this.heading = filter.heading();
        this.tracker = new Tracker(settings, filter);
        this.out = out;
    }

    /** The forward pass, for its settings. Samples go to {@link #accept}. */
    public Tracker tracker() {
        return tracker;
    }

    public void accept(ImuSample sample) {
        Retrace.Mark before = solutionSteps.latest();
        Estimate estimate = new Estimate().copyFrom(tracker.update(sample));
        epochs += solutionSteps.latest() == before ? 0 : 1;
        window.add(new Held(
                estimate,
                solutionSteps.latest(),
                heading.isByCompass() ? fieldSteps.latest() : null,
                heading.fromSolution.toQuaternion(),
                solutionDropped + solutionSteps.position(),
                fieldDropped + fieldSteps.position()));
        if (window.size() >= WINDOW_SAMPLES || epochs >= WINDOW_EPOCHS) {
            handOn(window.size() / 2);
            epochs /= 2;
        }
    }

    /** Hands on all that is still held. */
    public void finish() {
        if (!window.isEmpty()) {
            handOn(window.size());
        }
    }

    private void handOn(int count) {
        solutionSteps.runBack();
        fieldSteps.runBack();
        List<Held> done = window.subList(0, count);
        done.forEach(held -> out.accept(improve(held)));
        Held last = done.get(count - 1);
        // The last mark may serve later samples too, so it stays.
        int solutionCount = Math.max(0, last.solutionPosition - solutionDropped - 1);
        int fieldCount = Math.max(0, last.fieldPosition - fieldDropped - 1);
        solutionSteps.dropTo(solutionCount);
        fieldSteps.dropTo(fieldCount);
        solutionDropped += solutionCount;
        fieldDropped += fieldCount;
        done.clear();
    }

    private static Estimate improve(Held held) {
        Estimate estimate = held.estimate;
        Retrace.Mark solution = held.solution;
        if (solution == null) {
            return estimate;
        }
        Vec3 turn = new Vec3().set(solution.correction).rotate(Quat.of(held.reportedFromSolution));
        double gained = solution.filteredVariance(0)
                + solution.filteredVariance(1)
                - solution.covariance[0][0]
                - solution.covariance[1][1];
        estimate.tiltSigma = lessened(estimate.tiltSigma, gained);
        if (held.field == null) {
            estimate.headingSigma =
                    lessened(estimate.headingSigma, solution.filteredVariance(2) - solution.covariance[2][2]);

        } else {
            turn.z = 0;
        }
        estimate.nedFromBody.premultiply(new Quat().setRotationVector(turn.x, turn.y, turn.z));
        if (held.field != null) {
            improveHeading(estimate, held.field);
        }
        estimate.judgeTilt();
        return estimate;
    }

    private static void improveHeading(Estimate estimate, Retrace.Mark mark) {
        Vec3 field = new Vec3().set(mark.filtered).add(mark.correction);
        double turn =
                Angle.differenceRadians(Math.atan2(field.y, field.x), Math.atan2(mark.filtered.y, mark.filtered.x));
        estimate.nedFromBody.premultiply(new Quat().setRotationVector(0, 0, turn));
        double[][] c = mark.covariance;
        double squared = field.x * field.x + field.y * field.y;
        double across = field.y * field.y * c[0][0] - 2 * field.x * field.y * c[0][1] + field.x * field.x * c[1][1];
        double sigma = Heading.compassSigma(Math.max(0, across) / (squared * squared));
        estimate.headingSigma = sigma < estimate.headingSigma ? sigma : estimate.headingSigma;
    }

    /** Where learning was switched off the backward pass can claim too much, so a tenth of the doubt always stays. */
    private static double lessened(double sigma, double gainedVariance) {
        return Math.sqrt(Math.max(sigma * sigma / 100, sigma * sigma - Math.max(0, gainedVariance)));
    }
}

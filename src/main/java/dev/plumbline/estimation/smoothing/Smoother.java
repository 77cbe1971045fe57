package dev.plumbline.estimation.smoothing;

import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.filter.Journal;
import dev.plumbline.estimation.heading.Heading;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.estimation.strapdown.Levelling;
import dev.plumbline.estimation.tracking.AdaptiveFilter;
import dev.plumbline.estimation.tracking.Tracker;
import dev.plumbline.geometry.Angle;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The adaptive estimator with hindsight. Estimates come out late, in order, and one for each sample.
 *
 * <p>It smooths the line of descent of the filter that leads at the end. That gives the attitude at the end of each
 * epoch; in between, the gyro's own path is bent to meet both ends. {@link Backfill} does the samples that came before
 * alignment.
 *
 * <p>Memory is bounded whatever the log's length: when the window is full, it is smoothed and its older half is handed
 * on, so that every sample has had at least half a window of what followed it.
 */
public final class Smoother {
    private static final int WINDOW_SAMPLES = 120_000;
    private static final int WINDOW_EPOCHS = 600;

    /** A sample's estimate; its attitude in the bank's axes; the epoch that it lies in; and the compass's last mark. */
    private record Held(
            Estimate estimate, Quaternion solution, long epoch, Lineage.@Nullable Mark field, boolean headingGiven) {}

    /** The end of an epoch: the attitude that dead reckoning had reached, and the one that the next epoch began with. */
    private record Joint(double time, Quaternion reckoned, Quaternion corrected) {}

    private final Lineage.Tree tree = new Lineage.Tree();
    private final Lineage.Tree compassTree = new Lineage.Tree();
    private final List<Lineage> compassLines = new ArrayList<>();
    private final Map<Long, Joint> joints = new HashMap<>();
    private final List<Held> window = new ArrayList<>();
    private final AdaptiveFilter filter;
    private final Tracker tracker;
    private final Consumer<Estimate> out;
    private final double gyroScale;

    public Smoother(EstimatorSettings settings, Consumer<Estimate> out) {
        this.filter = new AdaptiveFilter(settings, new Listening());
        this.tracker = new Tracker(settings, filter);
        this.out = out;
        gyroScale = settings.sensor().gyroScale();
    }

    private final class Listening implements AdaptiveFilter.Witness {
        @Override
        public Journal newJournal() {
            return new Lineage(tree);
        }

        @Override
        public Journal newCompassJournal() {
            Lineage line = new Lineage(compassTree);
            compassLines.add(line);
            return line;
        }

        @Override
        public void onEpoch(double time, Quat reckoned, Quat corrected, Journal leader) {
            joints.put(tree.number++, new Joint(time, reckoned.toQuaternion(), corrected.toQuaternion()));
            tree.trunk = ((Lineage) leader).last;
        }

        /** The epoch under way is never finished, and its number is left unused. */
        @Override
        public void onRestart() {
            tree.number++;
        }
    }

    /** The forward pass, for its settings and for events. Samples go to {@link #accept}. */
    public Tracker tracker() {
        return tracker;
    }

    /** Returns the forward pass's estimate, which the next call overwrites. */
    public Estimate accept(ImuSample sample) {
        compassTree.number = tree.number;
        compassTree.trunk = compass().last;
        Estimate forward = tracker.update(sample);
        Estimate estimate = new Estimate().copyFrom(forward);
        Lineage.Link last = compass().last;
        Lineage.Mark field =
                filter.heading().isByCompass() && last != null && last.event instanceof Lineage.Mark mark ? mark : null;
        window.add(new Held(
                estimate,
                filter.solution(new Quat()).toQuaternion(),
                tree.number,
                field,
                filter.heading().isByAid()));
        if (window.size() >= WINDOW_SAMPLES || tree.number - window.get(0).epoch >= WINDOW_EPOCHS) {
            handOn((window.size() + 1) / 2);
        }
        return forward;
    }

    private Lineage compass() {
        return (Lineage) filter.compassJournal();
    }

    /** Hands on all that is still held. */
    public void finish() {
        if (!window.isEmpty()) {
            handOn(window.size());
        }
    }

    private void handOn(int least) {
        Backfill backfill = new Backfill(window.stream().map(Held::estimate).collect(Collectors.toList()));
        int count = backfill.withAnchor(least);
        long oldest = window.get(0).epoch - 1;
        // Finding north marks an epoch twice: once as it ended, and once turned as the next began.
        Map<Long, Lineage.Mark> ends = new HashMap<>();
        Map<Long, Lineage.Mark> starts = new HashMap<>();
        for (Lineage.Mark mark : Retrace.runBack(tree.trunk, oldest)) {
            ends.putIfAbsent(mark.number, mark);
            starts.put(mark.number, mark);
        }
        Map<Long, Lineage.Mark> fields = new HashMap<>();
        Retrace.runBack(compass().last, oldest).forEach(mark -> fields.put(mark.place, mark));
        compassLines.forEach(line -> line.forgetBefore(oldest));
        joints.keySet().removeIf(number -> number < oldest);
        List<Held> done = window.subList(0, count);
        for (Held held : done) {
            Lineage.Mark start = starts.get(held.epoch - 1);
            Joint from = joints.get(held.epoch - 1);
            if (start != null && from != null) {
                improve(held, start, from, ends.get(held.epoch), joints.get(held.epoch));
            }
            Lineage.Mark hindsight = held.field == null ? null : fields.get(held.field.place);
            if (held.field != null && hindsight != null) {
                improveHeading(held.estimate, held.field, hindsight);
            }
        }
        backfill.fill(count, gyroScale);
        done.forEach(held -> out.accept(held.estimate));
        done.clear();
    }

    private void improve(Held held, Lineage.Mark start, Joint from, Lineage.@Nullable Mark end, @Nullable Joint to) {
        Estimate estimate = held.estimate;
        Quaternion bend = smoothed(start).times(from.corrected.inverse());
        if (end != null && to != null) {
            double share = (estimate.time - from.time) / (to.time - from.time);
            bend = bend.slerp(smoothed(end).times(to.reckoned.inverse()), share);
        }
        Quaternion better = bend.times(held.solution).times(tracker.levelTrim());
        estimate.tiltSigma = lessened(estimate.tiltSigma, start.gained(0) + start.gained(1));
        if (held.field == null && !held.headingGiven && estimate.headingReference != HeadingReference.MAGNETIC) {
            estimate.nedFromBody.set(Quat.of(better));
            estimate.headingSigma = lessened(estimate.headingSigma, start.gained(2));
        } else {
            new Levelling()
                    .relevel(estimate.nedFromBody, new Vec3().set(0, 0, -1).rotateBack(Quat.of(better)));
        }
        estimate.judgeTilt();
    }

    private static Quaternion smoothed(Lineage.Mark mark) {
        Vec3 turn = mark.correction;
        return new Quat()
                .setRotationVector(turn.x, turn.y, turn.z)
                .toQuaternion()
                .times(mark.attitude);
    }

    /** The heading was shown by the filter that led then, which need not be an ancestor of the one that leads in the end. */
    private static void improveHeading(Estimate estimate, Lineage.Mark shown, Lineage.Mark mark) {
        Vec3 field = new Vec3().set(mark.filtered).add(mark.correction);
        double turn =
                Angle.differenceRadians(Math.atan2(field.y, field.x), Math.atan2(shown.filtered.y, shown.filtered.x));
        estimate.nedFromBody.premultiply(new Quat().setRotationVector(0, 0, turn));
        double[][] c = mark.covariance;
        double squared = field.x * field.x + field.y * field.y;
        double across = field.y * field.y * c[0][0] - 2 * field.x * field.y * c[0][1] + field.x * field.x * c[1][1];
        double sigma = Heading.compassSigma(Math.max(0, across) / (squared * squared));
        estimate.headingSigma = sigma < estimate.headingSigma ? sigma : estimate.headingSigma;
    }

    /** The forward sigma is the whole bank's, and the gain only one filter's, so a tenth of it always stays. */
    private static double lessened(double sigma, double gainedVariance) {
        return Math.sqrt(Math.max(sigma * sigma / 100, sigma * sigma - Math.max(0, gainedVariance)));
    }
}

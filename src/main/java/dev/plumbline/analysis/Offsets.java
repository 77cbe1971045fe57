package dev.plumbline.analysis;

import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.mutable.Quat;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * The constant differences between an estimate and a reference, which are taken off before they are compared.
 *
 * @param time added to the reference's times, seconds
 * @param heading taken off the estimate's heading, radians
 * @param mount how the estimate's body is turned within the reference's
 * @param blurred whether the body tilted too little to tell a turn of the mount about the vertical from heading
 */
public record Offsets(double time, double heading, Quaternion mount, boolean blurred) {
    /** Which of them to find. The others are taken as none. */
    public record Wanted(boolean time, boolean heading, boolean mount) {
        public Wanted withHeading() {
            return new Wanted(time, true, mount);
        }
    }

    /** Takes two attitudes at one of the reference's times. They may be changed, and are overwritten later. */
    @FunctionalInterface
    interface Pairs {
        void accept(double time, Quat estimate, Quat reference);
    }

    /** The fit looks this far either way, in seconds, from no offset and from the one that makes them start together. */
    private static final double SEARCH_SECONDS = 5;

    private static final int FIT_ROWS = 1500;

    static Offsets fit(Track estimate, Track reference, Wanted wanted) {
        boolean fitTime = wanted.time && estimate.size() > 0 && reference.size() > 0;
        return turns(estimate, reference, fitTime ? bestTime(estimate, reference, wanted) : 0, wanted, 1);
    }

    private static Offsets ofTime(double time) {
        return new Offsets(time, 0, Quaternion.IDENTITY, false);
    }

    /** Visits one in {@code every} of the reference's rows that the estimate covers, with these offsets taken off. */
    int pair(Track estimate, Track reference, int every, Pairs pairs) {
        Quat ours = new Quat();
        Quat theirs = new Quat();
        Quat back = new Quat().setRotationVector(0, 0, -heading);
        Quat unmount = Quat.of(mount.inverse());
        int count = 0;
        for (int row = 0; row < reference.size(); row += every) {
            if (estimate.at(reference.time(row) + time, ours, theirs)) {
                pairs.accept(reference.time(row), ours.premultiply(back).multiply(unmount), reference.get(row, theirs));
                count++;
            }
        }
        return count;
    }

    /** Turns an attitude of the reference into the estimate's heading and body, so that the two can be drawn together. */
    Quat asEstimate(Quat reference) {
        return reference
                .premultiply(new Quat().setRotationVector(0, 0, heading))
                .multiply(Quat.of(mount));
    }

    /** The heading and the mount that fit best at that offset in time. */
    private static Offsets turns(Track estimate, Track reference, double time, Wanted wanted, int every) {
        if (wanted.mount) {
            MountFit fit = new MountFit();
            return ofTime(time).pair(estimate, reference, every, fit) == 0
                    ? ofTime(time)
                    : fit.offsets(time, wanted.heading);
        }
        double[] sum = new double[2];
        if (wanted.heading) {
            ofTime(time).pair(estimate, reference, every, (at, ours, theirs) -> {
                double heading = Math.toRadians(Comparison.headingDegrees(ours.multiply(theirs.invert())));
                sum[0] += Math.sin(heading);
                sum[1] += Math.cos(heading);
            });
        }
        return new Offsets(time, Math.atan2(sum[0], sum[1]), Quaternion.IDENTITY, false);
    }

    private static double bestTime(Track estimate, Track reference, Wanted wanted) {
        int every = 1 + reference.size() / FIT_ROWS;
        double together = estimate.time(0) - reference.time(0);
        DoubleUnaryOperator overlap = time -> ofTime(time).pair(estimate, reference, every, (at, ours, theirs) -> {});
        double enough = Math.max(overlap.applyAsDouble(0), overlap.applyAsDouble(together)) / 2;
        DoubleUnaryOperator cost = time -> {
            double[] squares = new double[1];
            int count = turns(estimate, reference, time, wanted.withHeading(), every)
                    .pair(
                            estimate,
                            reference,
                            every,
                            (at, ours, theirs) -> squares[0] += Math.pow(ours.angleTo(theirs), 2));
            return count > enough ? squares[0] / count : Double.POSITIVE_INFINITY;
        };
        return least(cost, List.of(0.0, together), SEARCH_SECONDS / 50, 50, 5e-5);
    }

    /** Where the cost is least: sought {@code reach} steps either way from each centre, then in ever finer steps. */
    static double least(DoubleUnaryOperator cost, List<Double> centres, double step, int reach, double finest) {
        double best = centres.stream()
                .flatMap(centre -> IntStream.rangeClosed(-reach, reach).mapToObj(i -> centre + i * step))
                .map(place -> Map.entry(place, cost.applyAsDouble(place)))
                .min(Map.Entry.<Double, Double>comparingByValue()
                        .thenComparing(Comparator.comparingDouble(entry -> Math.abs(entry.getKey()))))
                .orElseThrow()
                .getKey();
        return step / 5 > finest ? least(cost, List.of(best), step / 5, 5, finest) : best;
    }
}

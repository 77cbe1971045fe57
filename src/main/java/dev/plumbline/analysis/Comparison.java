package dev.plumbline.analysis;

import dev.plumbline.geometry.Angle;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.support.Failure;
import dev.plumbline.support.JsonText;
import dev.plumbline.support.Statistics;
import dev.plumbline.support.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * An estimate's errors at each row of a reference, as the BROAD paper defines them.
 *
 * @param timeOffset added to the reference's times, seconds
 * @param headingOffset taken off the estimate's heading, radians
 */
public record Comparison(
        int rows, double timeOffset, double headingOffset, Summary total, Summary tilt, Summary heading) {
    /** In degrees. */
    public record Summary(double rms, double p95, double worst) {
        static Summary of(double[] errors) {
            return new Summary(
                    Statistics.rms(DoubleStream.of(errors)),
                    Statistics.quantile(DoubleStream.of(errors), 0.95),
                    DoubleStream.of(errors).max().orElse(Double.NaN));
        }
    }

    /** The fit looks this far either way, in seconds, from no offset and from the one that makes them start together. */
    private static final double SEARCH_SECONDS = 5;

    private static final int FIT_ROWS = 1500;

    public static Comparison of(Track estimate, Track reference, boolean fitTime, boolean fitHeading) {
        double timeOffset =
                fitTime && estimate.size() > 0 && reference.size() > 0 ? bestOffset(estimate, reference) : 0;
        double headingOffset = fitHeading ? meanHeading(estimate, reference, timeOffset, 1) : 0;
        double[] tilt = errors(estimate, reference, timeOffset, headingOffset, 1, Comparison::tiltDegrees);
        if (tilt.length == 0) {
            throw Failure.of(
                    "the estimate and the reference have no times in common; check their units, or add --fit-time");
        }
        return new Comparison(
                tilt.length,
                timeOffset,
                headingOffset,
                Summary.of(errors(estimate, reference, timeOffset, headingOffset, 1, Comparison::totalDegrees)),
                Summary.of(tilt),
                Summary.of(
                        errors(estimate, reference, timeOffset, headingOffset, 1, e -> Math.abs(headingDegrees(e)))));
    }

    /** Of the turn, in the world's axes, that takes the reference to the estimate. */
    static double tiltDegrees(Quat e) {
        return Math.toDegrees(2 * Math.atan2(Math.hypot(e.x, e.y), Math.hypot(e.w, e.z)));
    }

    static double headingDegrees(Quat e) {
        return Angle.differenceDegrees(0, Math.toDegrees(2 * Math.atan2(e.z, e.w)));
    }

    private static double totalDegrees(Quat e) {
        return Math.toDegrees(2 * Math.atan2(Math.sqrt(e.x * e.x + e.y * e.y + e.z * e.z), Math.abs(e.w)));
    }

    private static double[] errors(
            Track estimate,
            Track reference,
            double timeOffset,
            double headingOffset,
            int every,
            ToDoubleFunction<Quat> measure) {
        Quat error = new Quat();
        Quat scratch = new Quat();
        Quat back = new Quat().setRotationVector(0, 0, -headingOffset);
        DoubleStream.Builder errors = DoubleStream.builder();
        for (int row = 0; row < reference.size(); row += every) {
            if (estimate.at(reference.time(row) + timeOffset, error, scratch)) {
                errors.add(measure.applyAsDouble(error.premultiply(back)
                        .multiply(reference.get(row, scratch).invert())));
            }
        }
        return errors.build().toArray();
    }

    private static double meanHeading(Track estimate, Track reference, double timeOffset, int every) {
        double[] headings = errors(estimate, reference, timeOffset, 0, every, Comparison::headingDegrees);
        List<Angle> some = IntStream.range(0, headings.length)
                .filter(i -> i % (1 + headings.length / 100_000) == 0)
                .mapToObj(i -> Angle.ofDegrees(headings[i]))
                .toList();
        return Math.toRadians(Angle.mean(some).orElse(Angle.ZERO).signedDegrees());
    }

    private static double bestOffset(Track estimate, Track reference) {
        int every = 1 + reference.size() / FIT_ROWS;
        double together = estimate.time(0) - reference.time(0);
        ToDoubleFunction<Double> overlap = offset -> errors(estimate, reference, offset, 0, every, e -> 0).length;
        double enough = Math.max(overlap.applyAsDouble(0.0), overlap.applyAsDouble(together)) / 2;
        ToDoubleFunction<Double> cost = offset -> {
            double[] errors = errors(
                    estimate,
                    reference,
                    offset,
                    meanHeading(estimate, reference, offset, every),
                    every,
                    Comparison::totalDegrees);
            return errors.length > enough
                    ? DoubleStream.of(errors).map(e -> e * e).average().orElseThrow()
                    : Double.POSITIVE_INFINITY;
        };
        List<Double> centres = List.of(0.0, together);
        for (double step = SEARCH_SECONDS / 50, reach = 50; step > 5e-5; step /= 5, reach = 5) {
            double size = step;
            int count = (int) reach;
            centres = List.of(centres.stream()
                    .flatMap(centre -> IntStream.rangeClosed(-count, count).mapToObj(i -> centre + i * size))
                    .map(offset -> Map.entry(offset, cost.applyAsDouble(offset)))
                    .min(Map.Entry.<Double, Double>comparingByValue().thenComparing(entry -> Math.abs(entry.getKey())))
                    .orElseThrow()
                    .getKey());
        }
        return centres.get(0);
    }

    private Map<String, Summary> summaries() {
        Map<String, Summary> all = new LinkedHashMap<>();
        all.put("total", total);
        all.put("tilt", tilt);
        all.put("heading", heading);
        return all;
    }

    public String text() {
        StringBuilder text = new StringBuilder(Words.format("%-8s %8s %8s %8s\n", "degrees", "RMS", "95 %", "worst"));
        summaries()
                .forEach((name, s) ->
                        text.append(Words.format("%-8s %8.3f %8.3f %8.3f\n", name, s.rms, s.p95, s.worst)));
        return text + Words.count(rows, "row") + " of the reference"
                + (timeOffset == 0 ? "" : Words.format("; time offset %.4f s", timeOffset))
                + (headingOffset == 0
                        ? ""
                        : Words.format("; heading offset %.2f degrees", Math.toDegrees(headingOffset)))
                + "\n";
    }

    public String json() {
        Map<String, Object> json = JsonText.object(
                "rows", rows, "time_offset", timeOffset, "heading_offset", Math.toDegrees(headingOffset));
        summaries().forEach((name, s) -> json.put(name, JsonText.object("rms", s.rms, "p95", s.p95, "worst", s.worst)));
        return JsonText.of(json);
    }
}

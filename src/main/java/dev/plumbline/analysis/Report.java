package dev.plumbline.analysis;

import dev.plumbline.estimation.Status;
import dev.plumbline.estimation.core.Estimate;
import dev.plumbline.geometry.mutable.FrameView;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.pipeline.AttitudeSink;
import dev.plumbline.pipeline.Cures;
import dev.plumbline.protocol.Reporting;
import dev.plumbline.support.Words;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gathers a replay's estimates, and makes the page about them. */
public final class Report implements AttitudeSink {
    private record Chart(String heading, String kind, int decimals, List<String> series) {}

    private static final List<String> AXES = List.of("x", "y", "z");
    private static final List<Chart> CHARTS = List.of(
            new Chart("Attitude, °", "angles", 2, List.of("roll", "pitch", "yaw")),
            new Chart("Status", "status", 0, List.of("status")),
            new Chart("Uncertainty, °", "lines", 2, List.of("tilt", "heading")),
            new Chart("Error against the reference, °", "lines", 2, List.of("tilt", "heading")),
            new Chart("Gyro, °/s", "lines", 2, AXES),
            new Chart("Accelerometer, m/s²", "lines", 2, AXES),
            new Chart("Magnetometer, µT", "lines", 1, AXES),
            new Chart("Gyro bias, °/s", "lines", 3, AXES));
    private static final List<Status> BEST_FIRST = List.of(Status.OK, Status.DEGRADED, Status.ALIGNING, Status.INVALID);

    private final double[] values =
            new double[CHARTS.stream().mapToInt(chart -> chart.series.size()).sum()];
    private final Envelope envelope = new Envelope(values.length);
    private final FrameView view;
    private final @Nullable Track reference;
    private final Track estimates = new Track();
    private final long[] statusCounts = new long[BEST_FIRST.size()];
    private final Quat error = new Quat();
    private final Quat scratch = new Quat();
    private final Vec3 vector = new Vec3();
    private double lastTime = Double.NaN;
    private double elapsed;
    private int reasonBits;
    private int at;

    public Report(Reporting reporting, @Nullable Track reference) {
        this.view = reporting.view();
        this.reference = reference;
    }

    @Override
    public void accept(Estimate e) {
        elapsed += e.time > lastTime ? e.time - lastTime : 0;
        lastTime = e.time;
        reasonBits |= e.reasonBits;
        statusCounts[BEST_FIRST.indexOf(e.status())]++;
        view.show(e.nedFromBody);
        at = 0;
        put(vector.set(view.rollDegrees, view.pitchDegrees, view.yawDegrees));
        values[at++] = BEST_FIRST.indexOf(e.status());
        values[at++] = Math.toDegrees(e.tiltSigma);
        values[at++] = Math.toDegrees(e.headingSigma);
        boolean known = reference != null && reference.at(e.time, error, scratch);
        error.invert().premultiply(e.nedFromBody);
        values[at++] = known ? Comparison.tiltDegrees(error) : Double.NaN;
        values[at++] = known ? Comparison.headingDegrees(error) : Double.NaN;
        put(view.inBodyAxes(e.rate, vector).scale(Math.toDegrees(1)));
        put(view.inBodyAxes(e.force, vector));
        put(view.inBodyAxes(e.field, vector));
        put(view.inBodyAxes(e.bias, vector).scale(Math.toDegrees(1)));
        envelope.add(elapsed, values);
        if (reference != null) {
            estimates.add(e.time, e.nedFromBody);
        }
    }

    private void put(Vec3 v) {
        values[at++] = v.x;
        values[at++] = v.y;
        values[at++] = v.z;
    }

    public HtmlPage page(String name, Inspection inspection) {
        HtmlPage page = new HtmlPage("Attitude report: " + name);
        Map<String, String> facts = inspection.facts();
        double all = (double) Arrays.stream(statusCounts).sum();
        facts.put(
                "Status",
                BEST_FIRST.stream()
                        .map(status -> Words.format(
                                "%s %.1f %%", status.word(), 100 * statusCounts[BEST_FIRST.indexOf(status)] / all))
                        .collect(Collectors.joining(", ")));
        page.facts(facts).add("h2", "Findings");
        inspection.findings().forEach(finding -> page.add("li", finding.words()));
        Estimate.REASONS.stream()
                .filter(r -> (reasonBits & Estimate.bit(r)) != 0)
                .forEach(r -> page.add("li", r.word() + ": " + Cures.explain(r)));
        if (inspection.findings().isEmpty() && reasonBits == 0) {
            page.add("p", "Nothing to report.");
        }
        if (reference != null) {
            page.add("h2", "Against the reference")
                    .add(
                            "pre",
                            Comparison.of(estimates, reference, false, false).text());
        }
        page.add(
                "p",
                "Drag across a chart to zoom them all; double-click to go back. Time is in seconds from the start.");
        int index = 0;
        for (Chart chart : CHARTS) {
            Map<String, List<Double>> series = new LinkedHashMap<>();
            double scale = Math.pow(10, chart.decimals);
            for (String line : chart.series) {
                series.put(
                        line,
                        envelope.values(index++).stream()
                                .map(value -> Math.rint(value * scale) / scale)
                                .toList());
            }
            if (series.values().stream().flatMap(List::stream).anyMatch(Double::isFinite)) {
                page.chart(chart.heading, chart.kind, "t", envelope.times(), series);
            }
        }
        return page;
    }
}

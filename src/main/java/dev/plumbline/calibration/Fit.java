package dev.plumbline.calibration;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.sensor.Affine;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.support.Statistics;
import dev.plumbline.support.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * What one step found.
 *
 * @param lines for the user: the findings, and the error before and after on data that was not fitted
 */
public record Fit(Calibration calibration, List<String> lines, List<Plot> plots) {
    /**
     * A chart for the report.
     *
     * @param kind {@code points}, {@code lines} or {@code log}
     * @param circle the radius of a circle about the origin to judge points by, or NaN for none
     */
    public record Plot(
            String heading,
            String kind,
            String xName,
            List<Double> x,
            Map<String, List<Double>> series,
            double circle) {
        Plot(String heading, String kind, String xName, List<Double> x, Map<String, List<Double>> series) {
            this(heading, kind, xName, x, series, Double.NaN);
        }
    }

    static String errors(String what, double before, double after, String unit, String onWhat) {
        return Words.format("%s: %.4f before, %.4f after (%s RMS, on %s)", what, before, after, unit, onWhat);
    }

    /** The points from above and from the side, before and after, each with a circle of their corrected size. */
    static List<Plot> clouds(String unit, List<Vector3> all, Affine correction) {
        List<Vector3> raw = IntStream.range(0, all.size())
                .filter(i -> i % (1 + all.size() / 2000) == 0)
                .mapToObj(all::get)
                .toList();
        double circle = Statistics.median(raw.stream().map(correction::apply).mapToDouble(Vector3::norm));
        List<Plot> plots = new ArrayList<>();
        for (String when : List.of("Before", "After")) {
            List<Vector3> points = raw.stream()
                    .map(p -> when.equals("After") ? correction.apply(p) : p)
                    .sorted(Comparator.comparingDouble(Vector3::x))
                    .toList();
            Map<String, List<Double>> series = new TreeMap<>(Map.of(
                    "y",
                    points.stream().map(Vector3::y).toList(),
                    "z",
                    points.stream().map(Vector3::z).toList()));
            plots.add(new Plot(
                    when + ": y and z against x, " + unit,
                    "points",
                    "x " + when,
                    points.stream().map(Vector3::x).toList(),
                    series,
                    circle));
        }
        return plots;
    }

    static Plot beforeAndAfter(String heading, String xName, List<Double> x, List<Double> before, List<Double> after) {
        Map<String, List<Double>> series = new LinkedHashMap<>();
        series.put("before", before);
        series.put("after", after);
        return new Plot(heading, "lines", xName, x, series);
    }

    static String show(Vector3 v, double factor) {
        return Words.format("%.3f, %.3f, %.3f", v.x() * factor, v.y() * factor, v.z() * factor);
    }
}

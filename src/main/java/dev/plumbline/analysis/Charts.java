package dev.plumbline.analysis;

import dev.plumbline.geometry.mutable.Vec3;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Several charts over one time axis, filled a row at a time in fixed memory. */
final class Charts {
    /** {@code kind} is as for {@link HtmlPage#chart}. */
    record Chart(String heading, String kind, int decimals, List<String> series) {}

    private final List<Chart> charts;
    private final double[] row;
    private final Envelope envelope;
    private int at;

    Charts(List<Chart> charts) {
        this.charts = charts;
        row = new double[charts.stream().mapToInt(chart -> chart.series.size()).sum()];
        envelope = new Envelope(row.length);
    }

    /** The next series' value in this row, in the order of the charts. NaN is no value. */
    Charts put(double value) {
        row[at++] = value;
        return this;
    }

    Charts put(Vec3 v) {
        return put(v.x).put(v.y).put(v.z);
    }

    /** The series that were not put have no value in this row. */
    void endRow(double seconds) {
        Arrays.fill(row, at, row.length, Double.NaN);
        envelope.add(seconds, row);
        at = 0;
    }

    /** A series with no value is left out, and so is a chart with no series. */
    void draw(HtmlPage page) {
        HtmlPage.Axis time = new HtmlPage.Axis("t", envelope.times());
        int index = 0;
        for (Chart chart : charts) {
            Map<String, List<Double>> series = new LinkedHashMap<>();
            double scale = Math.pow(10, chart.decimals);
            for (String name : chart.series) {
                List<Double> values = envelope.values(index++).stream()
                        .map(value -> Math.rint(value * scale) / scale)
                        .toList();
                if (values.stream().anyMatch(Double::isFinite)) {
                    series.put(name, values);
                }
            }
            if (!series.isEmpty()) {
                page.chart(chart.heading, chart.kind, time, series);
            }
        }
    }
}

package dev.plumbline.analysis;

import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.units.Unit;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Several charts over one time axis, filled a row at a time in fixed memory. */
final class Charts {
    /**
     * @param kind as for {@link HtmlPage#chart}
     * @param unit asked for when the chart is drawn, since it may depend on what the log turns out to be of
     */
    record Chart(String quantity, Supplier<Unit> unit, String kind, int decimals, List<String> series) {
        /** In the unit of the values that are put, which may be none. */
        Chart(String quantity, String unit, String kind, int decimals, List<String> series) {
            this(quantity, () -> new Unit(unit, 1), kind, decimals, series);
        }
    }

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
            Unit unit = chart.unit.get();
            double scale = Math.pow(10, chart.decimals);
            for (String name : chart.series) {
                List<Double> values = envelope.values(index++).stream()
                        .map(value -> Math.rint(value / unit.factor() * scale) / scale)
                        .toList();
                if (values.stream().anyMatch(Double::isFinite)) {
                    series.put(name, values);
                }
            }
            if (!series.isEmpty()) {
                page.chart(
                        chart.quantity + (unit.name().isEmpty() ? "" : ", " + unit.name()), chart.kind, time, series);
            }
        }
    }
}

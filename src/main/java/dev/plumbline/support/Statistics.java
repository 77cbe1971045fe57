package dev.plumbline.support;

import java.util.stream.DoubleStream;

/** Summaries that a few wild values do not move. */
public final class Statistics {
    private Statistics() {}

    /** Of the finite values; NaN if there are none. */
    public static double median(DoubleStream values) {
        return quantile(values, 0.5);
    }

    public static double quantile(DoubleStream values, double share) {
        double[] sorted = values.filter(Double::isFinite).sorted().toArray();
        return sorted.length == 0 ? Double.NaN : sorted[(int) Math.round(share * (sorted.length - 1))];
    }
}

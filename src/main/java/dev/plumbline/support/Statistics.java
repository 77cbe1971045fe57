package dev.plumbline.support;

import java.util.stream.DoubleStream;
import org.hipparchus.util.KthSelector;

/** Summaries of numbers. */
public final class Statistics {
    private Statistics() {}

    /** Of the finite values; NaN if there are none. */
    public static double median(DoubleStream values) {
        return quantile(values, 0.5);
    }

    /** The root mean square, which wild values do move. */
    public static double rms(DoubleStream values) {
        return Math.sqrt(values.map(value -> value * value).average().orElse(Double.NaN));
    }

    public static double quantile(DoubleStream values, double share) {
        double[] finite = values.filter(Double::isFinite).toArray();
        return finite.length == 0
                ? Double.NaN
                : new KthSelector().select(finite, null, (int) Math.round(share * (finite.length - 1)));
    }
}

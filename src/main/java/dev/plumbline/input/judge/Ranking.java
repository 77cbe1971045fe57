package dev.plumbline.input.judge;

import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Rival readings, the likeliest first. A cost is the natural logarithm of the odds against a reading, so the costs of its
 * prior and of each test add up. Of two that cost the same, the one proposed first leads.
 */
record Ranking<T>(List<Map.Entry<T, Double>> entries) {
    /** A lead of 20 to 1 decides. */
    static final double CLEAR = 3;

    /** With this lead there is no need to read on. */
    static final double SURE = 9;

    static <T> Ranking<T> of(Stream<T> readings, ToDoubleFunction<T> cost) {
        return new Ranking<>(readings.distinct()
                .map(reading -> Map.entry(reading, cost.applyAsDouble(reading)))
                .sorted(Map.Entry.comparingByValue())
                .toList());
    }

    /** Nothing within the usual band, or for NaN; beyond it, as for a log-normal tail in which a factor of e costs 2. */
    static double outside(double value, double low, double high, double most) {
        double beyond = Math.log(value < low ? low / value : value > high ? value / high : 1);
        return Math.min(most, 2 * beyond * beyond);
    }

    T best() {
        return entries.get(0).getKey();
    }

    double cost() {
        return entries.get(0).getValue();
    }

    double lead() {
        return entries.size() < 2 ? Double.POSITIVE_INFINITY : entries.get(1).getValue() - cost();
    }

    /** The best, and those that it does not clearly beat. */
    List<T> contenders() {
        return entries.stream()
                .filter(entry -> entry.getValue() - cost() < CLEAR)
                .map(Map.Entry::getKey)
                .toList();
    }
}

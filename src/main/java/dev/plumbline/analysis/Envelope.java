package dev.plumbline.analysis;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Several series over time in fixed memory. Each bucket keeps its least and its most, so no peak is lost. */
final class Envelope {
    private static final int BUCKETS = 16_000;

    private final double[] starts = new double[BUCKETS];
    private final double[] ends = new double[BUCKETS];
    private final float[][] least;
    private final float[][] most;
    private int full;
    private long perBucket = 1;
    private long inBucket;

    Envelope(int series) {
        least = new float[series][BUCKETS];
        most = new float[series][BUCKETS];
    }

    /** NaN is no value. */
    void add(double time, double[] values) {
        if (full == BUCKETS) {
            halve();
        }
        starts[full] = inBucket == 0 ? time : starts[full];
        ends[full] = time;
        for (int s = 0; s < values.length; s++) {
            least[s][full] = inBucket == 0 ? (float) values[s] : lesser(least[s][full], (float) values[s]);
            most[s][full] = inBucket == 0 ? (float) values[s] : -lesser(-most[s][full], (float) -values[s]);
        }
        if (++inBucket == perBucket) {
            inBucket = 0;
            full++;
        }
    }

    private static float lesser(float a, float b) {
        return b < a || Float.isNaN(a) ? b : a;
    }

    private void halve() {
        full /= 2;
        perBucket *= 2;
        for (int i = 0; i < full; i++) {
            starts[i] = starts[2 * i];
            ends[i] = ends[2 * i + 1];
            for (int s = 0; s < least.length; s++) {
                least[s][i] = lesser(least[s][2 * i], least[s][2 * i + 1]);
                most[s][i] = -lesser(-most[s][2 * i], -most[s][2 * i + 1]);
            }
        }
    }

    /** One point for each sample while they all fit, and then two for each bucket. */
    List<Double> times() {
        return points(i -> starts[i], i -> ends[i]);
    }

    List<Double> values(int series) {
        // The pair is put in the order that the curve is going, so that a slope does not look like a saw.
        IntPredicate falling = i -> i > 0 && most[series][i] < most[series][i - 1];
        return points(i -> (double) (falling.test(i) ? most : least)[series][i], i ->
                (double) (falling.test(i) ? least : most)[series][i]);
    }

    private List<Double> points(IntFunction<Double> first, IntFunction<Double> second) {
        return IntStream.range(0, full + (inBucket > 0 ? 1 : 0))
                .boxed()
                .flatMap(i -> perBucket == 1 ? Stream.of(first.apply(i)) : Stream.of(first.apply(i), second.apply(i)))
                .toList();
    }
}

package dev.plumbline.analysis;

import dev.plumbline.geometry.mutable.Vec3;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * At which frequencies the sensors shake, by Welch's method: the mean power of windowed blocks of samples. It keeps a
 * fixed number of blocks, spread evenly through the log.
 */
final class Spectrum {
    private static final int LENGTH = 256;
    private static final int MOST_BLOCKS = 128;

    private static final double[] COSINE = IntStream.range(0, LENGTH)
            .mapToDouble(i -> Math.cos(2 * Math.PI * i / LENGTH))
            .toArray();

    /** Each is the rate's three axes and then the force's. */
    private final List<double[][]> blocks = new ArrayList<>();

    private double[][] open = new double[6][LENGTH];
    private int filled;
    private long completed;
    private long stride = 1;

    void add(Vec3 rate, Vec3 force) {
        open[0][filled] = rate.x;
        open[1][filled] = rate.y;
        open[2][filled] = rate.z;
        open[3][filled] = force.x;
        open[4][filled] = force.y;
        open[5][filled] = force.z;
        filled = (filled + 1) % LENGTH;
        if (filled == 0 && completed++ % stride == 0) {
            blocks.add(open);
            open = new double[6][LENGTH];
        }
        if (blocks.size() == MOST_BLOCKS) {
            IntStream.range(0, MOST_BLOCKS / 2).forEach(i -> blocks.remove(i + 1));
            stride *= 2;
        }
    }

    /** Draws nothing for a log that is too short, or has no rate. */
    void draw(HtmlPage page, List<String> axes, double hertz) {
        if (!blocks.isEmpty() && hertz > 0) {
            draw(page, "Spectrum of the gyro, °/s/√Hz", 0, axes, hertz);
            draw(page, "Spectrum of the accelerometer, m/s²/√Hz", 3, axes, hertz);
        }
    }

    private void draw(HtmlPage page, String heading, int first, List<String> axes, double hertz) {
        Map<String, List<Double>> series = new LinkedHashMap<>();
        IntStream.range(0, 3).forEach(i -> series.put(axes.get(i), density(first + i, hertz)));
        page.chart(heading, "log", new HtmlPage.Axis("Hz", frequencies(hertz)), series);
    }

    /** The window spreads a block's mean over the first two bins, so they are left out. */
    private static IntStream bins() {
        return IntStream.range(2, LENGTH / 2);
    }

    static List<Double> frequencies(double hertz) {
        return bins().mapToObj(bin -> bin * hertz / LENGTH).toList();
    }

    /** Two-sided, as noise floors are: white noise of deviation s has the density s / √hertz. */
    List<Double> density(int channel, double hertz) {
        double windowPower = 0.375 * LENGTH;
        return bins().mapToObj(bin -> Math.sqrt(blocks.stream()
                                .mapToDouble(block -> power(block[channel], bin))
                                .average()
                                .orElseThrow()
                        / (windowPower * hertz)))
                .toList();
    }

    /** One term of the Fourier transform, under a Hann window. */
    private static double power(double[] values, int bin) {
        double real = 0;
        double imaginary = 0;
        for (int i = 0; i < LENGTH; i++) {
            double value = values[i] * (1 - COSINE[i]) / 2;
            real += value * COSINE[bin * i % LENGTH];
            imaginary += value * COSINE[(bin * i + LENGTH / 4) % LENGTH];
        }
        return real * real + imaginary * imaginary;
    }
}

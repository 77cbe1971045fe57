package dev.plumbline.simulation;

import java.util.List;
import java.util.stream.Stream;

/** A value that moves between levels with no jump in its first three derivatives, and its exact integral. */
public final class Ramps {
    private record Ramp(double start, double seconds, double change) {}

    private final double initial;
    private final List<Ramp> ramps;

    private Ramps(double initial, List<Ramp> ramps) {
        this.initial = initial;
        this.ramps = ramps;
    }

    public static Ramps from(double initial) {
        return new Ramps(initial, List.of());
    }

    /** The same, with a further change that begins at {@code start}. */
    public Ramps then(double start, double seconds, double change) {
        return new Ramps(
                initial,
                Stream.concat(ramps.stream(), Stream.of(new Ramp(start, seconds, change)))
                        .toList());
    }

    /** The same, raised by {@code height} for a while. The area added is {@code height × (end - start)}. */
    public Ramps pulse(double start, double end, double edgeSeconds, double height) {
        return then(start, edgeSeconds, height).then(end, edgeSeconds, -height);
    }

    public double at(double t) {
        double value = initial;
        for (Ramp ramp : ramps) {
            double u = progress(ramp, t);
            value += ramp.change * u * u * u * u * (35 + u * (-84 + u * (70 - 20 * u)));
        }
        return value;
    }

    /** From time zero. */
    public double integral(double t) {
        double area = initial * t;
        for (Ramp ramp : ramps) {
            double u = progress(ramp, t);
            double during = ramp.seconds * u * u * u * u * u * (7 + u * (-14 + u * (10 - 2.5 * u)));
            area += ramp.change * (during + Math.max(0, t - ramp.start - ramp.seconds));
        }
        return area;
    }

    private static double progress(Ramp ramp, double t) {
        return Math.max(0, Math.min(1, (t - ramp.start) / ramp.seconds));
    }
}

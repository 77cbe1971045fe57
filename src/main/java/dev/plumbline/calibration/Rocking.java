package dev.plumbline.calibration;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The level of a boat that rocks: over a few waves its accelerations cancel, and the mean force is up.
 *
 * @param up the mean raw force
 * @param sigma how well that is known, in radians: half the angle between the means of the two halves
 */
public record Rocking(Vector3 up, double sigma) {
    /** A few waves, even of a swell. */
    public static final double SECONDS = 24;

    /** In radians. A harbour's waves tilt the force by less than the first, and a level is of use to the second. */
    private static final double MOST_SWING = Math.toRadians(12);

    private static final double MOST_SIGMA = Math.toRadians(0.4);

    /** From evenly spaced raw forces that span {@link #SECONDS} or more. Empty unless they swing about one mean. */
    public static Optional<Rocking> of(List<Vector3> forces) {
        int half = forces.size() / 2;
        Vector3 up = mean(forces);
        double sigma = mean(forces.subList(0, half)).angleTo(mean(forces.subList(half, forces.size()))) / 2;
        long wild =
                forces.stream().filter(force -> force.angleTo(up) > MOST_SWING).count();
        return sigma < MOST_SIGMA && wild < forces.size() / 20 ? Optional.of(new Rocking(up, sigma)) : Optional.empty();
    }

    static Optional<Rocking> of(Readings readings) {
        return readings.seconds() < SECONDS
                ? Optional.empty()
                : of(IntStream.range(0, readings.size())
                        .mapToObj(readings::accel)
                        .toList());
    }

    /** The weights fade towards both ends (a Hann window), so that part of a wave there counts for little. */
    private static Vector3 mean(List<Vector3> forces) {
        int n = forces.size();
        return IntStream.range(0, n)
                .mapToObj(i -> forces.get(i).times((1 - Math.cos(2 * Math.PI * (i + 0.5) / n)) / n))
                .reduce(Vector3.ZERO, Vector3::plus);
    }

    public String words() {
        return Words.format(
                "Levelled on the mean of the waves, to about %.1f degrees", Math.max(0.1, Math.toDegrees(sigma)));
    }
}

package dev.plumbline.geometry;

import java.util.Collection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A direction on the ring, where 359° + 2° is 1°. The static forms on plain numbers allocate nothing. */
public final class Angle {
    public static final Angle ZERO = new Angle(0);

    /** A mean direction whose resultant is shorter than this, per angle, is rounding noise. */
    private static final double SHORTEST_RESULTANT = 1e-9;

    /** In [0, 360). Degrees, so that whole headings add and compare exactly. */
    private final double degrees;

    private Angle(double degrees) {
        this.degrees = degrees;
    }

    /**
     * The direction that many degrees from zero.
     *
     * @throws IllegalArgumentException if the value is NaN or infinite
     */
    public static Angle ofDegrees(double degrees) {
        if (!Double.isFinite(degrees)) {
            throw new IllegalArgumentException("an angle must be finite, not " + degrees);
        }
        return new Angle(normalizeDegrees(degrees));
    }

    public static Angle ofRadians(double radians) {
        return ofDegrees(Math.toDegrees(radians));
    }

    /** Wraps into [0, 360). A negative too tiny to subtract from 360 gives 0. */
    public static double normalizeDegrees(double degrees) {
        double wrapped = Math.abs(degrees) < 360 ? degrees : degrees % 360;
        if (wrapped < 0) {
            wrapped += 360;
        }
        return wrapped == 360 || wrapped == 0 ? 0 : wrapped;
    }

    /** The shortest turn from one direction to another, in (-180, 180]. */
    public static double differenceDegrees(double from, double to) {
        double turn = (to - from) % 360;
        if (turn > 180) {
            return turn - 360;
        }
        return turn <= -180 ? turn + 360 : turn + 0.0;
    }

    /** The shortest turn from one direction to another, in (-π, π]. */
    public static double differenceRadians(double from, double to) {
        return Math.toRadians(differenceDegrees(Math.toDegrees(from), Math.toDegrees(to)));
    }

    /** Rounds to the nearest 1/{@code stepsPerDegree} of a degree and then wraps, so that 359.96° in tenths is 0. */
    public static long roundedSteps(double degrees, long stepsPerDegree) {
        return Math.floorMod(Math.round(normalizeDegrees(degrees) * stepsPerDegree), 360 * stepsPerDegree);
    }

    /** The circular mean; empty when there are no angles or they cancel, as 0° and 180° do. */
    public static Optional<Angle> mean(Collection<Angle> angles) {
        double sine = 0;
        double cosine = 0;
        for (Angle angle : angles) {
            sine += Math.sin(angle.radians());
            cosine += Math.cos(angle.radians());
        }
        return Math.hypot(sine, cosine) <= SHORTEST_RESULTANT * angles.size()
                ? Optional.empty()
                : Optional.of(ofRadians(Math.atan2(sine, cosine)));
    }

    /** In [0, 360). */
    public double degrees() {
        return degrees;
    }

    /** In [0, 2π). */
    public double radians() {
        return Math.min(Math.toRadians(degrees), Math.nextDown(2 * Math.PI));
    }

    /** In (-180, 180]. */
    public double signedDegrees() {
        return differenceDegrees(0, degrees);
    }

    public Angle plusDegrees(double turn) {
        return ofDegrees(degrees + turn);
    }

    public Angle plusRadians(double turn) {
        return plusDegrees(Math.toDegrees(turn));
    }

    /** The shortest turn to the target, in (-180, 180]: from 10° to 350° is -20°. */
    public double degreesTo(Angle target) {
        return differenceDegrees(degrees, target.degrees);
    }

    /** The shortest turn to the target, in (-π, π]. */
    public double radiansTo(Angle target) {
        return Math.toRadians(degreesTo(target));
    }

    /** That fraction of the way along the shorter arc: 0 gives this angle and 1 the target. */
    public Angle interpolate(Angle target, double fraction) {
        return fraction == 1 ? target : plusDegrees(fraction * degreesTo(target));
    }

    /** Turns along the shorter arc by at most the given step, and stops at the target. */
    public Angle towards(Angle target, double maxStepDegrees) {
        if (!(maxStepDegrees >= 0)) {
            throw new IllegalArgumentException("the step must be zero or more, not " + maxStepDegrees);
        }
        double turn = degreesTo(target);
        return Math.abs(turn) <= maxStepDegrees ? target : plusDegrees(Math.copySign(maxStepDegrees, turn));
    }

    /** Whether this lies in the sector that runs upwards from start to end, both included. It may span zero. */
    public boolean isInSector(Angle start, Angle end) {
        return start.degrees <= end.degrees
                ? degrees >= start.degrees && degrees <= end.degrees
                : degrees >= start.degrees || degrees <= end.degrees;
    }

    /** The tolerance test; {@link #equals} is exact. */
    public boolean isCloseTo(Angle other, double toleranceDegrees) {
        return Math.abs(degreesTo(other)) <= toleranceDegrees;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Angle angle && Double.compare(degrees, angle.degrees) == 0;
    }

    @Override
    public int hashCode() {
        return Double.hashCode(degrees);
    }

    @Override
    public String toString() {
        return degrees + "°";
    }
}

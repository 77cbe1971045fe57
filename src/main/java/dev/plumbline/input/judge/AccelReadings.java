package dev.plumbline.input.judge;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import dev.plumbline.input.Problem;
import dev.plumbline.support.Statistics;
import dev.plumbline.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ways to read an accelerometer, scored by gravity's size, and the ways in which one is broken. */
public final class AccelReadings {
    private static final List<Unit> UNITS = List.of(
            Unit.METRES_PER_SECOND2,
            Unit.G,
            Unit.MILLI_G,
            Unit.G.counts(2048),
            Unit.G.counts(4096),
            Unit.G.counts(8192),
            Unit.G.counts(16_384));

    /** Gravity is steady in size. What is left when it is taken off strays by more than this share, even where it is as large. */
    private static final double STEADY = 0.25;

    private AccelReadings() {}

    /** Whether these are gravity in some usual unit, or in the one stated. */
    public static boolean showGravity(List<Vector3> forces, @Nullable Unit stated) {
        double size = Excerpt.size(forces);
        return Excerpt.spread(forces, size, 0.5) < STEADY
                && (stated == null ? UNITS.stream() : Stream.of(stated))
                        .anyMatch(unit -> cost(size, unit, Claim.NONE) < Ranking.CLEAR);
    }

    /** A sensor that is not being shaken reads gravity to a tenth. One whose unit is claimed may be in a turn, or have a wrong range. */
    private static double cost(double size, Unit unit, Claim claim) {
        double g = size * unit.factor() / ImuSample.GRAVITY;
        double cost = 50 * Math.pow(Math.log(g), 2);
        return claim.prior(unit)
                + (claim.isGiven() ? 0 : claim.isFor(unit) && g > 0.4 && g < 4 ? Math.min(7.5, cost) : cost);
    }

    static Ruling ruling(Excerpt excerpt, Claim claim) {
        List<Vector3> forces = excerpt.vectors(Channel.AX);
        double size = Excerpt.size(forces);
        boolean steady = Excerpt.spread(forces, size, 0.5) < STEADY;
        Ranking<Unit> units = Ranking.of(
                claim.among(UNITS.stream().filter(unit -> steady || !claim.isStated())),
                unit -> cost(size, unit, claim));
        if (units.cost() < Ranking.CLEAR) {
            boolean plain = units.best().equals(Unit.METRES_PER_SECOND2) && !claim.isStated();
            return Ruling.of(units.best(), plain ? "" : claim.remark(units.best(), "gravity's size"), true);
        }
        Unit guess = claim.isStated()
                ? claim.unit()
                : excerpt.isWhole(Channel.AX) ? Unit.G.counts(16_384) : Unit.METRES_PER_SECOND2;
        for (Channel axis : Channel.ACCEL) {
            double value = excerpt.column(axis).findFirst().orElse(0);
            if (Math.abs(value) > size / 2
                    && isConstant(excerpt, axis)
                    && !Channel.ACCEL.stream().allMatch(each -> isConstant(excerpt, each))) {
                return Ruling.refused(
                        guess,
                        Problem.Lack.ACCEL_UNIT,
                        Words.format(
                                "the accelerometer's %s axis never changes from %.5g, so it is stuck or at the end of its range; if a restart does not cure it, replace the chip",
                                axis.word().substring(1), value));
            }
        }
        String reads = Words.format("the accelerometer's median size is %.4g", size)
                + (claim.isStated() ? " " + claim.unit() : "");
        // Unsteady readings might be counts of a shaken board, unless they are too small for gravity in the unit that
        // they would have.
        return size * guess.factor() < 0.4 * ImuSample.GRAVITY && (!steady || size < 0.4)
                ? Ruling.refused(
                        guess,
                        Problem.Lack.GRAVITY,
                        reads
                                + ", so gravity has been removed, by a filter or by a calibration that zeroed all three axes; record the total acceleration, with gravity")
                : Ruling.refused(
                        guess,
                        Problem.Lack.ACCEL_UNIT,
                        reads
                                + ", which is gravity in no usual unit; add --accel-unit, such as counts:16384 for an MPU-6050 at 2 g");
    }

    private static boolean isConstant(Excerpt excerpt, Channel axis) {
        return excerpt.column(axis).distinct().limit(2).count() == 1;
    }

    /** A bus with no chip on it reads as all ones, and a chip that is asleep as zeros. */
    static Optional<Problem> silence(Excerpt excerpt) {
        double answer = excerpt.column(Channel.AX).findFirst().orElse(Double.NaN);
        boolean silent = (answer == 0 || answer == -1)
                && Stream.concat(Channel.ACCEL.stream(), Channel.GYRO.stream())
                        .flatMapToDouble(excerpt::column)
                        .allMatch(value -> value == answer);
        return !silent
                ? Optional.empty()
                : Optional.of(new Problem(
                        Set.of(Problem.Lack.ACCEL_UNIT),
                        "every reading is " + (int) answer + ", so the chip "
                                + (answer < 0
                                        ? "did not answer; check its wiring"
                                        : "was asleep or did not answer; check that the sketch wakes it, its wiring")
                                + ", and its I2C address (0x68, or 0x69 with AD0 high)"));
    }

    /** A calibration that takes a level board's gravity for an offset, or adds it twice, leaves one axis out by 1 g. */
    static Optional<Problem> offset(Excerpt excerpt, Predicate<Excerpt> gyroAgrees) {
        List<Vector3> forces = excerpt.vectors(Channel.AX);
        double unsteady = Excerpt.spread(forces, Excerpt.size(forces), 0.9);
        if (!(unsteady > 0.05)) {
            return Optional.empty();
        }
        // A large enough offset makes any readings steady, so only those near their own size are tried.
        double largest = Statistics.quantile(forces.stream().mapToDouble(Vector3::norm), 0.9);
        Ranking<Vector3> offsets = Ranking.of(
                UNITS.stream()
                        .filter(unit -> largest * unit.factor() > 0.3 * ImuSample.GRAVITY)
                        .flatMap(unit -> Stream.of(Vector3.X, Vector3.Y, Vector3.Z)
                                .flatMap(axis -> Stream.of(1, -1)
                                        .map(sign -> axis.times(sign * ImuSample.GRAVITY / unit.factor())))),
                offset -> Excerpt.spread(
                        Excerpt.thinned(forces, 40).stream()
                                .map(force -> force.minus(offset))
                                .toList(),
                        offset.norm(),
                        0.9));
        if (offsets.entries().isEmpty() || !(offsets.cost() < Math.min(0.1, unsteady / 2))) {
            return Optional.empty();
        }
        Vector3 offset = offsets.best();
        int axis = offset.x() != 0 ? 0 : offset.y() != 0 ? 1 : 2;
        double by = offset.x() + offset.y() + offset.z();
        return gyroAgrees.test(excerpt.changed(row -> row[Channel.AX.ordinal() + axis] -= by))
                ? Optional.of(new Problem(
                        Set.of(Problem.Lack.GRAVITY),
                        Words.format(
                                "the accelerometer's %s axis is offset by 1 g, as after a calibration that took gravity for an offset; %s %.5g %s it, in the sketch or the file",
                                "xyz".charAt(axis), by < 0 ? "add" : "take", Math.abs(by), by < 0 ? "to" : "from")))
                : Optional.empty();
    }
}

package dev.plumbline.input.judge;

import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import dev.plumbline.input.Columns;
import dev.plumbline.input.Problem;
import dev.plumbline.support.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The ways to read a gyro, and the ways in which one is broken. */
final class GyroReadings {
    private static final List<Unit> REAL = List.of(Unit.RADIANS_PER_SECOND, Unit.DEGREES_PER_SECOND);

    /** InvenSense's and Bosch's ranges, millidegrees, and whole degrees. */
    private static final List<Unit> COUNTS = Stream.concat(
                    counts(131, 65.5, 32.8, 16.4, 1000), Stream.of(Unit.DEGREES_PER_SECOND))
            .toList();

    /** A reading that nothing proposed must leave under this share of the turning unexplained, and half of what the best does. */
    private static final double AGREES = 0.4;

    /** The prior cost of another order of the axes: there are 47, and a swing can mimic one for a while. */
    private static final double OTHER_AXES = 12;

    private static final AxisMap ALL_FLIPPED = new AxisMap(-1, -2, -3);

    private final Turning turning;
    private final Claim claim;
    private final boolean timed;
    private final boolean counts;
    private final Ranking<Unit> units;

    /** @param timed whether the times are real. A nominal rate tells degrees from radians, but not one range from another */
    GyroReadings(Excerpt excerpt, Turning turning, Claim proposed, boolean timed) {
        this.turning = turning;
        this.timed = timed;
        boolean whole = excerpt.isWhole(Channel.GX);
        // A sketch that prints counts is often changed to print degrees, and a made-up log may hold small whole
        // radians.
        claim = proposed.unit().isCounts() && !whole && !proposed.isStated() ? Claim.NONE : proposed;
        double least = claim.isFor(Unit.RADIANS_PER_SECOND) ? 60 : 0;
        counts = whole
                && (claim.unit().isCounts()
                        || excerpt.vectors(Channel.GX).stream().anyMatch(rate -> rate.norm() > least));
        // Where a range is stated, another range looks just like a wrong clock, so that is left to the search for
        // faults.
        Stream<Unit> rivals =
                claim.isStated() && claim.unit().isCounts() ? Stream.of() : (counts ? COUNTS : REAL).stream();
        units = Ranking.of(claim.among(rivals), unit -> restingCost(unit) + turning.phantoms(unit) - support(unit));
    }

    private static Stream<Unit> counts(double... perDegree) {
        return DoubleStream.of(perDegree).mapToObj(Unit.DEGREES_PER_SECOND::counts);
    }

    private double restingCost(Unit unit) {
        return claim.prior(unit) + turning.oddity(unit);
    }

    private double support(Unit unit) {
        return timed || !counts ? turning.support(unit.factor(), AxisMap.SAME) : 0;
    }

    /** The cost of the best reading, to compare clocks and columns by. */
    double cost() {
        return units.cost();
    }

    /** The unit in use and then its rivals, for as long as gravity's turning has not borne it out. */
    List<Retrial.Rival> rivals() {
        return support(units.best()) >= Ranking.SURE || units.entries().size() < 2
                ? List.of()
                : units.entries().stream()
                        .map(entry -> new Retrial.Rival(entry.getKey(), restingCost(entry.getKey())))
                        .toList();
    }

    /** {@code columns} are those of a table, for the advice. */
    Ruling ruling(Optional<Columns> columns) {
        Unit best = units.best();
        boolean claimed = claim.isFor(best);
        boolean shown = support(best) >= Ranking.CLEAR;
        boolean examined = timed
                && !claim.isGiven()
                && turning.disagreement(best.factor(), AxisMap.SAME, 0.8) > 0.3
                && turning.missesByMoreThanPushes(best.factor());
        Optional<Ranking<Map.Entry<Unit, AxisMap>>> axes = examined ? otherAxes(best) : Optional.empty();
        Optional<Ruling> fault = examined ? fault(best, axes, columns) : Optional.empty();
        if (fault.isPresent()) {
            return fault.get();
        }
        // Ranges differ too little in noise and pace for those to tell them apart.
        if (!claimed && (units.lead() < Ranking.CLEAR || (counts && !shown))) {
            String flags = counts
                    ? "--gyro-unit counts:N (131 for an MPU-6050 at 250 deg/s)"
                    : units.contenders().stream()
                            .map(unit -> "--gyro-unit " + unit)
                            .collect(Collectors.joining(" or "));
            return Ruling.refused(
                    best,
                    Problem.Lack.GYRO_UNIT,
                    (claim.isStated()
                                    ? "the gyro is said to be in " + claim.unit()
                                            + ", but its size and noise are more like " + best
                                    : (timed || !counts ? "" : "without times, ") + "nothing shows the gyro's unit")
                            + "; add " + flags);
        }
        String remark = claimed && (claim.isStated() || !shown)
                ? claim.isStated() || (!best.isCounts() && units.lead() >= Ranking.SURE) ? "" : "(assumed)"
                : (claimed ? Claim.NONE : claim)
                        .remark(best, shown ? "gravity's turning" + finerRange(best) : "its size and noise");
        boolean axesInDoubt =
                axes.filter(other -> other.cost() < OTHER_AXES - 1).isPresent()
                        || (turning.hasOnlyBegun() && support(best) < Ranking.SURE && !claim.isGiven());
        return Ruling.of(best, remark, units.lead() >= Ranking.SURE && (claimed || turning.hasMoved()) && !axesInDoubt);
    }

    /** ST's ranges lie 13 % from the others. Swinging a board at arm's length fakes as much, so they are only suggested. */
    private String finerRange(Unit unit) {
        Ranking<Unit> st = Ranking.of(
                counts(114.286, 57.143, 28.571, 14.286), each -> turning.disagreement(each.factor(), AxisMap.SAME));
        double now = turning.disagreement(unit.factor(), AxisMap.SAME);
        return unit.isCounts() && turning.turnCount() >= 10 && st.cost() < 0.97 * now
                ? "; for an ST chip, which fits better, add --gyro-unit " + st.best()
                : "";
    }

    /** Each order of the axes, in each believable unit, at its cost over the best as it is. Empty if none follows gravity. */
    private Optional<Ranking<Map.Entry<Unit, AxisMap>>> otherAxes(Unit best) {
        double now = turning.support(best.factor(), AxisMap.SAME);
        Stream<Unit> believable = units.entries().stream()
                .map(Map.Entry::getKey)
                .filter(unit ->
                        unit.equals(best) || turning.oddity(unit) + turning.phantoms(unit) < Turning.MOST_FOR_PHANTOMS);
        return Optional.of(Ranking.of(
                        believable.flatMap(
                                unit -> AxisMap.all().stream().skip(1).map(axes -> Map.entry(unit, axes))),
                        each -> OTHER_AXES + now - turning.support(each.getKey().factor(), each.getValue())))
                .filter(found -> turning.disagreement(
                                found.best().getKey().factor(), found.best().getValue())
                        < AGREES);
    }

    /** A dead axis, or a scale or axes that nothing proposed, if one of those explains the turning far better. */
    private Optional<Ruling> fault(
            Unit best, Optional<Ranking<Map.Entry<Unit, AxisMap>>> axes, Optional<Columns> columns) {
        double now = turning.disagreement(best.factor(), AxisMap.SAME);
        String otherwise = "; --gyro-unit " + best + " reads it as it is";
        for (int axis = 0; axis < 3; axis++) {
            if (turning.isDead(axis, best.factor())) {
                return Optional.of(Ruling.refused(
                        best,
                        Problem.Lack.GYRO_AXES,
                        "the gyro's " + "xyz".charAt(axis)
                                + " axis shows only noise, though gravity shows the board turning about it; "
                                + "check that the sketch reads it, or replace the chip" + otherwise));
            }
        }
        double enough = Math.min(0.75 * AGREES, now / 2);
        double scale = turning.fittedScale();
        double scaled = turning.disagreement(scale, AxisMap.SAME);
        Optional<Map.Entry<Unit, AxisMap>> turned =
                axes.filter(other -> other.cost() < 0).map(Ranking::best);
        if (turned.isPresent()
                && turning.disagreement(
                                turned.get().getKey().factor(), turned.get().getValue())
                        < scaled) {
            return Optional.of(Ruling.refused(
                    turned.get().getKey(),
                    Problem.Lack.GYRO_AXES,
                    axesAdvice(turned.get().getValue(), columns) + otherwise));
        }
        double times = scale / best.factor();
        if (scaled < enough
                && turning.support(scale, AxisMap.SAME) > Ranking.CLEAR + 1
                && Math.abs(Math.log(times)) > Math.log(1.4)) {
            return Optional.of(Ruling.refused(best, Problem.Lack.GYRO_SCALE, otherScale(best, times)));
        }
        return Optional.empty();
    }

    /** Ranges differ by powers of two, and fixed-point numbers count in powers of ten. */
    private String otherScale(Unit unit, double times) {
        double perDegree = Unit.DEGREES_PER_SECOND.factor() / (unit.factor() * times);
        double range = perDegree * times / Math.pow(2, Math.rint(Math.log(times) / Math.log(2)));
        double decimal = Math.pow(10, Math.rint(Math.log10(perDegree)));
        double round = DoubleStream.of(counts && !claim.isFor(unit) ? decimal : range, decimal)
                .filter(each -> Math.abs(each / perDegree - 1) < 0.12)
                .findFirst()
                .orElse(perDegree);
        double off = times * perDegree / round;
        return Words.format(
                "in %s the gyro reads %.3g times too %s for gravity's turning, as when a script divides by another range's scale; add --gyro-unit %s, "
                        + "or if the times are wrong by as much, --rate or --time-unit",
                unit, Math.max(off, 1 / off), off > 1 ? "little" : "much", Unit.DEGREES_PER_SECOND.counts(round));
    }

    /** The readings cannot show which of the two sensors is the one in the wrong axes. */
    private static String axesAdvice(AxisMap map, Optional<Columns> columns) {
        Columns now = columns.orElseGet(() -> Columns.parse("gx,gy,gz,ax,ay,az"));
        String how = columns.isPresent() ? "add --columns " : "treat " + now + " as ";
        AxisMap mirror = new AxisMap(1, -2, 3);
        return map.equals(ALL_FLIPPED)
                ? "the gyro turns against gravity: either the chip's axes are left-handed, as an LSM9DS1's are, so "
                        + how + now.turned(Channel.GX, mirror).turned(Channel.AX, mirror)
                        + "; or the gyro's signs are reversed, so " + how + now.turned(Channel.GX, map)
                : "an axis is swapped or flipped: if it is the gyro's, " + how + now.turned(Channel.GX, map)
                        + "; if the accelerometer's, " + how
                        + now.turned(Channel.AX, (map.isRotation() ? map : map.after(ALL_FLIPPED)).inverse());
    }
}

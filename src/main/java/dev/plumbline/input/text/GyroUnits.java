package dev.plumbline.input.text;

import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Evidence;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Judges the units that a gyro might be in by how well each explains gravity's turning. */
final class GyroUnits {
    static final List<Unit> REAL = List.of(Unit.RADIANS_PER_SECOND, Unit.DEGREES_PER_SECOND);
    /** InvenSense's and Bosch's ranges, and whole degrees. */
    static final List<Unit> COUNTS = Stream.concat(counts(131, 65.5, 32.8, 16.4), Stream.of(Unit.DEGREES_PER_SECOND))
            .toList();
    /** ST's ranges lie 13 % from those. Swinging a board at arm's length fakes as much, so they are only suggested. */
    private static final List<Unit> RARER_COUNTS =
            counts(114.286, 57.143, 28.571, 14.286).toList();
    /** It takes this many turns to tell so small a difference from the hand's own pushes. */
    private static final int FINE_TURNS = 10;
    /** A gyro that leaves less than this share of the turning unexplained has the right unit. */
    private static final double AGREES = 0.4;
    /** One unit is clearly better than another if it leaves under this share as much, and less by the second figure. */
    private static final double CLEAR_SHARE = 0.87;

    private static final double CLEAR_MARGIN = 0.03;

    /** A scale that is free to be anything must do better than a usual unit to be believed. */
    private static final double FIT_AGREES = 0.3;

    /** A gyro's scale in rad/s, and the share of the turning that it leaves unexplained. */
    record ScaleFit(double factor, double disagreement) {}

    private final Evidence evidence;

    GyroUnits(Evidence evidence) {
        this.evidence = evidence;
    }

    private static Stream<Unit> counts(double... perDegree) {
        return DoubleStream.of(perDegree).mapToObj(Unit.DEGREES_PER_SECOND::counts);
    }

    /** Empty if gravity never turned, or no unit explains it. */
    Optional<Unit> shown(boolean counts) {
        if (!evidence.showsTurns()) {
            return Optional.empty();
        }
        return Optional.of(best(counts ? COUNTS : REAL)).filter(unit -> disagreement(unit) < AGREES);
    }

    /** One of ST's ranges, if it does clearly better than this unit. */
    Optional<Unit> rival(Unit unit) {
        return Optional.of(unit)
                .filter(own -> own.isCounts() && evidence.turnCount() >= FINE_TURNS)
                .map(own -> best(RARER_COUNTS))
                .filter(other -> beats(other, unit));
    }

    /** The unit that the turning shows, if the stated one is far from explaining it. */
    Optional<Unit> contradicting(Unit stated) {
        return shown(stated.isCounts()).filter(unit -> disagreement(stated) > AGREES && beats(unit, stated));
    }

    /** The scale that explains the turning, whatever it is; empty if none does. */
    Optional<ScaleFit> fit() {
        double rough = 1 / evidence.roughScale();
        return IntStream.rangeClosed(-6, 14)
                .mapToDouble(step -> rough * Math.pow(2, step / 8.0))
                .filter(Double::isFinite)
                .mapToObj(factor -> new ScaleFit(factor, evidence.disagreement(rate -> rate.times(factor))))
                .filter(fit -> fit.disagreement < FIT_AGREES)
                .min(Comparator.comparingDouble(ScaleFit::disagreement));
    }

    /** How many times too small the readings are for that unit, if they are far out. Ranges differ by powers of two. */
    Optional<Double> shortfall(Unit stated) {
        return Optional.of(stated)
                .filter(unit -> disagreement(unit) > AGREES)
                .flatMap(unit -> fit())
                .map(fit -> fit.factor / stated.factor())
                .filter(times -> times > 1.6 || times < 1 / 1.6)
                .map(times -> {
                    double power = Math.pow(2, Math.rint(Math.log(times) / Math.log(2)));
                    return Math.abs(times / power - 1) < 0.15 ? power : times;
                });
    }

    /** Whether the turning bears that unit out. */
    boolean confirms(Unit unit) {
        return disagreement(unit) < AGREES;
    }

    private boolean beats(Unit one, Unit other) {
        return disagreement(one) < Math.min(disagreement(other) * CLEAR_SHARE, disagreement(other) - CLEAR_MARGIN);
    }

    private Unit best(List<Unit> units) {
        return Collections.min(units, Comparator.comparingDouble(this::disagreement));
    }

    private double disagreement(Unit unit) {
        return evidence.disagreement(rate -> rate.times(unit.factor()));
    }
}

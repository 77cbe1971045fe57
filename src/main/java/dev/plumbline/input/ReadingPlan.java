package dev.plumbline.input;

import dev.plumbline.estimation.Motion;
import dev.plumbline.framing.Decoder;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.input.judge.Retrial;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * How a recognised stream will be read.
 *
 * @param identity tells a board that does not name itself from others. State files are named by it, so it never changes
 * @param description what was found and assumed, for the user
 * @param mounting what applies when {@code --mount} is not given
 * @param motion what applies when {@code --motion} is not given
 * @param magAxes what the decoder does to the compass's axes
 * @param faster what to change if the board is too slow
 * @param problems what keeps it from giving an attitude, each with its cure; the decoder then only makes a best guess
 * @param gyroRivals see {@link Retrial}
 * @param compassTurn what the compass's axes still need, by the field's dip. The decoder leaves it, as a calibration may do it
 */
public record ReadingPlan(
        String identity,
        String description,
        Mounting mounting,
        Motion motion,
        AxisMap magAxes,
        Clock clock,
        Set<Trait> traits,
        String faster,
        List<Problem> problems,
        List<Retrial.Rival> gyroRivals,
        AxisMap compassTurn,
        Function<DecoderOutput, Decoder> decoder) {

    /** What the samples' times are worth. */
    public enum Clock {
        /** The moment of sampling. */
        EXACT,
        /** Roughly when a logger saw the sample, so that several may share one. */
        COARSE,
        NONE
    }

    public enum Trait {
        /** Its gyro readings are filled in as zeros. */
        NO_GYRO,
        /** Its accelerometer readings are filled in as zeros. */
        NO_ACCEL,
        /** It has a magnetometer in counts of unknown size, which is left out. */
        UNSCALED_COMPASS,
        /** The module reports a still gyro as exact zeros. */
        ZEROES_GYRO,
        /** It states its sensors' ranges, so the samples that it marks are clipped, and no others. */
        DECLARES_RANGES
    }

    /** A board lying face up that keeps its own time. */
    public static ReadingPlan of(String identity, String description, Function<DecoderOutput, Decoder> decoder) {
        return new ReadingPlan(
                identity,
                description,
                Mounting.FLU,
                Motion.AUTO,
                AxisMap.SAME,
                Clock.EXACT,
                Set.of(),
                "make the board send faster",
                List.of(),
                List.of(),
                AxisMap.SAME,
                decoder);
    }

    /** Whether any of these is among its problems. */
    public boolean lacks(Problem.Lack... any) {
        return problems.stream().anyMatch(problem -> !Collections.disjoint(problem.lacks(), List.of(any)));
    }

    public ReadingPlan mounted(Mounting value) {
        return new ReadingPlan(
                identity,
                description,
                value,
                motion,
                magAxes,
                clock,
                traits,
                faster,
                problems,
                gyroRivals,
                compassTurn,
                decoder);
    }

    public ReadingPlan moving(Motion value) {
        return new ReadingPlan(
                identity,
                description,
                mounting,
                value,
                magAxes,
                clock,
                traits,
                faster,
                problems,
                gyroRivals,
                compassTurn,
                decoder);
    }

    public ReadingPlan withMagAxes(AxisMap value) {
        return new ReadingPlan(
                identity,
                description,
                mounting,
                motion,
                value,
                clock,
                traits,
                faster,
                problems,
                gyroRivals,
                compassTurn,
                decoder);
    }

    public ReadingPlan timed(Clock value, String howToSendFaster) {
        return new ReadingPlan(
                identity,
                description,
                mounting,
                motion,
                magAxes,
                value,
                traits,
                howToSendFaster,
                problems,
                gyroRivals,
                compassTurn,
                decoder);
    }

    public ReadingPlan with(Set<Trait> someTraits, List<Problem> someProblems) {
        return new ReadingPlan(
                identity,
                description,
                mounting,
                motion,
                magAxes,
                clock,
                someTraits,
                faster,
                someProblems,
                gyroRivals,
                compassTurn,
                decoder);
    }

    public ReadingPlan doubting(List<Retrial.Rival> value, AxisMap turn) {
        return new ReadingPlan(
                identity,
                description,
                mounting,
                motion,
                magAxes,
                clock,
                traits,
                faster,
                problems,
                value,
                turn,
                decoder);
    }
}

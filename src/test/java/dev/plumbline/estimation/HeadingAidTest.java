package dev.plumbline.estimation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.simulation.Ramps;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.testing.Aided;
import dev.plumbline.testing.Poses;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A true heading comes in ten times a second, a tenth of a second late, from a satellite compass. */
class HeadingAidTest {
    private static final Ramps TURNING = Ramps.from(123).then(30, 12, 180).then(60, 10, -100);

    private static Rig rig(EstimatorSettings settings, Ramps degrees, SimulatedChip simulated) {
        return new Rig(settings, t -> Poses.degrees(degrees.at(t), 0, 0), simulated, 100);
    }

    private static Rig stock(Ramps degrees, int seed) {
        return rig(EstimatorSettings.defaults(), degrees, SimulatedChip.stock(Chip.MPU_6050, seed));
    }

    private static Consumer<Aided> told(Rig rig, DoubleUnaryOperator degrees) {
        return s -> {
            if (Math.round(100 * s.time()) % 10 == 0) {
                rig.estimator.heading(s.time(), degrees.applyAsDouble(s.time() - 0.1));
            }
        };
    }

    private static double shownError(Rig rig) {
        return ((Estimate) rig.attitude).shownReference() == HeadingReference.TRUE ? rig.headingError() : 0;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void aStockBoardWithNoCompassIsRightAtRestAndInTurns(int seed) {
        Rig rig = stock(TURNING, seed);
        Random noise = new Random(seed);
        for (int until = 6; until <= 90; until++) {
            rig.until(until, told(rig, t -> TURNING.at(t) + 0.3 * noise.nextGaussian()));
            assertThat(((Estimate) rig.attitude).shownReference())
                    .as("at %d s", until)
                    .isEqualTo(HeadingReference.TRUE);
            assertThat(rig.headingError()).as("at %d s", until).isLessThan(until < 30 || until > 80 ? 1 : 2);
        }
        assertThat(rig.attitude.outcome(Aid.TRUE_HEADING)).isEqualTo(Outcome.FUSED);
    }

    @Test
    void theClassicFilterTakesItToo() {
        Rig rig = rig(
                EstimatorSettings.defaults().withFilter(Filter.CLASSIC),
                Ramps.from(123),
                SimulatedChip.calibrated(Chip.MPU_6050, 1));
        rig.until(10, told(rig, t -> 123));
        assertThat(rig.attitude.headingReference()).isEqualTo(HeadingReference.TRUE);
        assertThat(rig.headingError()).isLessThan(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aLoggerMayRepeatEachSecondsValue(int seed) {
        Rig rig = stock(TURNING, seed);
        for (int until = 6; until <= 90; until++) {
            rig.until(until, told(rig, t -> Math.rint(TURNING.at(Math.floor(t)))));
            assertThat(shownError(rig)).as("at %d s", until).isLessThan(5);
        }
        assertThat(((Estimate) rig.attitude).shownReference()).isEqualTo(HeadingReference.TRUE);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aSourceThatFreezesIsLostAndTheGyroCarriesOn(int seed) {
        Rig rig = stock(TURNING, seed);
        for (int until = 6; until <= 58; until++) {
            rig.until(until, told(rig, t -> 123));
            assertThat(shownError(rig)).as("at %d s", until).isLessThan(10);
        }
        assertThat(rig.attitude.reasons()).contains(Reason.HEADING_LOST);
    }

    @Test
    void aWildReadingIsLeftOutAndALastingStepIsFollowed() {
        Rig rig = stock(Ramps.from(123), 1);
        rig.until(20, told(rig, t -> Math.abs(t - 19) < 0.15 ? 300 : 123));
        assertThat(rig.headingError()).isLessThan(1);
        rig.until(30, told(rig, t -> 160));
        assertThat(rig.attitude.yawDegrees()).isCloseTo(160, within(1.0));
    }

    /** A receiver's course, logged as "heading", is such noise while it stands still. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void noiseIsNeverShown(int seed) {
        Rig rig = stock(Ramps.from(123), seed);
        Random noise = new Random(seed);
        for (int until = 4; until <= 60; until++) {
            rig.until(until, told(rig, t -> noise.nextDouble(360)));
            assertThat(((Estimate) rig.attitude).shownReference())
                    .as("at %d s", until)
                    .isEqualTo(HeadingReference.RELATIVE);
        }
    }

    @ParameterizedTest
    @CsvSource({"0, false", "25, true"})
    void theMagnetometerIsCheckedAgainstIt(double deviation, boolean wrong) {
        Rig rig = rig(
                EstimatorSettings.defaults().withDeclinationRadians(Math.toRadians(deviation)),
                Ramps.from(60),
                SimulatedChip.calibrated(Chip.ICM_20948, 1));
        rig.until(20, told(rig, t -> 60));
        assertThat(rig.attitude.has(Reason.MAG_DISTURBED)).isEqualTo(wrong);
        for (int until = 30; until <= 600; until += 10) {
            rig.until(until);
            assertThat(shownError(rig)).as("at %d s", until).isLessThan(10);
        }
    }
}

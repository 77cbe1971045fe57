package dev.plumbline.estimation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.geometry.Angle;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.simulation.Ramps;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.testing.Aided;
import dev.plumbline.testing.Poses;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Heading comes back after a fault of the compass, or of the chip beside it. */
class CompassFaultsTest {
    private static Rig facing(Ramps degrees, int seed) {
        return new Rig(
                EstimatorSettings.defaults(),
                t -> Poses.degrees(degrees.at(t), 0, 0),
                SimulatedChip.calibrated(Chip.ICM_20948, seed),
                100);
    }

    private static double off(Rig rig, double degrees) {
        return Math.abs(Angle.differenceDegrees(degrees, rig.attitude.yawDegrees()));
    }

    @ParameterizedTest
    @CsvSource({"0.2, 1", "0.2, 2", "0.2, 3", "2, 1", "2, 2", "2, 3"})
    void afterGarbledReadings(double seconds, int seed) {
        Random r = new Random(seed);
        Rig rig = facing(Ramps.from(60), seed);
        rig.until(20);
        rig.until(
                20 + seconds,
                s -> s.gyro(r.nextDouble(-30, 30), r.nextDouble(-30, 30), r.nextDouble(-30, 30))
                        .accel(r.nextDouble(-150, 150), r.nextDouble(-150, 150), r.nextDouble(-150, 150))
                        .mag(r.nextDouble(-4000, 4000), r.nextDouble(-4000, 4000), r.nextDouble(-4000, 4000)));
        rig.until(80);
        assertThat(off(rig, 60)).isLessThan(5);
        assertThat(rig.attitude.headingReference()).isEqualTo(HeadingReference.MAGNETIC);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aFrozenCompassIsLostAndTheGyroCarriesOn(int seed) {
        Rig rig = facing(Ramps.from(0).then(12, 5, 90), seed);
        Aided held = new Aided();
        rig.until(10, s -> {
            if (s.hasMag()) {
                held.copyFrom(s);
            }
        });
        rig.until(30, s -> s.mag(held.mx(), held.my(), held.mz()));
        assertThat(off(rig, 90)).isLessThan(5);
        assertThat(rig.attitude.reasons()).contains(Reason.MAG_LOST);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void anOverflowInTheFirstSecondIsForgotten(int seed) {
        Rig rig = facing(Ramps.from(60), seed);
        rig.until(1, s -> s.mag(4900, -4900, 4900));
        rig.until(60);
        assertThat(off(rig, 60)).isLessThan(5);
        assertThat(Math.toDegrees(rig.attitude.headingSigma())).isLessThan(10);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aGyroThatDriftsAsItWarmsDoesNotTurnAStillBoard(int seed) {
        Rig rig = facing(Ramps.from(0), seed);
        for (int until = 10; until <= 420; until += 10) {
            rig.until(
                    until,
                    s -> s.temperature(Double.NaN)
                            .gyro(s.gx(), s.gy(), s.gz() + 0.02 * (1 - Math.exp(-s.time() / 200))));
            assertThat(off(rig, 0)).as("at %d s", until).isLessThan(5);
        }
    }

    /** Nothing in the gyro's own readings shows that it has missed half of a turn. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aYawThatWasLostIsFoundAgain(int seed) {
        Rig rig = facing(
                Ramps.from(0)
                        .then(10, 10, 180)
                        .then(30, 4, 120)
                        .then(40, 15, -200)
                        .then(60, 15, 150),
                seed);
        rig.until(30);
        rig.until(34, s -> s.gyro(s.gx(), s.gy(), s.gz() / 2));
        rig.until(90);
        assertThat(off(rig, 250)).isLessThan(5);
        assertThat(rig.attitude.reasons()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aStartBesideAMagnetIsForgottenOnceTheBoardIsCarriedOff(int seed) {
        Rig rig = facing(Ramps.from(0).then(15, 15, 200), seed);
        rig.until(10, s -> s.mag(s.mx() - 12, s.my() + 20, s.mz() + 6));
        assertThat(off(rig, 0)).isGreaterThan(30);
        rig.until(45);
        assertThat(off(rig, 200)).isLessThan(5);
        assertThat(Math.toDegrees(rig.attitude.headingSigma())).isLessThan(10);
    }

    /** As a radio's or a motor's field does. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void ironThatComesAndGoesNeverTurnsTheHeading(int seed) {
        Rig rig = facing(Ramps.from(0).then(10, 10, 180).then(40, 80, -200), seed);
        rig.until(25);
        for (int until = 26; until < 130; until++) {
            rig.until(until, s -> s.mag(s.mx(), s.my() + (s.time() % 20 < 8 ? 18 : 0), s.mz()));
            assertThat(rig.headingError()).as("at %d s", until).isLessThan(5);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void aCompassAsBoughtIsShownOnlyOnceACircleHasMadeItRight(int seed) {
        Ramps degrees = Ramps.from(60).then(30, 30, 360);
        Rig rig = new Rig(
                EstimatorSettings.defaults(),
                t -> Poses.degrees(degrees.at(t), 0, 0),
                SimulatedChip.stock(Chip.ICM_20948, seed),
                100);
        rig.until(30);
        assertThat(((Estimate) rig.attitude).shownReference()).isEqualTo(HeadingReference.RELATIVE);
        rig.until(70);
        assertThat(((Estimate) rig.attitude).shownReference()).isEqualTo(HeadingReference.MAGNETIC);
        assertThat(off(rig, 60)).isLessThan(10);
    }
}

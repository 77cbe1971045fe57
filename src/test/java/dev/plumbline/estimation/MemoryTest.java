package dev.plumbline.estimation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.calibration.TomlFile;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.recording.LearnedFile;
import dev.plumbline.simulation.Flight;
import dev.plumbline.simulation.Ramps;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.simulation.Trajectory;
import dev.plumbline.testing.Aided;
import dev.plumbline.testing.Poses;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing that is believed about the compass, or kept for the next start, may be a guess. */
class MemoryTest {
    private static final double STANDARD_RATE = Math.toRadians(3);

    private static Quaternion still(double time) {
        return Poses.degrees(40, 0, 0);
    }

    private static Rig rig(Trajectory trajectory, SimulatedChip simulated) {
        return new Rig(EstimatorSettings.defaults(), trajectory, simulated, 50);
    }

    private static Rig withCompass(Trajectory trajectory) {
        return rig(trajectory, SimulatedChip.calibrated(Chip.ICM_20948, 1));
    }

    private static Learned learned(Rig rig) {
        return rig.estimator.learned().orElseThrow();
    }

    private static Rig recalling(Learned learned, Rig rig) {
        rig.recall(learned);
        return rig;
    }

    private static Consumer<Aided> magnet(double x, double y, double z) {
        return s -> {
            if (s.hasMag()) {
                s.mag(s.mx() + x, s.my() + y, s.mz() + z);
            }
        };
    }

    private static Trajectory turning(Ramps rate) {
        return t -> Quaternion.about(Vector3.Z, rate.integral(t));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void aTurnThatPassedForRestDoesNotSetTheNextStartTurning(long seed) {
        SimulatedChip piece = SimulatedChip.stock(Chip.MPU_6050, seed);
        Rig first = rig(turning(Ramps.from(STANDARD_RATE)), piece);
        first.until(30);
        assertThat(learned(first).confirmed()).isFalse();
        Rig second = recalling(learned(first), rig(MemoryTest::still, piece));
        second.until(5);
        assertThat(Math.toDegrees(second.attitude.turnRate())).isCloseTo(0, within(0.2));
        Rig flight = recalling(learned(first), rig(Flight.steadyTurn(30, 60, Vector3.ZERO), piece));
        flight.until(150, s -> s.airspeed(Double.NaN).groundSpeed(Double.NaN));
        assertThat(flight.worstOk).isLessThan(10);
    }

    @Test
    void aBiasThatTwoRestsAgreeOnOutranksASteadyStart() {
        SimulatedChip piece = SimulatedChip.stock(Chip.MPU_6050, 1);
        Rig first = rig(turning(Ramps.from(0).pulse(6, 16, 1, 0.3)), piece);
        first.until(25);
        assertThat(learned(first).confirmed()).isTrue();
        Rig second = recalling(learned(first), rig(turning(Ramps.from(2 * STANDARD_RATE)), piece));
        second.until(30);
        assertThat(Math.toDegrees(second.attitude.turnRate())).isCloseTo(6, within(0.7));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theGyroHoldsTheHeadingUntilAMagnetGoes(boolean stock) {
        SimulatedChip good = SimulatedChip.calibrated(Chip.ICM_20948, 1);
        Rig rig = rig(
                MemoryTest::still,
                stock
                        ? new SimulatedChip(
                                good.chip(), SimulatedChip.stock(good.chip(), 1).gyro(), good.accel(), good.mag())
                        : good);
        rig.until(20);
        double before = rig.attitude.yawDegrees();
        rig.until(80, magnet(-10, 35, 26));
        assertThat(rig.reasons).contains(Reason.MAG_DISTURBED);
        assertThat(rig.attitude.yawDegrees()).isCloseTo(before, within(2.0));
        rig.until(85);
        assertThat(rig.attitude.yawDegrees()).isCloseTo(before, within(2.0));
        assertThat(rig.attitude.headingReference()).isEqualTo(HeadingReference.MAGNETIC);
    }

    @Test
    void aMagnetThatWasHeldByTheBoardIsNotKept() {
        Rig first = withCompass(MemoryTest::still);
        first.until(20);
        first.until(30, magnet(0, 15, 0));
        Rig second = recalling(learned(first), withCompass(MemoryTest::still));
        second.until(10);
        assertThat(second.headingError()).isLessThan(3);
    }

    @Test
    void hardIronThatTurnsWithTheBoardIsKept() {
        Rig first = withCompass(turning(Ramps.from(0).pulse(30, 100, 1, 0.2)));
        first.until(20);
        first.until(110, magnet(0, 15, 0));
        Rig second = recalling(learned(first), withCompass(MemoryTest::still));
        second.until(10, magnet(0, 15, 0));
        assertThat(second.headingError()).isLessThan(4);
        assertThat(second.attitude.headingReference()).isEqualTo(HeadingReference.MAGNETIC);
    }

    /** The compass is mounted 50° askew, which nothing in its own readings shows while the car stays level. */
    @Test
    void aCompassAndAReceiverThatDisagreeAreBothDoubted() {
        Trajectory drive = Rig.car(
                Ramps.from(0).then(5, 8, 15),
                Ramps.from(0).pulse(20, 30, 2, 0.2).pulse(40, 50, 2, -0.2));
        Rig rig = withCompass(drive);
        Quaternion askew = Quaternion.about(Vector3.Z, Math.toRadians(50));
        rig.until(60, s -> {
            if (s.hasMag()) {
                Vector3 field = askew.rotate(new Vector3(s.mx(), s.my(), s.mz()));
                s.mag(field.x(), field.y(), field.z());
            }
        });
        assertThat(Math.toDegrees(rig.attitude.headingSigma())).isGreaterThan(20);
        Rig sound = withCompass(drive);
        sound.until(60);
        assertThat(Math.toDegrees(sound.attitude.headingSigma())).isLessThan(4);
    }

    @Test
    void hardIronOfUnknownWorthWidensTheSigma() {
        Rig rig = recalling(
                LearnedFile.of(new TomlFile("version 1", "version = 1\ngyro_bias = [0, 0, 0]\nhard_iron = [0, 15, 0]")),
                withCompass(MemoryTest::still));
        rig.until(10);
        assertThat(rig.headingError()).isGreaterThan(10).isLessThan(3 * Math.toDegrees(rig.attitude.headingSigma()));
    }
}

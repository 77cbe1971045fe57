package dev.plumbline.estimation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.geometry.Angle;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.simulation.HandMotion;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.simulation.Trajectory;
import dev.plumbline.testing.Aided;
import dev.plumbline.testing.Poses;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What holds whichever filter is chosen. */
class EveryFilterTest {
    private static Rig rig(Filter filter, Trajectory trajectory, Chip chip) {
        return new Rig(EstimatorSettings.defaults().withFilter(filter), trajectory, SimulatedChip.perfect(chip), 100);
    }

    @ParameterizedTest
    @EnumSource
    void alignsInAnyPoseWithinTwoSeconds(Filter filter) {
        Random random = new Random(1);
        List<Quaternion> poses = new ArrayList<>(
                List.of(Poses.degrees(0, 0, 180), Poses.degrees(200, 90, 0), Poses.degrees(10, -90, 0)));
        while (poses.size() < 30) {
            poses.add(new Quaternion(
                    random.nextGaussian(), random.nextGaussian(), random.nextGaussian(), random.nextGaussian()));
        }
        for (Quaternion pose : poses) {
            Rig rig = rig(filter, t -> pose, Chip.ICM_20948);
            rig.until(0.1);
            assertThat(rig.statuses).containsExactly(Status.ALIGNING);
            rig.until(1.95);
            assertThat(rig.attitude.status()).isEqualTo(Status.OK);
            assertThat(rig.attitude.headingReference()).isEqualTo(HeadingReference.MAGNETIC);
            assertThat(rig.tiltError()).isLessThan(0.2);
            assertThat(rig.totalError()).isLessThan(1.5);
        }
    }

    @ParameterizedTest
    @EnumSource
    void withoutACompassYawStartsAtZeroAndSignsAreAviations(Filter filter) {
        Rig rig = rig(filter, t -> Poses.degrees(123, 10, 30), Chip.MPU_6050);
        rig.until(2);
        assertThat(rig.attitude.headingReference()).isEqualTo(HeadingReference.RELATIVE);
        assertThat(Angle.ofDegrees(rig.attitude.yawDegrees()).signedDegrees()).isCloseTo(0, within(0.3));
        assertThat(rig.attitude.pitchDegrees()).isCloseTo(10, within(0.1));
        assertThat(rig.attitude.rollDegrees()).isCloseTo(30, within(0.1));
        assertThat(Math.toDegrees(rig.attitude.slip())).isCloseTo(30, within(0.3));
    }

    @ParameterizedTest
    @EnumSource
    void declinationMakesHeadingTrue(Filter filter) {
        EstimatorSettings settings =
                EstimatorSettings.defaults().withFilter(filter).withDeclinationRadians(Math.toRadians(15));
        Rig rig = new Rig(settings, t -> Poses.degrees(350, 0, 0), SimulatedChip.perfect(Chip.ICM_20948), 100);
        rig.until(3);
        assertThat(rig.attitude.headingReference()).isEqualTo(HeadingReference.TRUE);
        assertThat(rig.attitude.yawDegrees()).isCloseTo(5, within(1.0));
    }

    @ParameterizedTest
    @EnumSource
    void learnsGyroBias(Filter filter) {
        Rig rig = rig(filter, new HandMotion(), Chip.MPU_6050);
        rig.until(200, s -> s.gyro(s.gx() + 0.03, s.gy() - 0.02, s.gz() + 0.01));
        assertThat(rig.attitude.gyroBias().minus(new Vector3(0.03, 0.02, -0.01)).norm())
                .isLessThan(0.008);
    }

    @ParameterizedTest
    @EnumSource
    void theMagnetometerNeverTouchesTilt(Filter filter) {
        Rig clean = rig(filter, new HandMotion(), Chip.ICM_20948);
        Rig disturbed = rig(filter, new HandMotion(), Chip.ICM_20948);
        clean.until(30);
        disturbed.until(30, s -> s.mag(s.mx() + 2 * s.time(), s.my() - 30 * Math.sin(s.time()), s.mz()));
        assertThat(Poses.tiltError(clean.attitude.quaternion(), disturbed.attitude.quaternion()))
                .isLessThan(1e-6);
    }

    @ParameterizedTest
    @EnumSource
    void badValuesNeverPoisonTheEstimate(Filter filter) {
        Rig rig = rig(filter, new HandMotion(), Chip.ICM_20948);
        Random random = new Random(2);
        double[] bad = {Double.NaN, Double.POSITIVE_INFINITY, 1e300, -1e9};
        rig.until(30, s -> {
            double value = bad[random.nextInt(bad.length)];
            switch (random.nextInt(300)) {
                case 0 -> s.gyro(value, 0, 0);
                case 1 -> s.accel(0, value, 0);
                case 2 -> s.mag(0, 0, value);
                case 3 -> s.mag(0, 0, 0).airspeed(value).groundSpeed(value).track(value);
                case 4 -> s.time(Double.NaN);
                default -> {}
            }
        });
        assertThat(rig.until(35)).isLessThan(2);
        assertThat(rig.statuses).containsExactly(Status.OK);
    }

    @ParameterizedTest
    @EnumSource
    void aStuckSensorIsInvalidUntilItMovesAgain(Filter filter) {
        Rig rig = rig(filter, new HandMotion(), Chip.MPU_6050);
        rig.until(10);
        Consumer<Aided> frozen = s -> s.gyro(0.1, 0.2, 0.3).accel(1, 2, 9.5);
        rig.until(10.24, frozen);
        assertThat(rig.attitude.reasons()).contains(Reason.STUCK);
        rig.until(15, frozen);
        assertThat(rig.statuses).containsExactly(Status.INVALID);
        rig.until(30);
        assertThat(rig.misleading).isZero();
        assertThat(rig.attitude.status()).isEqualTo(Status.OK);
    }

    @ParameterizedTest
    @EnumSource
    void aGapDegradesAndAnOutageAlignsAgain(Filter filter) {
        Rig rig = rig(filter, new HandMotion(), Chip.MPU_6050);
        rig.until(10);
        rig.skip(10.1);
        rig.until(10.2);
        assertThat(rig.statuses).containsExactly(Status.DEGRADED);
        assertThat(rig.reasons).contains(Reason.GAP);
        rig.until(20);
        assertThat(rig.attitude.status()).isEqualTo(Status.OK);
        rig.skip(30);
        rig.until(30.1);
        assertThat(rig.statuses).containsExactly(Status.ALIGNING);
        rig.until(40);
        assertThat(rig.until(45)).isLessThan(3);
    }

    @ParameterizedTest
    @EnumSource
    void anAccelerometerInTheWrongUnitIsInvalid(Filter filter) {
        Rig rig = rig(filter, new HandMotion(), Chip.MPU_6050);
        rig.until(10, s -> s.accel(s.ax() / 9.8, s.ay() / 9.8, s.az() / 9.8));
        assertThat(rig.statuses).containsExactly(Status.INVALID);
        assertThat(rig.reasons).contains(Reason.NO_GRAVITY);
    }
}

package dev.plumbline.estimation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.simulation.HandMotion;
import dev.plumbline.simulation.Ramps;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.simulation.Trajectory;
import dev.plumbline.testing.Aided;
import dev.plumbline.testing.Poses;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The default settings, on simulated truth: bias, rest, clipping and the compass. */
class FreeMotionTest {
    private static final EstimatorSettings DEFAULTS = EstimatorSettings.defaults();
    private static final double STANDARD_RATE = Math.toRadians(3);

    private static Rig rig(Trajectory trajectory, Chip chip) {
        return new Rig(DEFAULTS, trajectory, SimulatedChip.calibrated(chip, 1), 100);
    }

    private static Trajectory turning(Ramps rate) {
        return t -> Quaternion.about(Vector3.Z, rate.integral(t));
    }

    @ParameterizedTest
    @ValueSource(doubles = {10, 100, 1000, 8000})
    void theSameSettingsServeEveryRate(double hertz) {
        Rig rig = new Rig(DEFAULTS, new HandMotion(), SimulatedChip.calibrated(Chip.ICM_20948, 1), hertz);
        rig.until(1.9);
        assertThat(rig.until(25)).isLessThan(0.6);
        assertThat(rig.statuses).containsExactly(Status.OK);
        assertThat(rig.covered).isGreaterThan(0.9);
        assertThat(rig.totalError()).isLessThan(3);
    }

    @Test
    void twentyDegreesASecondOfBiasIsLearnedInTwoSecondsOfRest() {
        double bias = Math.toRadians(20);
        Rig rig = new Rig(DEFAULTS, t -> Poses.degrees(0, 20, -40), SimulatedChip.perfect(Chip.MPU_6050), 100);
        rig.until(1.95, s -> s.gyro(s.gx() + bias, s.gy() - bias, s.gz() + bias));
        assertThat(rig.attitude.status()).isEqualTo(Status.OK);
        assertThat(rig.attitude.outcome(Aid.REST)).isEqualTo(Outcome.FUSED);
        assertThat(rig.totalError()).isLessThan(0.2);
        assertThat(rig.attitude.gyroBias().minus(new Vector3(bias, bias, -bias)).norm())
                .isLessThan(6e-4);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void aStockChipThatStartsInMotionConverges(long seed) {
        Rig rig = new Rig(DEFAULTS, new HandMotion(), SimulatedChip.stock(Chip.MPU_6050, seed), 100);
        rig.skip(20);
        rig.until(60);
        assertThat(rig.misleading).isLessThan(0.01);
        assertThat(rig.until(100)).isLessThan(1.5);
        assertThat(rig.statuses).containsExactly(Status.OK);
    }

    @Test
    void onceTheBiasIsKnownASteadyTurnIsNotRest() {
        Rig rig = rig(turning(Ramps.from(0).then(5, 20, STANDARD_RATE)), Chip.MPU_6050);
        rig.until(300);
        assertThat(rig.attitude.outcome(Aid.REST)).isEqualTo(Outcome.REJECTED);
        assertThat(Math.toDegrees(rig.attitude.turnRate())).isCloseTo(3, within(0.15));
    }

    @Test
    void aColdStartInASteadyTurnRecoversWhenItStops() {
        Rig rig = rig(turning(Ramps.from(STANDARD_RATE).then(20, 1, -STANDARD_RATE)), Chip.MPU_6050);
        rig.until(30);
        assertThat(Math.toDegrees(rig.attitude.turnRate())).isCloseTo(0, within(0.1));
    }

    @Test
    void aColdStartInASteadyTurnRecoversInLaterMotion() {
        Trajectory turn = turning(Ramps.from(STANDARD_RATE).then(5, 3, -STANDARD_RATE));
        Rig rig = rig(t -> turn.attitude(t).times(new HandMotion().attitude(t)), Chip.MPU_6050);
        rig.until(60);
        assertThat(rig.misleading).isLessThan(0.02);
        assertThat(rig.until(90)).isLessThan(1);
    }

    @Test
    void aJumpInBiasIsRelearned() {
        Rig rig = rig(t -> Quaternion.IDENTITY, Chip.MPU_6050);
        rig.until(20);
        Consumer<Aided> jump = s -> s.gyro(s.gx() + 0.03, s.gy(), s.gz());
        rig.until(45, jump);
        assertThat(rig.misleading).isLessThan(0.01);
        assertThat(rig.until(60, jump)).isLessThan(0.5);
    }

    @Test
    void beingCarriedAboutIsNoMisfit() {
        Trajectory walk = new Trajectory() {
            private final Ramps pace = Ramps.from(0).pulse(5, 40, 2, 1.4).pulse(50, 110, 2, 1.4);
            private final Ramps turn =
                    Ramps.from(0).pulse(15, 17, 1, 0.8).pulse(30, 34, 1, -0.8).pulse(70, 90, 1, 0.3);

            @Override
            public Quaternion attitude(double t) {
                return Poses.degrees(
                        Math.toDegrees(turn.integral(t)),
                        3 * pace.at(t) * Math.sin(11 * t),
                        4 * pace.at(t) * Math.sin(5.5 * t));
            }

            @Override
            public Vector3 velocity(double t) {
                Vector3 gait =
                        new Vector3(1 + 0.1 * Math.sin(11 * t), 0.1 * Math.cos(5.5 * t), 0.15 * Math.cos(11 * t));
                return Quaternion.about(Vector3.Z, turn.integral(t))
                        .rotate(gait)
                        .times(pace.at(t));
            }
        };
        Rig rig = rig(walk, Chip.MPU_6050);
        rig.until(2);
        assertThat(rig.until(120)).isLessThan(1);
        assertThat(rig.statuses).containsExactly(Status.OK);
    }

    @ParameterizedTest
    @ValueSource(doubles = {300, 700})
    void aFlickBeyondTheGyrosRangeIsFlaggedAndRecoveredFrom(double degreesPerSecond) {
        Ramps flick = Ramps.from(0).pulse(5, 5.3, 0.1, Math.toRadians(degreesPerSecond));
        Rig rig = rig(t -> Quaternion.about(Vector3.X, flick.integral(t)), Chip.MPU_6050);
        Consumer<Aided> clip = s -> s.gyro(Math.min(s.gx(), Math.toRadians(250)), s.gy(), s.gz());
        rig.until(8, clip);
        assertThat(rig.reasons).contains(Reason.GYRO_CLIPPED);
        assertThat(rig.misleading).isZero();
        assertThat(rig.until(10, clip)).isLessThan(1);
        assertThat(rig.statuses).containsExactly(Status.OK);
    }

    @Test
    void aClippedAccelerometerIsFlaggedAndDoesNotTilt() {
        Rig rig = rig(t -> Quaternion.IDENTITY, Chip.MPU_6050);
        rig.until(5);
        rig.until(5.1, s -> s.accel(2 * ImuSample.GRAVITY, s.ay(), s.az()));
        assertThat(rig.attitude.reasons()).contains(Reason.ACCEL_CLIPPED);
        assertThat(rig.until(15)).isLessThan(1);
    }

    @Test
    void aPassingMagnetIsRejected() {
        Rig rig = rig(t -> Poses.degrees(40, 0, 0), Chip.ICM_20948);
        rig.until(10);
        rig.until(25, s -> s.mag(s.mx(), s.my() + 25 * Math.sin((s.time() - 10) * Math.PI / 15), s.mz() + 8));
        assertThat(rig.reasons).containsExactly(Reason.MAG_DISTURBED);
        assertThat(rig.statuses).containsExactly(Status.OK);
        assertThat(rig.headingError()).isLessThan(3);
        rig.until(40);
        assertThat(rig.headingError()).isLessThan(3);
        assertThat(rig.attitude.reasons()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 30})
    void hardIronIsLearnedWhetherItWasThereFromTheStartOrCameLater(double from) {
        Rig rig = rig(new HandMotion(), Chip.ICM_20948);
        rig.until(from);
        rig.until(from + 60, s -> s.mag(s.mx() - 25, s.my() + 18, s.mz() + 10));
        assertThat(rig.totalError()).isLessThan(3);
        assertThat(rig.attitude.reasons()).isEmpty();
        assertThat(rig.attitude.headingReference()).isEqualTo(HeadingReference.MAGNETIC);
    }

    @Test
    void aCompassThatStopsIsReported() {
        Rig rig = rig(new HandMotion(), Chip.ICM_20948);
        rig.until(20);
        rig.until(30, s -> s.mag(Double.NaN, Double.NaN, Double.NaN));
        assertThat(rig.attitude.reasons()).containsExactly(Reason.MAG_LOST);
        assertThat(rig.totalError()).isLessThan(3);
    }
}

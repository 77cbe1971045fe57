package dev.plumbline.estimation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.simulation.Flight;
import dev.plumbline.simulation.HandMotion;
import dev.plumbline.simulation.Ramps;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.simulation.Trajectory;
import dev.plumbline.testing.Aided;
import dev.plumbline.testing.Poses;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Slow motion and faulty inputs that look sound: the horizon is right, or it says that it is not. */
class DeceptionTest {
    private static final EstimatorSettings DEFAULTS = EstimatorSettings.defaults();
    private static final EstimatorSettings AIRCRAFT = DEFAULTS.withMotion(Motion.AIRCRAFT);
    private static final Consumer<Aided> AIRSPEED_ONLY =
            s -> s.groundSpeed(Double.NaN).track(Double.NaN);
    private static final Consumer<Aided> GNSS_ONLY = s -> s.airspeed(Double.NaN);

    private static Rig rig(EstimatorSettings settings, Trajectory trajectory) {
        return new Rig(settings, trajectory, SimulatedChip.calibrated(Chip.MPU_6050, 1), 100);
    }

    @ParameterizedTest
    @ValueSource(doubles = {60.5, 61.5, 120})
    void aRestartDuringARollOrATurnKeepsTheRememberedBias(double start) {
        Rig rig =
                new Rig(AIRCRAFT, Flight.steadyTurn(15, 180, Vector3.ZERO), SimulatedChip.perfect(Chip.MPU_6050), 100);
        rig.recall(new Learned(new Vector3(0.1, 0, -0.1), 0, true, Vector3.ZERO, Vector3.ZERO));
        rig.skip(start);
        rig.until(
                start + 60, AIRSPEED_ONLY.andThen(GNSS_ONLY).andThen(s -> s.gyro(s.gx() + 0.1, s.gy(), s.gz() + 0.1)));
        assertThat(rig.misleading).isZero();
        assertThat(rig.attitude.outcome(Aid.REST)).isNotEqualTo(Outcome.FUSED);
        assertThat(rig.attitude.gyroBias().minus(new Vector3(0.1, 0, -0.1)).norm())
                .isLessThan(0.01);
    }

    @Test
    void aBoatNeedsNeitherRestNorSpeed() {
        Rig rig = rig(
                DEFAULTS.withMotion(Motion.GROUND),
                t -> Poses.degrees(17 * Math.sin(0.2 * t), 0, 6 * Math.sin(1.5 * t)));
        rig.until(120);
        assertThat(rig.worstOk).isLessThan(3);
        assertThat(rig.attitude.status()).isEqualTo(Status.OK);
    }

    @Test
    void aMooredBoatsZeroSpeedIsBelieved() {
        Rig rig = rig(
                DEFAULTS.withMotion(Motion.GROUND),
                t -> Poses.degrees(17 * Math.sin(0.2 * t), 0, 6 * Math.sin(1.5 * t)));
        rig.until(120, s -> s.groundSpeed(0));
        assertThat(rig.attitude.outcome(Aid.GNSS)).isEqualTo(Outcome.FUSED);
        assertThat(rig.tiltError()).isLessThan(1);
    }

    @ParameterizedTest
    @CsvSource({"FREE, 2", "FREE, 12", "AIRCRAFT, 2", "AIRCRAFT, 12", "GROUND, 2", "GROUND, 5", "GROUND, 12"})
    void afterABreakABoardAtRestOutranksTheBiasThatWasLearned(Motion motion, double degreesPerSecond) {
        Rig rig = rig(DEFAULTS.withMotion(motion), t -> Poses.degrees(0, 5, -10));
        rig.until(20);
        rig.skip(30);
        double change = Math.toRadians(degreesPerSecond);
        rig.until(60, s -> s.gyro(s.gx() + change, s.gy() - change / 2, s.gz() + change / 2));
        // A vehicle might really be rolling, so there it is only doubted at first.
        assertThat(rig.worstOk).isLessThan(motion == Motion.FREE ? 1 : 5);
        assertThat(rig.tiltError()).isLessThan(1);
        assertThat(rig.attitude.status()).isEqualTo(Status.OK);
    }

    @Test
    void aSlowTiltAfterABreakIsNotTakenForANewBias() {
        Ramps roll = Ramps.from(0).then(22, 1, 1.2);
        Rig rig = rig(DEFAULTS, t -> Poses.degrees(0, 0, roll.integral(t)));
        rig.until(20);
        rig.skip(30);
        rig.until(60);
        assertThat(rig.worstOk).isLessThan(1);
    }

    @Test
    void aSpeedThatStaysZeroUnderWayIsAbsent() {
        Rig rig = car(Ramps.from(0).then(5, 12, 20), Ramps.from(0).pulse(25, 50, 3, 0.15));
        rig.until(70, s -> s.groundSpeed(0).track(0));
        assertThat(rig.attitude.outcome(Aid.GNSS)).isEqualTo(Outcome.ABSENT);
        assertThat(rig.worstOk).isLessThan(3);
    }

    private static Rig car(Ramps speed, Ramps turn) {
        return rig(DEFAULTS.withMotion(Motion.GROUND), Rig.car(speed, turn));
    }

    private static Rig drive() {
        return car(
                Ramps.from(0).then(10, 15, 20),
                Ramps.from(0).pulse(60, 75, 3, 0.1).pulse(120, 135, 3, -0.1));
    }

    /** Under way at 50 m/s from the start, rolling gently by that many degrees, with a turn from t = 100 s. */
    private static Trajectory cruise(double bumps) {
        Ramps turn = Ramps.from(0).pulse(100, 160, 4, 0.07);
        return new Trajectory() {
            @Override
            public Quaternion attitude(double t) {
                double bank = Math.toDegrees(Math.atan(turn.at(t) * 50 / ImuSample.GRAVITY));
                double bump = bumps * (Math.sin(0.6 * (t - 0.6)) + Math.sin(0.9 * (t - 0.6)));
                return Poses.degrees(Math.toDegrees(turn.integral(t) + drift(t)), 0, bank + bump);
            }

            /** The change of heading that keeps the rolling coordinated. */
            private double drift(double t) {
                double integral = Math.cos(0.6 * (t - 0.6)) / 0.6 + Math.cos(0.9 * (t - 0.6)) / 0.9;
                return -Math.toRadians(bumps) * integral * ImuSample.GRAVITY / 50;
            }

            @Override
            public Vector3 velocity(double t) {
                return attitude(t).rotate(Vector3.X).times(50);
            }
        };
    }

    @ParameterizedTest
    @CsvSource({"20, 0.3", "20, 0.5", "0, 0.5", "0, 0.8"})
    void aSlowTiltIsNotBias(double from, double degreesPerSecond) {
        Rig rig = rig(DEFAULTS, t -> Poses.degrees(0, 0, Math.max(0, t - from) * degreesPerSecond));
        rig.until(120);
        assertThat(rig.worstOk).isLessThan(2);
        assertThat(rig.attitude.status()).isEqualTo(Status.OK);
    }

    @Test
    void aSlowTurnAfterRestIsNotBias() {
        Rig rig = rig(DEFAULTS, t -> Poses.degrees(Math.max(0, t - 20) * 0.4, 0, 0));
        rig.until(120);
        assertThat(rig.headingError()).isLessThan(3);
    }

    @Test
    void aLullInTheBumpsIsNotRest() {
        Rig rig = rig(AIRCRAFT.withCruiseSpeed(50), cruise(0.7));
        rig.until(200);
        assertThat(rig.worstOk).isLessThan(8);
        assertThat(rig.tiltError()).isLessThan(3);
    }

    @Test
    void aGyroThatWarmsUpIsFollowed() {
        Rig rig = rig(DEFAULTS, Rig.rocking(3));
        rig.until(2);
        double rms = rig.until(300, s -> {
            double drift = Math.toRadians(1 - Math.exp(-s.time() / 200));
            s.gyro(s.gx() + 0.8 * drift, s.gy() - 0.6 * drift, s.gz() + 0.5 * drift)
                    .temperature(Double.NaN);
        });
        assertThat(rms).isLessThan(1.5);
        assertThat(rig.statuses).containsExactly(Status.OK);
    }

    @Test
    void aJumpInBiasDuringMotionIsOwnedUpTo() {
        Rig rig = rig(DEFAULTS, Rig.rocking(25));
        rig.until(30);
        rig.until(120, s -> s.gyro(s.gx() + Math.toRadians(1.5), s.gy(), s.gz()));
        assertThat(rig.worstOk).isLessThan(10);
        assertThat(rig.tiltError()).isLessThan(1);
    }

    @Test
    void aCoarseOrZeroedGyroMayRepeatWhileACarPullsAway() {
        DoubleUnaryOperator coarse = rate -> Math.rint(rate * 100) / 100;
        DoubleUnaryOperator zeroed = rate -> Math.abs(rate) < 0.02 ? 0 : rate;
        for (DoubleUnaryOperator gyro : List.of(coarse, zeroed)) {
            Rig rig = drive();
            rig.until(
                    150,
                    s -> s.gyro(gyro.applyAsDouble(s.gx()), gyro.applyAsDouble(s.gy()), gyro.applyAsDouble(s.gz())));
            assertThat(rig.reasons).doesNotContain(Reason.STUCK);
        }
    }

    @Test
    void oneCorruptGyroSampleIsDoubted() {
        Rig rig = rig(DEFAULTS, new HandMotion());
        rig.until(20);
        int[] count = {0};
        rig.until(21, s -> s.gyro(count[0]++ == 0 ? 30 : s.gx(), s.gy(), s.gz()));
        assertThat(rig.worstOk).isLessThan(5);
        rig.until(30);
        assertThat(rig.worstOk).isLessThan(5);
        assertThat(rig.until(40)).isLessThan(1);
        assertThat(rig.statuses).containsExactly(Status.OK);
    }

    @Test
    void aFrozenReceiverStaysRefused() {
        Rig rig = rig(AIRCRAFT, Flight.steadyTurn(30, 180, Vector3.ZERO));
        Aided last = new Aided();
        rig.until(55, GNSS_ONLY.andThen(s -> {
            if (!Double.isNaN(s.groundSpeed())) {
                last.copyFrom(s);
            }
        }));
        Consumer<Aided> frozen = GNSS_ONLY.andThen(
                s -> s.groundSpeed(0 * s.groundSpeed() + last.groundSpeed()).track(last.track()));
        rig.until(70, frozen);
        assertThat(rig.worstOk).isLessThan(5);
        assertThat(rig.until(200, frozen)).isLessThan(3);
        assertThat(rig.attitude.reasons()).contains(Reason.GNSS_LOST);
        rig.until(230, GNSS_ONLY);
        assertThat(rig.attitude.status()).isEqualTo(Status.OK);
    }

    @Test
    void zerosInATunnelAreRefusedUntilItEnds() {
        Rig rig = drive();
        rig.until(100);
        assertThat(rig.until(160, s -> s.groundSpeed(0 * s.groundSpeed()).track(0)))
                .isLessThan(1.5);
        assertThat(rig.attitude.reasons()).contains(Reason.GNSS_LOST);
        assertThat(rig.until(200)).isLessThan(1);
        assertThat(rig.attitude.status()).isEqualTo(Status.OK);
    }

    @Test
    void aReceiverInOtherUnitsIsRefused() {
        List<Consumer<Aided>> faults =
                List.of(s -> s.groundSpeed(3.6 * s.groundSpeed()), s -> s.track(Math.toRadians(s.track())));
        for (Consumer<Aided> fault : faults) {
            Rig rig = drive();
            rig.until(200, fault);
            assertThat(rig.worstOk).isLessThan(5);
            assertThat(rig.reasons).contains(Reason.GNSS_LOST);
        }
    }

    @Test
    void aPitotThatIcesUpStaysRefused() {
        Rig rig = rig(AIRCRAFT, Flight.steadyTurn(30, 180, Vector3.ZERO));
        Ramps open = Ramps.from(1).then(80, 80, -1);
        Consumer<Aided> icing = AIRSPEED_ONLY.andThen(s -> s.airspeed(open.at(s.time()) * s.airspeed()));
        rig.until(180, icing);
        rig.until(400, icing);
        assertThat(rig.worstOk).isLessThan(10);
        assertThat(rig.worstShown).isLessThan(25);
        assertThat(rig.attitude.reasons()).contains(Reason.AIRSPEED_LOST);
    }

    @Test
    void aStockGyroStartedInTheAirLeavesNoLastingPitchError() {
        Rig rig = rig(AIRCRAFT, cruise(0));
        Consumer<Aided> stock =
                s -> s.gyro(s.gx() + 0.05, s.gy() + 0.07, s.gz() - 0.09).airspeed(50);
        rig.until(200, stock);
        assertThat(rig.until(300, stock)).isLessThan(1.5);
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 8})
    void timeStampsInBatchesAreNoGapButALostBatchIs(int batch) {
        Rig rig = rig(DEFAULTS, Rig.rocking(10));
        int[] count = {0};
        Consumer<Aided> batched = s -> {
            int place = count[0]++ % batch;
            s.time(s.time() + (batch - 1 - place) * (0.01 - 1e-4));
        };
        rig.until(3, batched);
        rig.until(20, batched);
        assertThat(rig.statuses).containsExactly(Status.OK);
        for (int i = 0; i < 2 * batch; i++) {
            rig.board.next();
        }
        rig.until(21, batched);
        assertThat(rig.reasons).contains(Reason.GAP);
    }

    @Test
    void aCleanFieldIsNotDisturbedWhileAligning() {
        Rig rig = new Rig(DEFAULTS, t -> Poses.degrees(40, 10, 20), SimulatedChip.calibrated(Chip.ICM_20948, 1), 50);
        rig.until(3);
        assertThat(rig.reasons).isEmpty();
    }
}

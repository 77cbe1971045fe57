package dev.plumbline.estimation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.simulation.Boat;
import dev.plumbline.simulation.Coning;
import dev.plumbline.simulation.Flight;
import dev.plumbline.simulation.HandMotion;
import dev.plumbline.simulation.Ramps;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.simulation.Trajectory;
import dev.plumbline.testing.Aided;
import dev.plumbline.testing.Poses;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No flags, an MPU-6050 as bought, and several pieces of it: the horizon is right, or it says that it is not. */
class UntoldTest {
    private static final EstimatorSettings DEFAULTS = EstimatorSettings.defaults();
    private static final Consumer<Aided> UNAIDED = s -> s.airspeed(Double.NaN).groundSpeed(Double.NaN);

    private static final Trajectory DRIVE = Rig.car(
            Ramps.from(0).then(10, 8, 14).then(95, 6, -14).then(115, 10, 18),
            Ramps.from(0).pulse(25, 33, 2, 0.2).pulse(50, 62, 2, -0.25).pulse(135, 150, 3, 0.1));

    private static Rig stock(Trajectory trajectory, long seed) {
        return new Rig(DEFAULTS, trajectory, SimulatedChip.stock(Chip.MPU_6050, seed), 50);
    }

    private static Trajectory named(String name) {
        return switch (name) {
            case "flight" -> Flight.circuit();
            case "drive" -> DRIVE;
            case "boat" -> new Boat();
            case "hand" -> new HandMotion();
            default -> t -> Poses.degrees(0, 5, -10);
        };
    }

    @ParameterizedTest
    @CsvSource({"flight, AIRCRAFT", "drive, GROUND", "boat, BOAT", "hand, FREE"})
    void itFollowsAnyVehicleAndSaysWhichItSeemsToBe(String name, Motion kind) {
        double covered = 0;
        for (long seed = 1; seed <= 4; seed++) {
            Rig rig = stock(named(name), seed);
            rig.until(200, UNAIDED);
            assertThat(rig.misleading).as("seed %d", seed).isZero();
            covered += rig.covered / 4;
            assertThat(rig.ok).as("seed %d", seed).isGreaterThan(0.5);
            assertThat(((Estimate) rig.attitude).motion).as("seed %d", seed).isEqualTo(kind);
        }
        assertThat(covered).isGreaterThan(0.8);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void someoneClimbsAboardAsItStarts(long seed) {
        Ramps rocking = Ramps.from(1).then(2, 1, -1);
        Trajectory boarded = new Trajectory() {
            @Override
            public Quaternion attitude(double t) {
                return DRIVE.attitude(t).times(Poses.degrees(0, 0, rocking.at(t) * Math.sin(6 * t)));
            }

            @Override
            public Vector3 velocity(double t) {
                return DRIVE.velocity(t);
            }
        };
        Rig rig = stock(boarded, seed);
        rig.until(80);
        assertThat(rig.misleading).isZero();
        assertThat(rig.until(160)).isLessThan(2.5);
    }

    /** Its gyro's bias could be the whole turn. Only the load shows that something is amiss, until the roll-out. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void aColdStartInASteadyTurnIsDoubtedAndThenRecovers(long seed) {
        SimulatedChip piece = SimulatedChip.calibrated(Chip.MPU_6050, seed);
        SimulatedChip biased = new SimulatedChip(
                piece.chip(), SimulatedChip.stock(piece.chip(), seed).gyro(), piece.accel(), piece.mag());
        Rig rig = new Rig(DEFAULTS, Flight.steadyTurn(30, 180, Vector3.ZERO), biased, 50);
        rig.skip(150);
        rig.until(300, UNAIDED);
        assertThat(rig.misleadingSeconds).isLessThan(1);
        assertThat(rig.until(320, UNAIDED)).isLessThan(5);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void aColdStartInASteepTurnWithAReceiverIsNotSureTooSoon(long seed) {
        Rig rig = stock(Flight.steadyTurn(45, 180, new Vector3(6, 0, 0)), seed);
        rig.skip(150);
        rig.until(210, s -> s.airspeed(Double.NaN));
        assertThat(rig.worstOk).isLessThan(10);
        assertThat(rig.covered).isGreaterThan(0.9);
        rig.until(270, s -> s.airspeed(Double.NaN));
        assertThat(rig.attitude.status()).isEqualTo(Status.OK);
    }

    /** The air has no bumps at all. A wing drops at 0.15°/s from 3° of bank, while the nose falls and the speed builds. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void aColdStartInASlowSpiralIsTakenNeitherForRestNorForASlowVehicle(long seed) {
        Ramps speed = Ramps.from(0).then(5, 20, 52).then(100, 130, 24);
        Ramps turn = Ramps.from(0);
        double before = 0;
        for (int t = 55; t < 205; t += 5) {
            double rate = ImuSample.GRAVITY * Math.tan(Math.toRadians(0.15 * (t - 50))) / speed.at(t);
            turn = turn.then(t - 12, 20, rate - before);
            before = rate;
        }
        Rig rig = stock(new Flight(speed, turn, Ramps.from(0).pulse(90, 190, 5, -0.002), Vector3.ZERO, 1000), seed);
        rig.skip(70);
        rig.until(205, UNAIDED);
        assertThat(rig.worstOk).isLessThan(10);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void aLongAccelerationIsNotTakenForATilt(long seed) {
        Ramps speed = Ramps.from(0).then(5, 20, 40).then(200, 45, 50);
        Rig rig = new Rig(
                DEFAULTS,
                new Flight(speed, Ramps.from(0).pulse(60, 70, 3, 0.05), Ramps.from(0), Vector3.ZERO, 1000),
                SimulatedChip.calibrated(Chip.MPU_6050, seed),
                50);
        rig.skip(50);
        rig.until(190, UNAIDED);
        rig.until(300, UNAIDED);
        assertThat(rig.worstTilt).isLessThan(2);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void aRestThatTurnsOutToBeFlightNoLongerVouchesForTheBias(long seed) {
        Ramps speed = Ramps.from(0).then(5, 20, 52);
        Rig rig = stock(new Flight(speed, Ramps.from(0).then(0, 400, 0.1), Ramps.from(0), Vector3.ZERO, 1000), seed);
        rig.skip(60);
        rig.until(300, UNAIDED);
        assertThat(rig.ok).isLessThan(0.6);
    }

    @ParameterizedTest
    @ValueSource(strings = {"flight", "drive", "boat", "hand", "desk"})
    void aStepInBiasMisleadsForUnderFiveSeconds(String name) {
        for (int axis = 0; axis < 3; axis++) {
            Vector3 step = List.of(Vector3.X, Vector3.Y, Vector3.Z).get(axis).times(Math.toRadians(3));
            Rig rig = stock(named(name), axis + 1);
            rig.until(70.3 + axis, UNAIDED);
            rig.until(130, UNAIDED.andThen(plus(step)));
            assertThat(rig.misleadingSeconds).as("axis %d", axis).isLessThan(5);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"flight", "drive", "boat", "hand", "desk"})
    void soDoesAGlitchOfFortyDegrees(String name) {
        for (int axis = 0; axis < 3; axis++) {
            Vector3 glitch = List.of(Vector3.X, Vector3.Y, Vector3.Z).get(axis).times(Math.toRadians(100));
            double start = 70.3 + axis;
            Rig rig = stock(named(name), axis + 1);
            rig.until(start, UNAIDED);
            rig.until(
                    130,
                    UNAIDED.andThen(s ->
                            plus(glitch.times(s.time() < start + 0.41 ? 1 : 0)).accept(s)));
            assertThat(rig.misleadingSeconds).as("axis %d", axis).isLessThan(5);
            rig.until(160, UNAIDED);
            assertThat(rig.until(180, UNAIDED)).as("axis %d", axis).isLessThan(4);
        }
    }

    @Test
    void aGapInBriskMotionIsNoFaultOfTheGyro() {
        Rig rig = new Rig(DEFAULTS, new Coning(0.2, 1), SimulatedChip.calibrated(Chip.ICM_20948, 1), 200);
        rig.until(40);
        rig.skip(41.3);
        rig.until(80);
        assertThat(rig.reasons).contains(Reason.GAP).doesNotContain(Reason.GYRO_MISMATCH);
        assertThat(rig.attitude.status()).isEqualTo(Status.OK);
    }

    private static Consumer<Aided> plus(Vector3 rate) {
        return s -> s.gyro(s.gx() + rate.x(), s.gy() + rate.y(), s.gz() + rate.z());
    }

    /** It warms by 8 °C at rest and 8 °C more in a steady turn, where nothing but the learned slope shows the drift. */
    @Test
    void theGyrosSlopeWithTemperatureIsLearned() {
        Ramps turn = Ramps.from(0).then(120, 2, 0.2);
        Rig rig = stock(t -> Quaternion.about(Vector3.Z, turn.integral(t)), 1);
        double slope = Math.toRadians(0.04);
        Consumer<Aided> warming =
                s -> s.temperature(20 + s.time() / 15).gyro(s.gx(), s.gy(), s.gz() + slope * s.time() / 15);
        rig.until(120, warming);
        double before = rig.attitude.gyroBias().z();
        rig.until(240, warming);
        assertThat((before - rig.attitude.gyroBias().z()) / (8 * slope)).isBetween(0.8, 1.2);
    }
}

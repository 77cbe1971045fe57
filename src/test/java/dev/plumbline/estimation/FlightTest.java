package dev.plumbline.estimation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.simulation.Boat;
import dev.plumbline.simulation.Flight;
import dev.plumbline.simulation.Ramps;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.simulation.Trajectory;
import dev.plumbline.testing.Aided;
import dev.plumbline.testing.Poses;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The aircraft and ground models, on simulated truth with engine vibration. */
class FlightTest {
    private static final EstimatorSettings AIRCRAFT =
            EstimatorSettings.defaults().withMotion(Motion.AIRCRAFT);
    private static final Vector3 GALE = new Vector3(-9, 12, 0);
    private static final Consumer<Aided> AIRSPEED_ONLY =
            s -> s.groundSpeed(Double.NaN).track(Double.NaN);
    private static final Consumer<Aided> GNSS_ONLY = s -> s.airspeed(Double.NaN);
    private static final Consumer<Aided> UNAIDED = AIRSPEED_ONLY.andThen(GNSS_ONLY);

    /** Take-off, then three minutes at 30° of bank from t = 60 s. */
    private static Rig longTurn(EstimatorSettings settings, Vector3 wind, long seed, double hertz) {
        return new Rig(
                settings, Flight.steadyTurn(30, 180, wind), SimulatedChip.calibrated(Chip.MPU_6050, seed), hertz);
    }

    private static void assertHoldsTheTurn(Rig rig, Consumer<Aided> inputs, double limit) {
        assertThat(rig.until(245, inputs)).as("RMS to the roll-out").isLessThan(limit);
        assertThat(rig.misleading).isZero();
        assertThat(rig.covered).as("share within two sigma").isGreaterThan(0.85);
        assertThat(rig.until(275, inputs)).as("lean after the roll-out").isLessThan(1);
        assertThat(rig.statuses).containsExactly(Status.OK);
    }

    @ParameterizedTest
    @ValueSource(doubles = {10, 50, 200, 1000})
    void airspeedHoldsALongTurnAtAnyRate(double hertz) {
        Rig rig = longTurn(AIRCRAFT, Vector3.ZERO, 1, hertz);
        assertHoldsTheTurn(rig, AIRSPEED_ONLY, 1.5);
        assertThat(rig.attitude.outcome(Aid.AIRSPEED)).isEqualTo(Outcome.FUSED);
        assertThat(rig.attitude.outcome(Aid.GNSS)).isEqualTo(Outcome.ABSENT);
    }

    @ParameterizedTest
    @CsvSource({"45, 1", "55, 2", "45, 3", "55, 4"})
    void aCruiseSpeedThatIsTenPerCentWrongHoldsItToo(double cruise, long seed) {
        assertHoldsTheTurn(longTurn(AIRCRAFT.withCruiseSpeed(cruise), Vector3.ZERO, seed, 100), UNAIDED, 3);
    }

    @Test
    void soDoesNoCruiseSpeedAtAll() {
        assertHoldsTheTurn(longTurn(AIRCRAFT, Vector3.ZERO, 1, 100), UNAIDED, 3);
    }

    @Test
    void windDoesNotTiltTheHorizonAndTurnsRevealTrueHeading() {
        Rig rig = longTurn(AIRCRAFT, GALE, 1, 100);
        rig.until(40, GNSS_ONLY);
        assertThat(rig.attitude.headingReference()).isNotEqualTo(HeadingReference.RELATIVE);
        assertHoldsTheTurn(rig, GNSS_ONLY, 1.5);
        assertThat(rig.attitude.headingReference()).isEqualTo(HeadingReference.TRUE);
        assertThat(rig.headingError()).isLessThan(4);
    }

    @Test
    void derivedOutputsMatchACoordinatedTurn() {
        Rig rig = longTurn(AIRCRAFT, Vector3.ZERO, 1, 200);
        rig.until(120);
        assertThat(rig.attitude.turnRate()).isCloseTo(ImuSample.GRAVITY * Math.tan(Math.PI / 6) / 50, within(0.003));
        assertThat(rig.attitude.loadFactor()).isCloseTo(1 / Math.cos(Math.PI / 6), within(0.02));
        assertThat(Math.toDegrees(rig.attitude.slip())).isCloseTo(0, within(1.0));
        assertThat(rig.attitude.vibration()).isBetween(0.5, 4.0);
    }

    @Test
    void aStockChipFollowsTurnsAndLoops() {
        Rig rig = new Rig(AIRCRAFT, Flight.circuit(), SimulatedChip.stock(Chip.MPU_6050, 1), 100);
        assertThat(rig.until(400, AIRSPEED_ONLY)).isLessThan(3);
        assertThat(rig.misleading).isZero();
    }

    @ParameterizedTest
    @ValueSource(doubles = {45, 70, 138})
    void aStartInTheAirWorks(double start) {
        for (Consumer<Aided> inputs : List.of(AIRSPEED_ONLY, GNSS_ONLY, UNAIDED)) {
            Rig rig = new Rig(
                    AIRCRAFT.withCruiseSpeed(45), Flight.circuit(), SimulatedChip.calibrated(Chip.MPU_6050, 1), 100);
            rig.skip(start);
            rig.until(start + 150, inputs);
            assertThat(rig.misleading).isLessThan(0.01);
            assertThat(rig.until(start + 300, inputs)).isLessThan(2);
            assertThat(rig.statuses).containsExactly(Status.OK);
        }
    }

    @Test
    void aidsThatStopAreReportedAndTheHorizonCarriesOn() {
        Rig rig = longTurn(AIRCRAFT, GALE, 1, 100);
        rig.until(100);
        assertThat(rig.until(200, UNAIDED)).isLessThan(2);
        assertThat(rig.attitude.reasons()).contains(Reason.AIRSPEED_LOST, Reason.GNSS_LOST);
        assertThat(rig.attitude.status()).isEqualTo(Status.OK);
        assertThat(rig.until(260)).isLessThan(2);
        assertThat(rig.attitude.status()).isEqualTo(Status.OK);
    }

    @Test
    void aBlockedPitotIsRejected() {
        Rig rig = longTurn(AIRCRAFT, Vector3.ZERO, 1, 100);
        rig.until(90, AIRSPEED_ONLY);
        assertThat(rig.until(270, AIRSPEED_ONLY.andThen(s -> s.airspeed(0 * s.airspeed()))))
                .isLessThan(2);
        assertThat(rig.attitude.outcome(Aid.AIRSPEED)).isEqualTo(Outcome.REJECTED);
    }

    @Test
    void slowLateAndGlitchingGnssStillHoldsTheTurn() {
        Rig rig = longTurn(AIRCRAFT, GALE, 1, 100);
        Deque<Aided> fixes = new ArrayDeque<>();
        Consumer<Aided> poor = GNSS_ONLY.andThen(s -> {
            if (!Double.isNaN(s.groundSpeed())) {
                fixes.add(new Aided().copyFrom(s));
                Aided late = fixes.size() > 2 ? fixes.remove() : s;
                long fix = Math.round(s.time() * 5);
                s.track(late.track())
                        .groundSpeed(fix % 5 != 0 ? Double.NaN : late.groundSpeed() + (fix % 85 == 0 ? 30 : 0));
            }
        });
        assertThat(rig.until(270, poor)).isLessThan(2);
    }

    @ParameterizedTest
    @EnumSource
    void noHintOrTheWrongOneHoldsTheTurnToo(Motion hint) {
        assertHoldsTheTurn(longTurn(EstimatorSettings.defaults().withMotion(hint), Vector3.ZERO, 1, 100), UNAIDED, 3);
    }

    /** The horizon is then that of the axes that were named. */
    @ParameterizedTest
    @ValueSource(strings = {"lbu", "bru", "frd"})
    void aWrongMountingDoesNoHarm(String letters) {
        Mounting mounting = Mounting.parse(letters);
        Quaternion namedFromTrue =
                mounting.frdFromSensor().times(Mounting.FLU.frdFromSensor().inverse());
        for (Consumer<Aided> inputs : List.of(AIRSPEED_ONLY, GNSS_ONLY, UNAIDED)) {
            Rig rig = longTurn(AIRCRAFT.withMounting(mounting), Vector3.ZERO, 1, 100);
            rig.until(240, inputs);
            assertThat(Poses.tiltError(rig.attitude.quaternion().times(namedFromTrue), rig.board.truth()))
                    .isLessThan(2);
            assertThat(rig.attitude.status()).isEqualTo(Status.OK);
        }
    }

    @Test
    void gnssHoldsATurnWithNoHint() {
        Rig rig = longTurn(EstimatorSettings.defaults(), GALE, 1, 100);
        rig.until(100, GNSS_ONLY);
        assertThat(rig.until(240, GNSS_ONLY)).isLessThan(2);
        assertThat(rig.statuses).containsExactly(Status.OK);
    }

    @Test
    void aBoatInWavesAndCurrent() {
        for (Consumer<Aided> inputs : List.of(GNSS_ONLY, UNAIDED, s -> s.track(Double.NaN))) {
            EstimatorSettings ground = EstimatorSettings.defaults().withMotion(Motion.GROUND);
            Rig rig = new Rig(ground, new Boat(), SimulatedChip.calibrated(Chip.MPU_6050, 1), 50);
            rig.until(5, inputs);
            assertThat(rig.until(300, inputs)).isLessThan(1.2);
            assertThat(rig.statuses).containsExactly(Status.OK);
        }
    }

    @Test
    void aCarMayReverse() {
        Ramps speed = Ramps.from(0).pulse(5, 30, 4, -4).then(40, 15, 15);
        Ramps turn = Ramps.from(0).pulse(12, 25, 2, 0.4).pulse(60, 75, 2, -0.2);
        Trajectory car = Rig.car(speed, turn);
        for (Consumer<Aided> inputs : List.of(GNSS_ONLY, UNAIDED, s -> s.track(Double.NaN))) {
            Rig rig = new Rig(
                    EstimatorSettings.defaults().withMotion(Motion.GROUND),
                    car,
                    SimulatedChip.calibrated(Chip.MPU_6050, 1),
                    100);
            assertThat(rig.until(90, inputs)).isLessThan(1.5);
        }
    }
}

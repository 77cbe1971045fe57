package dev.plumbline.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.calibration.Profile;
import dev.plumbline.estimation.Aid;
import dev.plumbline.estimation.Attitude;
import dev.plumbline.estimation.Estimator;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Filter;
import dev.plumbline.estimation.Outcome;
import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.SmoothingEstimator;
import dev.plumbline.estimation.Status;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.sensor.Affine;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.input.Tally;
import dev.plumbline.input.file.Log;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.recording.Replay;
import dev.plumbline.simulation.Flight;
import dev.plumbline.simulation.HandMotion;
import dev.plumbline.simulation.Ramps;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.simulation.SimulatedPlace;
import dev.plumbline.simulation.Trajectory;
import dev.plumbline.support.Notices;
import dev.plumbline.testing.Aided;
import dev.plumbline.testing.Await;
import dev.plumbline.testing.Poses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The public packages, used as a robot's program would. */
class LibraryTest {
    private static final EstimatorSettings DEFAULTS = EstimatorSettings.defaults();

    @TempDir
    Path folder;

    private static SimulatedBoard board(Trajectory trajectory) {
        return new SimulatedBoard(trajectory, SimulatedChip.calibrated(Chip.MPU_6050, 1), 100, 1);
    }

    private static Attitude run(Estimator estimator, SimulatedBoard board, double seconds, Consumer<ImuSample> meddle) {
        Attitude last = null;
        for (int i = 0; i < 100 * seconds; i++) {
            ImuSample sample = board.next();
            meddle.accept(sample);
            last = estimator.update(sample);
        }
        return last;
    }

    @ParameterizedTest
    @EnumSource
    void aFrozenTimeIsInvalidAndWhatItMissedIsFoundAgain(Filter filter) {
        Ramps roll = Ramps.from(0).then(5, 4, 40);
        SimulatedBoard board = board(t -> Poses.degrees(0, 0, roll.at(t)));
        Estimator estimator = Estimator.create(DEFAULTS.withFilter(filter));
        assertThat(run(estimator, board, 5, s -> {}).status()).isEqualTo(Status.OK);
        assertThat(run(estimator, board, 0.1, s -> s.time(5)).reasons()).containsExactly(Reason.BAD_CLOCK);
        assertThat(run(estimator, board, 4.9, s -> s.time(5)).status()).isEqualTo(Status.INVALID);
        assertThat(run(estimator, board, 0.1, s -> s.time(s.time() - 4.99)).status())
                .isEqualTo(Status.ALIGNING);
        Attitude found = run(estimator, board, 4, s -> s.time(s.time() - 4.99));
        assertThat(found.status()).isEqualTo(Status.OK);
        assertThat(found.rollDegrees()).isCloseTo(40, within(1.0));
    }

    @Test
    void timesThatAreSharedInSmallBatchesAreNotFrozen() {
        SimulatedBoard board = board(t -> Poses.degrees(0, 0, 20));
        Estimator estimator = Estimator.create(DEFAULTS);
        Consumer<ImuSample> coarse = s -> s.time(Math.floor(s.time() * 10 + 1e-6) / 10);
        run(estimator, board, 5, coarse);
        for (int i = 0; i < 100; i++) {
            assertThat(run(estimator, board, 0.01, coarse).status()).isEqualTo(Status.OK);
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e3, 1e9})
    void timesInAnotherUnitSaySo(double ticks) {
        Attitude attitude =
                run(Estimator.create(DEFAULTS), board(t -> Quaternion.IDENTITY), 1, s -> s.time(s.time() * ticks));
        assertThat(attitude.status()).isEqualTo(Status.INVALID);
        assertThat(attitude.reasons()).contains(Reason.BAD_CLOCK);
    }

    @Test
    void declinationNamesItsUnitAndNoReasonNamesAFlag() {
        assertThat(DEFAULTS.withDeclinationDegrees(2.5).declination()).hasValue(Math.toRadians(2.5));
        assertThatThrownBy(() -> DEFAULTS.withDeclinationRadians(14)).hasMessageContaining("radians");
        assertThat(Reason.values()).noneMatch(reason -> reason.explanation().matches(".*(--|plumbline ).*"));
    }

    @Test
    void aHeadingCanBeSetEvenWhileAligningAndResetAlignsAgain() {
        Ramps yaw = Ramps.from(0).then(4, 2, 30);
        SimulatedBoard board = board(t -> Poses.degrees(yaw.at(t), 10, -20));
        Estimator estimator = Estimator.create(DEFAULTS);
        estimator.setHeadingDegrees(350);
        assertThat(run(estimator, board, 8, s -> {}).yawDegrees()).isCloseTo(20, within(1.0));
        estimator.setHeadingDegrees(90);
        assertThat(run(estimator, board, 1, s -> {}).toString())
                .matches(
                        "t=8.990 s ok: yaw (90|89)\\.\\d \\(relative\\), pitch (9|10)\\.\\d, roll -(19|20)\\.\\d, tilt sigma .* degrees");
        estimator.reset();
        assertThat(run(estimator, board, 0.1, s -> {})).hasToString("t=9.090 s aligning");
        assertThat(run(estimator, board, 3, s -> {}).yawDegrees()).isCloseTo(90, within(1.0));
    }

    @Test
    void eventsAidTheHorizonAndGiveTheClimb() {
        Flight flight = Flight.steadyTurn(30, 100, Vector3.ZERO);
        SimulatedBoard board = board(flight);
        SimulatedPlace place = new SimulatedPlace(flight, 1);
        Estimator estimator = Estimator.create(DEFAULTS);
        Attitude attitude = run(estimator, board, 100, s -> {
            Aided speeds = new Aided();
            board.deliverEvents(speeds);
            if (!Double.isNaN(speeds.groundSpeed())) {
                estimator.velocity(s.time(), speeds.groundSpeed(), Math.toDegrees(speeds.track()), Double.NaN);
                estimator.airspeed(s.time(), speeds.airspeed());
            }
            if (place.moveTo(s.time())) {
                estimator.pressure(s.time(), place.pascals());
            }
        });
        assertThat(List.of(attitude.outcome(Aid.GNSS), attitude.outcome(Aid.AIRSPEED)))
                .containsOnly(Outcome.FUSED);
        assertThat(Math.toDegrees(attitude.quaternion().angleTo(board.truth()))).isLessThan(3);
        assertThat(attitude.climb()).isCloseTo(0, within(0.5));
        assertThat(attitude.pressureAltitude()).isCloseTo(place.fix().altitude(), within(1.0));
    }

    @Test
    void whatWasLearnedOutlivesTheProgram() throws IOException {
        Path file = folder.resolve("new/board.toml");
        assertThat(StateFile.load(file)).isEmpty();
        Consumer<ImuSample> biased = s -> s.gyro(s.gx(), s.gy(), s.gz() - 0.05);
        Ramps yaw = Ramps.from(0).then(5, 8, 90);
        Estimator first = Estimator.create(DEFAULTS);
        assertThat(first.learned()).isEmpty();
        run(first, board(t -> Poses.degrees(yaw.at(t), 0, 0)), 25, biased);
        StateFile.save(file, first.learned().orElseThrow());

        // A start in a steady turn, which without the bias would pass for rest.
        Estimator second =
                Estimator.create(DEFAULTS.withLearned(StateFile.load(file).orElseThrow()));
        assertThat(Math.toDegrees(run(second, board(t -> Poses.degrees(6 * t, 0, 0)), 10, biased)
                        .turnRate()))
                .isCloseTo(6, within(0.5));
        assertThatThrownBy(() -> StateFile.load(Files.writeString(file, "gyro_bias = [")))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("line 1");
    }

    @Test
    void aProfileCorrectsAndLevelsWithoutChangingTheCallersSample() throws IOException {
        Vector3 offset = new Vector3(1, -1, 0.5);
        Trajectory askew = t -> Poses.degrees(0, 8, 12);
        ImuSample up = board(askew).next();
        Calibration calibration = Calibration.NONE
                .withAccel(Affine.NONE.withOffset(offset))
                .withLevel(new Calibration.Level(new Vector3(up.ax(), up.ay(), up.az()).plus(offset), List.of(), 0));
        Path file = Files.writeString(
                folder.resolve("board.toml"), Profile.NONE.with(calibration).toml());
        Estimator estimator = CalibrationProfile.load(file).createEstimator(DEFAULTS);
        Attitude level = run(estimator, board(askew), 4, s -> s.accel(s.ax() + 1, s.ay() - 1, s.az() + 0.5));
        assertThat(new double[] {level.pitchDegrees(), level.rollDegrees()})
                .containsExactly(new double[2], within(0.7));
        ImuSample own = new ImuSample().at(4).gyro(0, 0, 0).accel(1, 2, 9);
        estimator.update(own);
        assertThat(own.ax()).isEqualTo(1);
        assertThatThrownBy(() -> CalibrationProfile.load(folder.resolve("none")))
                .hasMessageContaining("no such file");
    }

    @Test
    void theSmootherGivesEverySampleABetterAttitude() {
        HandMotion hand = new HandMotion();
        SimulatedBoard board = new SimulatedBoard(hand, SimulatedChip.stock(Chip.MPU_6050, 1), 100, 1);
        List<Attitude> smoothed = new ArrayList<>();
        List<Attitude> forward = new ArrayList<>();
        SmoothingEstimator smoother = SmoothingEstimator.create(DEFAULTS, smoothed::add);
        IntStream.range(0, 3000)
                .forEach(i -> forward.add(smoother.update(board.next()).snapshot()));
        smoother.finish();
        ToDoubleFunction<List<Attitude>> error = all -> all.stream()
                .mapToDouble(a -> Poses.tiltError(a.quaternion(), hand.attitude(a.time())))
                .sum();
        assertThat(smoothed).hasSameSizeAs(forward);
        assertThat(error.applyAsDouble(smoothed)).isLessThan(0.7 * error.applyAsDouble(forward));
    }

    @ParameterizedTest
    @ValueSource(strings = {"ULOG", "DATAFLASH", "MCAP_ZSTD", "recording-0.2.0.rec", "flight.csv"})
    void anyLogGivesTheAttitudeThatAReplayDoes(String name) throws IOException {
        Path file = name.contains(".")
                ? Path.of("test-data", name)
                : Files.write(
                        folder.resolve("log"),
                        dev.plumbline.input.binary.LargeLog.valueOf(name).bytes(1000));
        Estimate replayed = new Estimate();
        Replay.run(
                Log.file(file.toString()),
                PipelineSettings.DEFAULTS,
                new Tally(),
                Notices.NONE,
                replayed::copyFrom,
                null,
                done -> true);
        SensorLog log = SensorLog.of(file);
        Estimator estimator = Estimator.create(DEFAULTS.withMounting(log.mounting()));
        AtomicReference<Attitude> last = new AtomicReference<>();
        log.read(sample -> last.set(estimator.update(sample)), estimator);
        assertThat(last.get().time()).isEqualTo(replayed.time);
        assertThat(Poses.tiltError(last.get().quaternion(), replayed.quaternion()))
                .isLessThan(name.endsWith(".csv") ? 1e-3 : 1);
    }

    @Test
    void aLogThatNeedsAFlagSaysWhich() throws IOException {
        SensorLog log = SensorLog.of(Path.of("test-data/boards/i2cdevlib.txt"));
        assertThatThrownBy(log::mounting).isInstanceOf(IOException.class).hasMessageContaining("rate");
        assertThat(log.with("rate", "50").mounting()).isEqualTo(Mounting.FLU);
        assertThatThrownBy(() -> log.with("speed", "50")).hasMessageContaining("gyro-unit");
    }

    @Test
    void aViewTurnsInvalidWhenSamplesStopAndThreadsMayShareWhatItGives() {
        LiveAttitude view = new LiveAttitude();
        assertThat(view.get().status()).isEqualTo(Status.INVALID);
        Attitude last = run(Estimator.create(DEFAULTS), board(new HandMotion()), 20, s -> {});
        Attitude shared = last.snapshot();
        Supplier<List<Double>> read = () -> List.of(shared.turnRate(), shared.yawDegrees(), shared.rollDegrees());
        assertThat(IntStream.range(0, 200_000)
                        .parallel()
                        .mapToObj(i -> read.get())
                        .distinct())
                .hasSize(1);
        view.publish(last);
        assertThat(view.get().rollDegrees()).isEqualTo(last.rollDegrees());
        Await.until(view.get()::toString, () -> {
            view.publish(last);
            return view.get().has(Reason.NO_DATA);
        });
    }
}

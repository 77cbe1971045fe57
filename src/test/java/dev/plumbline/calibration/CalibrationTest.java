package dev.plumbline.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.estimation.Attitude;
import dev.plumbline.estimation.Estimator;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.imu.sensor.Corrector;
import dev.plumbline.simulation.Distortion;
import dev.plumbline.simulation.HandMotion;
import dev.plumbline.simulation.Ramps;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.simulation.Trajectory;
import dev.plumbline.support.Failure;
import dev.plumbline.testing.Poses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CalibrationTest {
    private static final SimulatedChip BOARD = SimulatedChip.stock(Chip.ICM_20948, 3);
    private static final SimulatedChip CHEAP = SimulatedChip.stock(Chip.MPU_6050, 3);

    /** Three seconds in each pose and two between, with a hand's tremor on the way. */
    static Trajectory through(List<Quaternion> poses) {
        Ramps move = Ramps.from(0).then(3, 2, 1);
        return new Trajectory() {
            @Override
            public Quaternion attitude(double t) {
                int i = Math.min(poses.size() - 1, (int) (Math.max(0, t) / 5));
                return poses.get(i).slerp(poses.get(Math.min(poses.size() - 1, i + 1)), move.at(t - 5 * i));
            }

            @Override
            public Vector3 velocity(double t) {
                double u = move.at(Math.max(0, t) % 5);
                return new Vector3(Math.sin(7 * t), Math.sin(5 * t), Math.cos(6 * t)).times(0.3 * u * (1 - u));
            }
        };
    }

    private static List<Quaternion> randomPoses(int count, long seed) {
        Random r = new Random(seed);
        return Stream.generate(
                        () -> new Quaternion(r.nextGaussian(), r.nextGaussian(), r.nextGaussian(), r.nextGaussian()))
                .limit(count)
                .toList();
    }

    private static Readings record(
            Trajectory motion, SimulatedChip simulated, double seconds, Consumer<ImuSample> meddle) {
        SimulatedBoard board = new SimulatedBoard(motion, simulated, 100, 1);
        Readings readings = new Readings();
        for (int i = 0; i < 100 * seconds; i++) {
            ImuSample sample = board.next();
            meddle.accept(sample);
            readings.add(sample);
        }
        return readings;
    }

    private static Readings record(List<Quaternion> poses, SimulatedChip simulated) {
        return record(through(poses), simulated, 5 * poses.size() - 2, s -> {});
    }

    /** Each step goes through the file's text, as it does between commands. */
    private static Calibration calibrate(Readings readings, Calibration known, CalibrationStep... steps) {
        Calibration result = known;
        for (CalibrationStep step : steps) {
            String text = Profile.NONE
                    .with(step.fit(readings, new CalibrationStep.Context(result, Mounting.FLU, true, false))
                            .calibration())
                    .toml();
            result = Profile.of(new TomlFile("test", text)).calibration();
        }
        return result;
    }

    private static Attitude settle(Calibration calibration, SimulatedChip simulated, Quaternion pose) {
        SimulatedBoard board = new SimulatedBoard(t -> pose, simulated, 100, 2);
        Estimator estimator =
                Estimator.create(EstimatorSettings.defaults().withMounting(calibration.mounting(Mounting.FLU)));
        Corrector corrector = new Corrector(calibration);
        Attitude attitude = null;
        for (int i = 0; i < 800; i++) {
            ImuSample sample = board.next();
            corrector.correct(sample);
            attitude = estimator.update(sample);
        }
        return attitude;
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void thirtyPosesByHandMeetTheFiguresInEitherOrder(boolean cheap) {
        SimulatedChip simulated =
                cheap ? new SimulatedChip(Chip.ICM_20948, CHEAP.gyro(), CHEAP.accel(), CHEAP.mag()) : BOARD;
        Random random = new Random(4);
        Readings readings = record(
                through(randomPoses(30, 1)),
                simulated,
                148,
                s -> s.mag(s.mx() + (random.nextInt(50) == 0 ? 300 : 0), s.my(), s.mz()));
        Calibration found = cheap
                ? calibrate(
                        readings, Calibration.NONE, CalibrationStep.ACCEL, CalibrationStep.GYRO, CalibrationStep.MAG)
                : calibrate(
                        readings, Calibration.NONE, CalibrationStep.MAG, CalibrationStep.GYRO, CalibrationStep.ACCEL);
        // Nothing that the board senses shows how its own axes sit on the vehicle; levelling does.
        Quaternion level = Quaternion.IDENTITY;
        found = calibrate(record(List.of(level, Poses.degrees(0, 30, 0)), simulated), found, CalibrationStep.LEVEL);
        for (Quaternion pose : randomPoses(8, 2)) {
            Quaternion seen = settle(found, simulated, pose).quaternion();
            assertThat(Poses.tiltError(seen, pose)).isLessThan(0.2);
            assertThat(Poses.totalError(seen, pose)).isLessThan(1);
        }
        for (Vector3 axis : List.of(Vector3.X, Vector3.Y, Vector3.Z)) {
            assertThat(found.gyro().apply(simulated.gyro().apply(axis.times(3))).norm() / 3)
                    .isCloseTo(1, within(0.002));
        }
    }

    @Test
    void sixFacesGiveBiasAndScale() {
        List<Quaternion> faces = List.of(
                Poses.degrees(0, 0, 0),
                Poses.degrees(0, 90, 0),
                Poses.degrees(0, 0, 90),
                Poses.degrees(0, 0, 180),
                Poses.degrees(0, -90, 0),
                Poses.degrees(0, 0, -90));
        assertThat(calibrate(record(faces, CHEAP), Calibration.NONE, CalibrationStep.ACCEL)
                        .accel()
                        .offset()
                        .minus(CHEAP.accel().bias())
                        .norm())
                .isLessThan(0.03);
    }

    @Test
    void levelCirclesGiveALevelHeading() {
        SimulatedChip boat = new SimulatedChip(
                Chip.ICM_20948,
                Distortion.NONE,
                Distortion.NONE,
                new Distortion(
                        new Vector3(1.1, 0.05, 0), new Vector3(0.05, 0.9, 0), Vector3.Z, new Vector3(25, -14, 0)));
        Calibration found = calibrate(
                record(t -> Poses.degrees(12 * t, 0, 3 * Math.sin(t)), boat, 60, s -> {}),
                Calibration.NONE,
                CalibrationStep.MAG);
        for (int heading = 0; heading < 360; heading += 70) {
            assertThat(Poses.totalError(
                            settle(found, boat, Poses.degrees(heading, 0, 0)).quaternion(),
                            Poses.degrees(heading, 0, 0)))
                    .isLessThan(1.5);
        }
    }

    @Test
    void aMountingAtAnyAngleIsFoundAndAHeadingOffsetAdds() {
        Quaternion askew = Poses.degrees(130, -50, 70);
        SimulatedChip perfect = SimulatedChip.perfect(Chip.ICM_20948);
        Calibration found = calibrate(
                record(List.of(askew, Poses.degrees(0, 20, 0).times(askew)), perfect),
                Calibration.NONE,
                CalibrationStep.LEVEL);
        assertThat(Poses.totalError(
                        settle(found, perfect, Poses.degrees(40, 10, 30).times(askew))
                                .quaternion(),
                        Poses.degrees(40, 10, 30)))
                .isLessThan(0.6);
        Calibration offset = found.withLevel(
                new Calibration.Level(found.level().up(), found.level().noseUp(), Math.toRadians(7)));
        assertThat(settle(offset, perfect, Poses.degrees(40, 0, 0).times(askew)).yawDegrees())
                .isCloseTo(47, within(0.6));
    }

    @Test
    void temperatureIsFittedAndNotExtrapolated() {
        Calibration found = calibrate(
                record(
                        t -> Quaternion.IDENTITY,
                        CHEAP,
                        300,
                        s -> s.gyro(s.gx() + 0.002 * s.temperature(), s.gy(), s.gz())),
                Calibration.NONE,
                CalibrationStep.TEMPERATURE);
        assertThat(found.warming().slope().x()).isCloseTo(0.002, within(1.5e-4));
        ImuSample hot = new ImuSample()
                .at(0)
                .gyro(CHEAP.gyro().bias().x() + 0.002 * found.warming().to(), 0, 0)
                .temperature(80);
        new Corrector(found).correct(hot);
        assertThat(hot.gx()).isCloseTo(0, within(6e-4));
    }

    @Test
    void theAllanDeviationGivesTheChipsNoise() {
        Calibration.Noise noise = calibrate(
                        record(t -> Quaternion.IDENTITY, BOARD, 200, s -> {}), Calibration.NONE, CalibrationStep.NOISE)
                .noise();
        assertThat(noise.gyro() / Chip.ICM_20948.gyroNoise()).isCloseTo(1, within(0.07));
        assertThat(noise.accel() / Chip.ICM_20948.accelNoise()).isCloseTo(1, within(0.07));
    }

    @ParameterizedTest
    @CsvSource({
        "GYRO, true, moved",
        "NOISE, true, moved",
        "LEVEL, true, moved",
        "ACCEL, false, too few",
        "MAG, false, full circle",
        "TEMPERATURE, false, changed by only"
    })
    void refusesWhatTheDataCannotSupport(CalibrationStep step, boolean moving, String words) {
        Readings readings =
                record(moving ? t -> new HandMotion().attitude(t + 20) : t -> Quaternion.IDENTITY, BOARD, 30, s -> {});
        assertThatThrownBy(() -> calibrate(readings, Calibration.NONE, step))
                .isInstanceOf(Failure.class)
                .hasMessageContaining(words);
    }

    @Test
    void aDamagedProfileIsNamedWithItsLine() throws IOException {
        String good = Files.readString(Path.of("test-data/profile-v1.toml"));
        assertThat(Profile.of(new TomlFile("p", good)).toml()).isEqualTo(good);
        assertThatThrownBy(() -> Profile.of(new TomlFile("p", good.replaceFirst("offset = \\[", "offset = [1, "))))
                .hasMessageContaining("line 7")
                .hasMessageContaining("three numbers");
        assertThatThrownBy(() -> Profile.of(new TomlFile("p", good.replaceFirst("offset =", "ofset ="))))
                .hasMessageContaining("did you mean gyro.offset");
        assertThatThrownBy(() -> Profile.of(new TomlFile("p", good.replace("version = 1", "version = 2"))))
                .hasMessageContaining("upgrade");
        assertThatThrownBy(() -> Profile.of(new TomlFile("p", good)).requireChip("MPU-6050"))
                .hasMessageContaining("line 3")
                .hasMessageContaining("another chip");
    }

    /** {@code -Dexample} writes the result of every step on one simulated board to {@code calibration/example.toml}. */
    @Test
    void everyStepKeepsTheOthers() throws IOException {
        Calibration all = calibrate(
                record(randomPoses(30, 1), BOARD),
                Calibration.NONE.withChip("ICM-20948"),
                CalibrationStep.GYRO,
                CalibrationStep.ACCEL,
                CalibrationStep.MAG);
        all = calibrate(
                record(List.of(Quaternion.IDENTITY, Poses.degrees(0, 30, 0)), BOARD), all, CalibrationStep.LEVEL);
        all = calibrate(
                record(t -> Quaternion.IDENTITY, BOARD, 200, s -> {}),
                all,
                CalibrationStep.TEMPERATURE,
                CalibrationStep.NOISE);
        assertThat(Profile.NONE.with(all).toml())
                .contains("[gyro]", "[accel]", "[mag]", "[level]", "[temperature]", "[noise]");
        if (System.getProperty("example") != null) {
            Files.writeString(
                    Path.of("calibration/example.toml"), Profile.NONE.with(all).toml());
        }
    }
}

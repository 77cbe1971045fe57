package dev.plumbline.daemon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.calibration.Profile;
import dev.plumbline.calibration.TomlFile;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Filter;
import dev.plumbline.framing.BoardFrame;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.input.Origin;
import dev.plumbline.input.Tally;
import dev.plumbline.output.LatestAttitude;
import dev.plumbline.output.file.WireEncoder;
import dev.plumbline.pipeline.Pipeline;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.simulation.Flight;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.simulation.Trajectory;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import dev.plumbline.testing.Poses;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The page's buttons, on a real pipeline. */
class ControlsTest {
    private static final Trajectory STILL = t -> Poses.degrees(0, 3, -2);
    private static final Consumer<ImuSample> BIASED = s -> s.gyro(s.gx(), s.gy(), s.gz() + Math.toRadians(4));

    @TempDir
    Path folder;

    private Instance.Kind kind = Instance.Kind.BOARD;
    private Chip chip = Chip.ICM_20948;

    private Path file() {
        return folder.resolve("state/calibration.toml");
    }

    private Calibration saved() {
        return Profile.of(TomlFile.read(file())).calibration();
    }

    private final class Bench {
        // So slow a clock that a busy machine cannot make the attitude stale.
        final LatestAttitude latest = new LatestAttitude(1e-5);
        final Controls controls;
        final Pipeline pipeline;
        final SimulatedBoard board;
        final WireEncoder encoder;

        Bench(Filter filter, double hertz, Trajectory motion) {
            PipelineSettings settings = PipelineSettings.DEFAULTS.withEstimator(
                    EstimatorSettings.defaults().withFilter(filter));
            controls = new Controls(
                    new Instance("test", settings, () -> "", kind, kind == Instance.Kind.BOARD ? file() : null, null),
                    latest,
                    Notices.NONE);
            pipeline = new Pipeline(settings, Origin.LOG, new Tally(), Notices.NONE, latest);
            pipeline.tap(controls);
            board = new SimulatedBoard(motion, SimulatedChip.perfect(chip), hertz, 1);
            encoder = new WireEncoder(BoardFrame.widest(chip, hertz));
        }

        Bench run(double seconds, Consumer<ImuSample> meddle) {
            byte[] bytes = new byte[256];
            for (int i = 0; i < seconds * board.hertz(); i++) {
                Profile decided = controls.collect();
                if (decided != null) {
                    pipeline.restart(decided);
                }
                ImuSample sample = board.next();
                meddle.accept(sample);
                ByteBuffer frames = encoder.encode(sample);
                frames.get(bytes, 0, frames.limit());
                pipeline.accept(bytes, frames.limit(), 0);
            }
            return this;
        }

        Bench run(double seconds) {
            return run(seconds, s -> {});
        }

        String press(String button) {
            return controls.actions().get(button).get();
        }

        void refuses(String button, String words) {
            assertThatThrownBy(() -> press(button)).isInstanceOf(Failure.class).hasMessageContaining(words);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "CLASSIC, 100, 0",
        "CLASSIC, 5, 0",
        "CLASSIC, 100, 0.3",
        "ADAPTIVE, 100, 0",
        "ADAPTIVE, 5, 0",
        "ADAPTIVE, 100, 0.3",
        "ADAPTIVE, 20, 0.3"
    })
    void restIsAccepted(Filter filter, double hertz, double vibration) {
        Random r = new Random(1);
        Consumer<ImuSample> shaken = BIASED.andThen(s -> s.accel(
                s.ax() + vibration * r.nextGaussian(),
                s.ay() + vibration * r.nextGaussian(),
                s.az() + vibration * r.nextGaussian()));
        Bench bench = new Bench(filter, hertz, STILL);
        for (int press = 0; press < 5; press++) {
            assertThat(bench.run(15, shaken).press("zero-gyro")).contains("zeroed");
            assertThat(Math.toDegrees(saved().gyro().offset().z())).isCloseTo(4, within(0.1));
        }
    }

    @ParameterizedTest
    @EnumSource
    void soIsASecondTap(Filter filter) {
        Bench bench = new Bench(filter, 100, STILL).run(10, BIASED);
        bench.press("level");
        assertThat(bench.run(0.2, BIASED).press("level")).contains("Levelled");
        assertThat(bench.run(0.2, BIASED).press("zero-gyro")).contains("zeroed");
    }

    @ParameterizedTest
    @EnumSource
    void aSteadyTurnIsRefusedEvenJustAfterAPress(Filter filter) {
        chip = Chip.MPU_6050;
        Bench bench = new Bench(filter, 100, t -> Poses.degrees(3 * Math.max(0, t - 11), 0, 0)).run(10, BIASED);
        bench.press("level");
        bench.run(1.5, BIASED).run(0.5, BIASED).refuses("zero-gyro", "turned or tilted just now");
        bench.run(4, BIASED).refuses("zero-gyro", "turn since the last press");
    }

    @Test
    void aTurnThatHidesTheBiasIsStillATurnToTheClassicFilter() {
        chip = Chip.MPU_6050;
        new Bench(Filter.CLASSIC, 100, t -> Poses.degrees(3 * Math.max(0, t - 5), 0, 0))
                .run(10, BIASED)
                .refuses("zero-gyro", "first steady reading");
    }

    @Test
    void theCompassShowsTheClassicFilterATurnThatItStartedIn() {
        new Bench(Filter.CLASSIC, 100, t -> Poses.degrees(4 * t, 0, 0)).run(10).refuses("zero-gyro", "compass");
    }

    @Test
    void noMomentOfAFlightPassesForRest() {
        Trajectory flight = Flight.circuit();
        Bench bench = new Bench(Filter.ADAPTIVE, 50, flight).run(40);
        for (int t = 40; t < 160; t += 2) {
            assertThat(flight.velocity(t).norm()).isGreaterThan(5);
            bench.refuses("level", "while moving");
            bench.refuses("reset", "under way");
            bench.run(2);
        }
    }

    @ParameterizedTest
    @EnumSource
    void resetNeedsSamples(Filter filter) {
        Bench bench = new Bench(filter, 100, STILL);
        bench.refuses("reset", "no samples");
        assertThat(bench.run(10, BIASED).press("reset")).contains("Aligning");
    }

    @Test
    void resetIsRefusedInATurnUnderTheClassicFilter() {
        new Bench(Filter.CLASSIC, 100, Flight.steadyTurn(25, 180, Vector3.ZERO))
                .run(120)
                .refuses("reset", "turn");
    }

    @ParameterizedTest
    @CsvSource({"1, 4", "3, 7"})
    void aBoatThatRocksIsLevelledOnTheMeanOfTheWaves(double degrees, double period) {
        Trajectory moored = t -> Poses.degrees(
                0, 3 + degrees / 2 * Math.sin(1.3 * t), -2 + degrees * Math.sin(2 * Math.PI * t / period));
        Bench bench = new Bench(Filter.ADAPTIVE, 50, moored).run(10);
        bench.refuses("level", "moving");
        assertThat(bench.run(50).press("level")).contains("mean of the waves, to about 0.");
        assertThat(Poses.tiltError(
                        saved().mounting(Mounting.FLU).frdFromSensor(),
                        Poses.degrees(0, 3, -2).times(Mounting.FLU.frdFromSensor())))
                .isLessThan(0.2);
        bench.refuses("zero-gyro", "moving");
    }

    @Test
    void aSpeedIsNamed() {
        Bench bench = new Bench(Filter.CLASSIC, 100, STILL).run(10);
        bench.pipeline.receive(new GnssFix().at(Double.NaN).groundSpeed(50).track(0));
        bench.run(0.5).refuses("level", "50 m/s");
        assertThat(bench.run(4).press("level")).contains("Levelled");
    }

    @Test
    void aStuckSensorIsNamed() {
        new Bench(Filter.ADAPTIVE, 100, STILL)
                .run(10)
                .run(3, s -> s.gyro(0.01, 0, 0).accel(0, 0, 9.8))
                .refuses("level", "stuck");
    }

    @Test
    void whatWasWrittenMeanwhileIsKept() throws IOException {
        Bench bench = new Bench(Filter.ADAPTIVE, 100, STILL).run(10);
        Files.createDirectories(file().getParent());
        Files.writeString(file(), "version = 1\n[level]\nheading_offset = 12\n");
        bench.press("level");
        assertThat(Math.toDegrees(saved().level().headingOffset())).isCloseTo(12, within(1e-9));
        assertThat(saved().level().up()).isNotNull();
        assertThat(bench.controls.collect().calibration().level().headingOffset())
                .isPositive();

        Files.writeString(file(), "version = 1\nchip = 'MPU-6050'\n");
        bench.refuses("level", "another chip");
        Files.writeString(file(), "version = [");
        bench.refuses("level", "line 1");
        assertThat(file()).hasContent("version = [");
    }

    @Test
    void aFolderThatCannotBeMadeIsNamedForItsCause() throws IOException {
        Files.createSymbolicLink(folder.resolve("state"), Files.createFile(folder.resolve("plain")));
        new Bench(Filter.ADAPTIVE, 100, STILL).run(10).refuses("level", "a file is in the way");
    }

    @Test
    void theDemoAdvisesNoFlags() {
        kind = Instance.Kind.SIMULATION;
        assertThat(new Bench(Filter.ADAPTIVE, 100, STILL).run(10).press("level"))
                .isEqualTo("Levelled. This lasts until the demo stops.");
        new Bench(Filter.ADAPTIVE, 100, t -> Poses.degrees(0, 0, 45))
                .run(10)
                .refuses("level", "wait until it is level");
    }

    @Test
    void aCompassCalibrationNeedsSamplesAndACompass() {
        chip = Chip.MPU_6050;
        Bench bench = new Bench(Filter.CLASSIC, 50, STILL);
        bench.refuses("compass/start", "no samples");
        bench.run(5).refuses("compass/start", "no compass");
        assertThat(bench.controls.guide()).isEmpty();
    }

    /** Twenty-five minutes of waiting, or of weaving, come before the circles, and a second press after them. */
    @ParameterizedTest
    @CsvSource({"0", "30"})
    void circlesCountHoweverLateTheyCome(double weave) {
        Trajectory motion = t -> Quaternion.about(
                Vector3.Z, Math.toRadians(t < 1500 ? weave * Math.sin(t * Math.PI / 10) : 12 * (t - 1500)));
        Consumer<ImuSample> iron = s -> s.mag(s.mx() + 25, s.my() - 18, s.mz() + 30);
        Bench bench = new Bench(Filter.CLASSIC, 50, motion).run(5, iron);
        bench.press("compass/start");
        bench.refuses("compass/finish", "too few");
        assertThat(bench.run(1495, iron).controls.guide().orElseThrow().enough())
                .isFalse();
        assertThat(bench.run(60, iron).press("compass/start")).contains("already under way");
        assertThat(bench.controls.guide().orElseThrow().enough()).isTrue();
        bench.press("compass/finish");
        assertThat(saved().mag().offset().minus(new Vector3(25, -18, 0)).norm()).isLessThan(0.7);
        assertThat(bench.controls.guide()).isEmpty();
    }
}

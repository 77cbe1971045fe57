package dev.plumbline.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.analysis.Inspection;
import dev.plumbline.analysis.Survey;
import dev.plumbline.calibration.Profile;
import dev.plumbline.calibration.TomlFile;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Learned;
import dev.plumbline.estimation.Motion;
import dev.plumbline.framing.BoardFrame;
import dev.plumbline.framing.RecordFile;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.event.Event;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.event.TrueHeading;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.input.Origin;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.Tally;
import dev.plumbline.input.file.Log;
import dev.plumbline.output.AttitudeSink;
import dev.plumbline.output.file.WireEncoder;
import dev.plumbline.pipeline.Pipeline;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.simulation.Flight;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.support.Notices;
import dev.plumbline.testing.Aided;
import dev.plumbline.testing.Await;
import dev.plumbline.testing.BoardLogs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecorderTest {
    private static final PipelineSettings SETTINGS = new PipelineSettings(
            ReadingOptions.NONE,
            EstimatorSettings.defaults().withMotion(Motion.AIRCRAFT).withDeclinationRadians(0.1234567),
            Mounting.parse("flu"),
            Profile.NONE,
            Map.of("some-board", new Learned(Vector3.ZERO, 0.002, false, Vector3.X, Vector3.Y)),
            false,
            Set.of(),
            Double.NaN);

    @TempDir
    Path folder;

    private final List<String> notices = new CopyOnWriteArrayList<>();

    private static AttitudeSink into(List<String> rows) {
        return e -> rows.add(e.time + " " + e.nedFromBody.w + " " + e.nedFromBody.x + " " + e.nedFromBody.z + " "
                + e.tiltSigma + " " + e.status());
    }

    /** A flight with a slow clock, in reads that split frames, with GNSS fixes, headings, a button and an unplugging. */
    private List<String> fly(Path where, boolean wire, double seconds, long limit) {
        List<String> live = new ArrayList<>();
        Tally tally = new Tally();
        Pipeline pipeline = new Pipeline(SETTINGS, Origin.LIVE, tally, Notices.NONE, into(live));
        SimulatedBoard board =
                new SimulatedBoard(Flight.circuit(), SimulatedChip.calibrated(Chip.ICM_20948, 1), 100, 1);
        WireEncoder encoder = new WireEncoder(BoardFrame.widest(board.chip(), 100));
        ByteBuffer pending = ByteBuffer.allocate(4096);
        Random random = new Random(1);
        try (Recorder recorder = new Recorder(where, limit, pipeline, SETTINGS, tally, notices::add)) {
            for (int i = 0; i < 100 * seconds; i++) {
                Aided aided = Aided.next(board);
                ImuSample s = aided.after(encoder);
                if (i % 20 == 0) {
                    GnssFix fix = new GnssFix()
                            .groundSpeed(aided.groundSpeed())
                            .track(aided.track())
                            .variation(0.1);
                    recorder.receive(fix);
                    pipeline.receive(fix);
                }
                if (i % 10 == 0 && i < 500) {
                    Event heading = new TrueHeading().set(Double.NaN, 2);
                    recorder.receive(heading);
                    pipeline.receive(heading);
                }
                if (i == 250) {
                    Profile zeroed =
                            Profile.NONE.with(Calibration.NONE.withGyroBias(new Vector3(0.001, 0, 0), Double.NaN));
                    recorder.restart(zeroed);
                    pipeline.restart(zeroed);
                }
                if (i == 2000) {
                    recorder.streamBreak();
                    pipeline.finish();
                }
                pending.put(
                        wire
                                ? encoder.encode(s)
                                : ByteBuffer.wrap(
                                        BoardLogs.all().get(3).encoder().apply(s)));
                byte[] read = new byte[pending.position() - random.nextInt(20)];
                pending.flip().get(read).compact();
                recorder.bytes(read, read.length, 1.015 * s.time());
                pipeline.accept(read, read.length, 1.015 * s.time());
            }
        }
        return live;
    }

    private List<String> replay(Path path) {
        List<String> rows = new ArrayList<>();
        Replay.run(
                Log.file(path.toString()),
                PipelineSettings.DEFAULTS,
                new Tally(),
                notices::add,
                into(rows),
                null,
                done -> true);
        return rows;
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theFolderAndEachFileAloneGiveTheLiveAttitudeExactly(boolean wire) {
        List<String> live = fly(folder, wire, 50, wire ? 2_500_000 : 5_000_000);
        Await.until(notices::toString, () -> replay(folder).size() == live.size());
        assertThat(replay(folder).equals(live)).isTrue();
        assertThat(RecordFile.find(folder)).hasSizeGreaterThan(2);
        List<String> oneByOne = RecordFile.find(folder).stream()
                .flatMap(file -> replay(file).stream())
                .toList();
        assertThat(oneByOne.equals(live)).as("%s", notices).isTrue();
    }

    @Test
    void aFlagReplacesOnlyItsOwnSetting() {
        PipelineSettings given = new PipelineSettings(
                ReadingOptions.NONE,
                EstimatorSettings.defaults(),
                null,
                Profile.NONE,
                Map.of(),
                false,
                Set.of(PipelineSettings.Named.MOTION),
                Double.NaN);
        assertThat(SettingsText.of(given.over(SETTINGS)))
                .isEqualTo(SettingsText.of(
                        SETTINGS.withEstimator(SETTINGS.estimator().withMotion(Motion.AUTO))));
        assertThat(SettingsText.of(PipelineSettings.DEFAULTS.over(SETTINGS))).isEqualTo(SettingsText.of(SETTINGS));
    }

    @Test
    void aFileCutAtAnyByteReplaysUpToThere(@TempDir Path other) throws IOException {
        List<String> live = fly(folder, true, 3, 1_000_000);
        Await.until(notices::toString, () -> replay(folder).size() == live.size());
        byte[] whole = Files.readAllBytes(RecordFile.find(folder).get(0));
        for (int cut = 1; cut < 130; cut++) {
            List<String> rows = replay(Files.write(other.resolve("cut.rec"), Arrays.copyOf(whole, whole.length - cut)));
            assertThat(rows).hasSizeGreaterThan(live.size() - 8).isEqualTo(live.subList(0, rows.size()));
        }
    }

    @Test
    void itKeepsUnderItsCapAndDeletesOnlyItsOwn() throws IOException {
        Path foreign = Files.writeString(folder.resolve("plumbline-00000001.rec"), "somebody else's");
        fly(folder, false, 80, 1_000_000);
        Await.until(
                notices::toString,
                () -> RecordFile.number(RecordFile.find(folder).get(0)) > 2);
        assertThat(RecordFile.find(folder).stream()
                        .mapToLong(file -> file.toFile().length())
                        .sum())
                .isLessThan(1_000_000);
        assertThat(foreign).hasContent("somebody else's");
    }

    @Test
    void aDiskThatFailsCostsNoAttitudeAndIsReportedOnce() throws IOException {
        assertThat(fly(Files.writeString(folder.resolve("a file"), "").resolve("below"), true, 30, 1_000_000))
                .hasSizeGreaterThan(2990);
        Await.until(notices::toString, () -> !notices.isEmpty());
        assertThat(notices).singleElement().asString().contains("carries on");
    }

    /** {@code -Dexample} made the sample, once. Its file opens with state, which a later release may not be able to use. */
    @Test
    void version1StillOpensWhole() throws IOException {
        Path sample = Path.of("test-data/recording-v1.rec");
        if (System.getProperty("example") != null) {
            fly(folder, true, 24, 1_000_000);
            Files.copy(RecordFile.find(folder).get(1), sample, StandardCopyOption.REPLACE_EXISTING);
        }
        List<Byte> kinds = new ArrayList<>();
        RecordFile.read(sample, (kind, payload) -> kinds.add(kind));
        assertThat(kinds).contains(RecordFile.LEARNED, RecordFile.STATE, RecordFile.GNSS);
        // That many frames lie wholly inside it. One more began in the file before, and needs the decoder's state.
        assertThat(replay(sample)).hasSizeBetween(910, 911);
        assertThat(notices).noneMatch(line -> line.contains("cut short"));
    }

    @Test
    void aReleaseThatCannotUseTheStateStillStartsFromTheLearnedBias(@TempDir Path other) {
        fly(folder, true, 30, 2_000_000);
        List<Learned> recorded = new ArrayList<>();
        try (RecordWriter copy = new RecordWriter(other, 1_000_000, notices::add)) {
            RecordFile.read(RecordFile.find(folder).get(1), (kind, payload) -> {
                if (kind == RecordFile.LEARNED) {
                    recorded.add(LearnedFile.of(new TomlFile(
                            "",
                            StandardCharsets.UTF_8.decode(payload.duplicate()).toString())));
                }
                return copy.add(kind, kind == RecordFile.STATE ? ByteBuffer.allocate(8) : payload);
            });
        }
        List<Vector3> biases = new ArrayList<>();
        Replay.run(
                Log.file(other.toString()),
                PipelineSettings.DEFAULTS,
                new Tally(),
                notices::add,
                e -> biases.add(e.gyroBias()),
                null,
                done -> true);
        assertThat(notices).anyMatch(line -> line.contains("another release"));
        assertThat(recorded.get(0).gyroBias().norm()).isPositive();
        assertThat(biases.get(0)).isEqualTo(recorded.get(0).gyroBias());
    }

    /** Any byte at all, of this release's file and of each earlier one's. */
    @ParameterizedTest
    @ValueSource(strings = {"", "recording-0.2.0.rec", "recording-9baf826/plumbline-00000001.rec"})
    void aFlippedByteCostsOnlyItsOwnRecord(String sample, @TempDir Path other) throws IOException {
        if (sample.isEmpty()) {
            List<String> live = fly(folder, true, 8, 100_000_000);
            Await.until(notices::toString, () -> replay(folder).size() == live.size());
        }
        Path sound = sample.isEmpty() ? RecordFile.find(folder).get(0) : Path.of("test-data", sample);
        byte[] whole = Files.readAllBytes(sound);
        int samples = replay(sound).size();
        Random random = new Random(1);
        for (int trial = 0; trial < 40; trial++) {
            int place = trial < 4 ? 4 * trial : trial < 8 ? random.nextInt(400) : random.nextInt(whole.length);
            byte[] spoilt = whole.clone();
            spoilt[place] ^= (byte) 0xFF;
            Survey survey = new Survey();
            Replay.run(
                    Log.file(Files.write(other.resolve("a.rec"), spoilt).toString()),
                    PipelineSettings.DEFAULTS,
                    survey.tally(),
                    Notices.NONE,
                    e -> {},
                    survey,
                    done -> true);
            assertThat(survey.tally().samples()).as("byte %d", place).isBetween(samples - 30L, (long) samples);
            Inspection inspection = new Inspection(survey, false);
            assertThat(inspection.findings().stream()
                            .anyMatch(finding -> finding.kind().equals("damaged")))
                    .as("byte %d", place)
                    .isEqualTo(place > 8);
            assertThat((long) inspection.fields().get("gaps")).isGreaterThanOrEqualTo(place > 8 ? 1 : 0);
        }
    }

    @Test
    void aFlightWhoseFirstFileIsLostIsStillItsOwnAndKeepsItsName() throws IOException {
        fly(folder, true, 3, 3_000_000);
        int before = RecordFile.find(folder).size();
        fly(folder, true, 45, 3_000_000);
        Log log = Log.file(folder.toString());
        List<String> names = RecordedFlight.of(log, SETTINGS).stream()
                .map(RecordedFlight::name)
                .toList();
        assertThat(names).hasSize(2).doesNotHaveDuplicates();
        Files.delete(RecordFile.find(folder).get(before));
        assertThat(RecordedFlight.of(log, SETTINGS))
                .extracting(RecordedFlight::name)
                .isEqualTo(names);
        Files.delete(RecordFile.find(folder).get(0));
        assertThat(RecordedFlight.of(log, SETTINGS))
                .extracting(RecordedFlight::name)
                .containsExactly(names.get(1));
    }
}

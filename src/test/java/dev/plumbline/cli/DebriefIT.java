package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.geometry.Frame;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.input.Origin;
import dev.plumbline.input.Tally;
import dev.plumbline.input.file.Log;
import dev.plumbline.pipeline.Pipeline;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.recording.RecordedFlight;
import dev.plumbline.recording.Recorder;
import dev.plumbline.support.Notices;
import dev.plumbline.support.Words;
import dev.plumbline.testing.Json;
import dev.plumbline.testing.Product;
import dev.plumbline.testing.Table;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DebriefIT {
    private static final Path HAND = Path.of("test-data/hand.csv");
    private static final Path TRUTH = Path.of("test-data/hand.truth.csv.gz");

    @TempDir
    Path folder;

    private static Product.Result succeed(Object... args) throws Exception {
        Product.Result result = Product.run(args);
        assertThat(result.status()).as(result.err()).isZero();
        return result;
    }

    @Test
    void aLogWithQuaternionColumnsIsItsOwnReference() throws Exception {
        List<String> lines = Files.readAllLines(HAND);
        Table truth = Table.read(TRUTH);
        StringBuilder text = new StringBuilder(lines.get(0) + ",qw,qx,qy,qz\n");
        for (int row = 0; row < truth.size(); row++) {
            Quaternion q = Frame.ENU.fromNed(truth.quaternion(row));
            text.append(lines.get(row + 1)).append(Words.format(",%f,%f,%f,%f\n", q.w(), q.x(), q.y(), q.z()));
        }
        Path log = Files.writeString(folder.resolve("own.csv"), text);
        assertThat(succeed("compare", log).out()).contains("sensor to world, z up, scalar first", "horizons agree");
        assertThat(Json.parse(succeed("compare", TRUTH, log, "--json").out()).number("total.worst"))
                .isLessThan(0.01);
        succeed("report", log, "-o", folder.resolve("own.html"));
        assertThat(folder.resolve("own.html")).content().contains("horizons agree", "\"the log's own\":[");
    }

    @Test
    void aLogWithNoAttitudeOfItsOwnIsToldSo() throws Exception {
        for (Product.Result result : List.of(Product.run("compare", HAND), Product.run("compare", TRUTH, HAND))) {
            assertThat(result.status()).isEqualTo(1);
            assertThat(result.err()).contains("hand.csv", "no attitude of its own");
        }
    }

    private static void record(Path where, byte[] bytes) {
        Tally tally = new Tally();
        Pipeline pipeline = new Pipeline(PipelineSettings.DEFAULTS, Origin.LIVE, tally, Notices.NONE, e -> {});
        try (Recorder recorder =
                new Recorder(where, 1 << 30, pipeline, PipelineSettings.DEFAULTS, tally, Notices.NONE)) {
            for (int at = 0; at < bytes.length; at += 100) {
                byte[] read = Arrays.copyOfRange(bytes, at, Math.min(bytes.length, at + 100));
                recorder.bytes(read, read.length, at / 3000.0);
                pipeline.accept(read, read.length, at / 3000.0);
            }
        }
    }

    @Test
    void aFolderOfRecordingsIsSplitIntoItsFlights() throws Exception {
        Path recordings = folder.resolve("rec");
        byte[] wire = Files.readAllBytes(Path.of("test-data/wire-v1.bin"));
        record(recordings, Arrays.copyOf(wire, 12_000));
        succeed("replay", recordings, "-o", folder.resolve("one.csv"));
        record(recordings, "no board\n".getBytes(StandardCharsets.UTF_8));
        record(recordings, Arrays.copyOf(wire, 20_000));

        assertThat(succeed("replay", recordings, "-o", folder.resolve("a.csv")).err())
                .contains("3 flights", "flight 2: nothing usable");
        List<String> names = RecordedFlight.of(Log.file(recordings.toString()), PipelineSettings.DEFAULTS).stream()
                .map(recorded -> ".flight-" + recorded.name())
                .toList();
        assertThat(names).allMatch(name -> name.matches(".flight-20\\d{6}-\\d{6}-\\d{3}"));
        assertThat(succeed("replay", recordings, "--flight", names.get(0).substring(8))
                        .out())
                .isEqualTo(Files.readString(folder.resolve("one.csv")));
        assertThat(folder.resolve("a" + names.get(0) + ".csv")).hasSameTextualContentAs(folder.resolve("one.csv"));
        assertThat(folder.resolve("a" + names.get(2) + ".csv"))
                .content()
                .isEqualTo(succeed("replay", recordings, "--flight", "last").out());
        assertThat(folder.resolve("a.csv"))
                .content()
                .isEqualTo(succeed("replay", recordings).out());
        assertThat(Product.run("replay", recordings, "--flight", 4).err()).contains("from 1 to 3");

        succeed("report", recordings, "-o", folder.resolve("r #.html"));
        assertThat(folder.resolve("r #.html"))
                .content()
                .contains("href=\"r%20%23" + names.get(2) + ".html\"", "by the recorder's clock");
        assertThat(folder.toFile().list())
                .containsExactlyInAnyOrder(
                        "rec",
                        "one.csv",
                        "a.csv",
                        "a" + names.get(0) + ".csv",
                        "a" + names.get(2) + ".csv",
                        "r #.html",
                        "r #" + names.get(0) + ".html",
                        "r #" + names.get(2) + ".html");
    }

    /** Some of the hand log's columns, under a study's folder. */
    private Path part(String name, int... columns) throws Exception {
        Path file = folder.resolve("study").resolve(name);
        Files.createDirectories(file.getParent());
        return Files.write(
                file,
                Files.readAllLines(HAND).stream()
                        .limit(400)
                        .map(line -> IntStream.of(columns)
                                .mapToObj(i -> line.split(",", -1)[i])
                                .collect(Collectors.joining(",")))
                        .toList());
    }

    @Test
    void aStudyIsMirroredPairedAndSummedUp() throws Exception {
        Path first = part("p01/walk.csv", 0, 1, 2, 3, 4, 5, 6);
        Path second = part("p02/walk.csv", 0, 1, 2, 3, 4, 5, 6);
        part("=1+1.csv", 0, 1, 2, 3, 4, 5, 6);
        part("README.md", 0);
        for (String trial : List.of("run", "sit")) {
            part("p02/" + trial + "_gyro.csv", 0, 1, 2, 3);
            part("p02/" + trial + "_acc.csv", 0, 4, 5, 6);
        }
        Path out = folder.resolve("out");
        assertThat(succeed("replay", folder.resolve("study"), "--out-dir", out, "--motion", "free")
                        .err())
                .contains("README.md");
        try (Stream<Path> files = Files.walk(out)) {
            assertThat(files.filter(Files::isRegularFile)
                            .map(file -> out.relativize(file).toString().replace(".attitude.csv", "")))
                    .containsExactlyInAnyOrder("p01/walk", "p02/walk", "p02/run", "p02/sit", "=1+1", "summary.csv");
        }
        assertThat(Files.readAllLines(out.resolve("summary.csv")))
                .hasSize(6)
                .anyMatch(row -> row.contains(",'=1+1.attitude.csv,,,399,7.96,"))
                .last()
                .asString()
                .contains("plumbline " + System.getProperty("plumbline.version"), "motion=free");

        Path again = folder.resolve("again");
        succeed("replay", first, second, "--out-dir", again);
        assertThat(again.resolve("p02/walk.attitude.csv")).exists();
        Files.writeString(again.resolve("summary.csv"), "my notes\n");
        assertThat(Product.run("replay", first, "--out-dir", again).err()).contains("would overwrite");
        assertThat(again.resolve("summary.csv")).hasContent("my notes");
    }

    @Test
    void inspectTakesSeveralLogsAndGoesOnPastABadOne() throws Exception {
        Product.Result result = Product.run("inspect", "nowhere.csv", HAND, "test-data/flight.csv", "--json");
        assertThat(result.status()).isEqualTo(1);
        Json answer = Json.parse("{\"logs\":" + result.out() + "}");
        assertThat(answer.text("logs[0].error")).contains("no such file");
        assertThat(answer.number("logs[1].rate")).isCloseTo(50, within(0.1));
        assertThat(answer.number("logs[2].rate")).isCloseTo(25, within(0.1));
    }
}

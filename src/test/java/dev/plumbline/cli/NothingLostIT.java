package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.framing.RecordFile;
import dev.plumbline.support.Failure;
import dev.plumbline.testing.Await;
import dev.plumbline.testing.Bridge;
import dev.plumbline.testing.Extras;
import dev.plumbline.testing.Product;
import dev.plumbline.testing.Sender;
import dev.plumbline.testing.Table;
import dev.plumbline.testing.Toolchain;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** No command destroys or exposes what is the user's. */
class NothingLostIT {
    private static final Path HAND = Path.of("test-data/hand.csv");
    private static final Path RECORDING = Path.of("test-data/recording-0.2.0.rec");

    @TempDir
    Path folder;

    private Path copy(Path from, String name) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.copy(from, folder.resolve(name));
    }

    private static String mode(Path file) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
    }

    /** Runs a command in this process, which is far quicker, and lets its failure through. */
    private static void succeed(Object... args) {
        String[] words = Toolchain.words(args).toArray(String[]::new);
        assertThat(new CommandLine.RunLast().execute(Main.commandLine(words[0]).parseArgs(words)))
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "recording-0.2.0.rec",
                "flight.csv",
                "wire-v1.bin",
                "boards/i2cdevlib.txt",
                "boards/mavlink2-raw.bin"
            })
    void noOutputReplacesALog(String name) throws Exception {
        Path original = Path.of("test-data", name);
        Path log = copy(original, "precious");
        for (List<Object> call : List.<List<Object>>of(
                List.of("replay", HAND, "-o", log),
                List.of("replay", HAND, "--export", log, "-o", "/dev/null"),
                List.of("report", HAND, "-o", log),
                List.of("simulate", "hand", "--duration", 1, "-o", log))) {
            assertThatThrownBy(() -> succeed(call), "%s", call)
                    .cause()
                    .isInstanceOfSatisfying(Failure.class, failure -> {
                        assertThat(failure.exitStatus()).isEqualTo(2);
                        assertThat(failure.reason()).contains("would overwrite");
                    });
        }
        assertThat(log).hasSameBinaryContentAs(original);
        assertThat(folder.toFile().list()).containsExactly("precious");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.csv", "a.csv.gz", "a.gpx", "a.kml", "a.mcap"})
    void aResultIsReplacedAndKeepsItsMode(String name) throws Exception {
        Path file = Files.writeString(folder.resolve(name), "an older note\n");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        succeed("replay", RECORDING, "-o", file);
        succeed("replay", RECORDING, "-o", file);
        assertThat(Files.size(file)).isGreaterThan(200);
        assertThat(mode(file)).isEqualTo("rw-------");
    }

    @Test
    void theSameLogMayBeMadeAgain() throws Exception {
        for (int i = 0; i < 2; i++) {
            succeed(
                    "simulate",
                    "hand",
                    "--duration",
                    1,
                    "-o",
                    folder.resolve("a.csv"),
                    "--truth",
                    folder.resolve("t.csv"));
        }
        assertThat(Table.read(folder.resolve("a.csv")).size()).isGreaterThan(10);
    }

    @Test
    void aFailedWriteIsAFailureWhateverItsPath() throws Exception {
        Path link = Files.createSymbolicLink(folder.resolve("pipeline.csv"), Path.of("/dev/full"));
        assertThat(Product.run("replay", HAND, "-o", link).status()).isEqualTo(1);
    }

    @Test
    void everyLogOfAStudyGetsARow() throws Exception {
        copy(RECORDING, "study/plumbline-00000001.rec");
        copy(HAND, "study/walk.csv");
        copy(HAND, "study/walk.txt");
        copy(HAND, "study/more/run.csv");
        Files.writeString(folder.resolve("study/more/broken.csv"), "nothing here\n");
        Product.run("replay", folder.resolve("study"), "--out-dir", folder.resolve("out"));
        assertThat(Table.read(folder.resolve("out/summary.csv")).rows())
                .extracting(row -> row.get(1))
                .containsExactlyInAnyOrder(
                        "study.attitude.csv",
                        "walk.attitude.csv",
                        "walk.txt.attitude.csv",
                        "more/run.attitude.csv",
                        "");
    }

    @Test
    void eachSensorKeepsItsOwnResults() throws Exception {
        List<String> rows = Files.readAllLines(HAND).stream()
                .skip(1)
                .map(line -> line.replaceFirst("^([^,]*)((,[^,]*){6}).*", "$1$2$2"))
                .toList();
        Path log = Files.writeString(
                folder.resolve("legs.csv"),
                "t,hip_gx,hip_gy,hip_gz,hip_ax,hip_ay,hip_az,knee_gx,knee_gy,knee_gz,knee_ax,knee_ay,knee_az\n"
                        + String.join("\n", rows) + "\n");
        for (String sensor : List.of("hip", "knee", "knee")) {
            succeed("replay", log, "--sensor", sensor, "--out-dir", folder.resolve("out"));
        }
        assertThat(Table.read(folder.resolve("out/summary.csv")).rows())
                .extracting(row -> row.get(1))
                .containsExactly("legs.hip.attitude.csv", "legs.knee.attitude.csv");
        assertThat(folder.resolve("out/legs.hip.attitude.csv")).exists();
    }

    /** The shell makes the names, as this process may be in the C locale itself. The second is not even UTF-8. */
    @Test
    void anyNameWorksInTheCLocale() throws Exception {
        String script =
                "a=$1/in/$(printf 'b\\303\\274ro'); mkdir $1/in; cp $2 $a.csv; cp $2 $1/in/$(printf 'caf\\351').csv;"
                        + " export LC_ALL=C; ./plumbline replay $a.csv -o $a.attitude.csv && ./plumbline replay $1/in --out-dir $1/out;"
                        + " status=$?; cp $1/out/summary.csv $1; rm -r $1/in $1/out; exit $status";
        Toolchain.execute(Extras.program("sh"), "-c", script, "sh", folder, HAND);
        assertThat(Table.read(folder.resolve("summary.csv")).rows())
                .extracting(row -> row.get(1))
                .containsExactly("b\u00fcro.attitude.csv", "caf_.attitude.csv");
    }

    @Test
    void manyEmptyGzipMembersAreRead() throws Exception {
        ByteArrayOutputStream empty = new ByteArrayOutputStream();
        new GZIPOutputStream(empty).close();
        Path file = folder.resolve("a.csv.gz");
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            for (int i = 0; i < 100_000; i++) {
                empty.writeTo(out);
            }
            try (OutputStream last = new GZIPOutputStream(out)) {
                Files.copy(HAND, last);
            }
        }
        assertThat(Table.parse(Product.run("replay", file).out()).size()).isEqualTo(1000);
    }

    private static String statusLine(Product daemon, String host) throws IOException {
        try (Socket socket = new Socket(
                InetAddress.getLoopbackAddress(), URI.create(daemon.address()).getPort())) {
            socket.getOutputStream()
                    .write(("GET /api/attitude HTTP/1.1\r\nHost: " + host + "\r\n\r\n")
                            .getBytes(StandardCharsets.UTF_8));
            return new String(socket.getInputStream().readNBytes(12), StandardCharsets.UTF_8);
        }
    }

    @Test
    void aNameThatIsNotThisMachinesGetsNoAnswer() throws Exception {
        String own =
                Files.readString(Path.of("/proc/sys/kernel/hostname")).strip().replaceFirst("\\..*", "");
        try (Product demo =
                Product.start("demo", "--udp", "json://127.0.0.1:9", "--http", 0, "--http-name", "Horizon.example")) {
            for (String host :
                    List.of("localhost:80", "192.168.10.1", "[::1]:8750", own, own + ".local.:1", "horizon.example")) {
                assertThat(statusLine(demo, host)).as(host).endsWith("200");
            }
            for (String host : List.of(
                    "evil.example", "127.0.0.1.evil.example", "localhost.evil.example", own + ".evil.example")) {
                assertThat(statusLine(demo, host)).as(host).endsWith("403");
            }
        }
    }

    @Test
    void recordingsArePrivateAndAFailingRecorderOrReceiverShows() throws Exception {
        Path recordings = folder.resolve("rec");
        Bridge nobody = new Bridge(0);
        nobody.close();
        try (Bridge bridge = new Bridge(0);
                Sender board = new Sender(0, 1, bridge::send);
                Product daemon = Product.start(
                        "run",
                        bridge.url(),
                        "--record",
                        recordings,
                        "--state",
                        folder.resolve("state"),
                        "--gnss",
                        nobody.url(),
                        "--http",
                        0)) {
            Await.until(
                    daemon::err,
                    () -> Stream.ofNullable(folder.resolve("state").toFile().list())
                            .flatMap(Stream::of)
                            .anyMatch(name -> name.endsWith(".toml")));
            Path first = RecordFile.find(recordings).get(0);
            assertThat(List.of(
                            mode(recordings),
                            mode(first),
                            mode(folder.resolve("state")
                                    .toFile()
                                    .listFiles((in, name) -> name.endsWith(".toml"))[0]
                                    .toPath())))
                    .allMatch(mode -> mode.endsWith("---"));
            assertThat(daemon.get("/status").body()).contains("Recorder: recording to", "nothing has come from it");
            assertThat(daemon.get("/metrics").body()).contains("plumbline_gnss_up 0", "plumbline_recorder_up 1");

            Files.move(recordings, folder.resolve("moved"));
            Files.createFile(recordings);
            Await.until(daemon::err, () -> daemon.get("/status").body().contains("Recorder: not recording"));
            assertThat(daemon.get("/metrics").body()).contains("plumbline_recorder_up 0");
            assertThat(daemon.get("/api/status").body()).contains("\"failing\":[\"Receiver\",\"Recorder\"]");

            Files.delete(recordings);
            Await.until(daemon::err, () -> daemon.get("/status").body().contains("after it failed"));
            assertThat(RecordFile.find(recordings)).isNotEmpty();
        }
    }
}

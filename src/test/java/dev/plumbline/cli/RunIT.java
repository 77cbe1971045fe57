package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.testing.Await;
import dev.plumbline.testing.Captured;
import dev.plumbline.testing.Display;
import dev.plumbline.testing.Extras;
import dev.plumbline.testing.Json;
import dev.plumbline.testing.Product;
import dev.plumbline.testing.Pty;
import dev.plumbline.testing.Table;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged daemon, over a real pty and real sockets. */
class RunIT {
    private static final Path WIRE = Path.of("test-data/wire-v1.bin");

    @TempDir
    Path folder;

    @Test
    void aRecordingGivesTheSameAnglesLiveAsReplayed() throws Exception {
        Path recording = Extras.shared("recordings/broad_01_undisturbed_slow_rotation_A.imu.csv.gz");
        Table replayed = Table.parse(Product.run("replay", recording).out());
        List<String> lines = new String(Table.bytes(recording), StandardCharsets.UTF_8)
                .lines()
                .toList();
        assertThat(replayed.size()).isEqualTo(lines.size() - 1);
        int rows = 14_000;
        try (Pty pty = new Pty(folder.resolve("imu"));
                Display display = new Display();
                Product daemon = Product.startOnPort(
                        "run",
                        pty.path(),
                        "--clock-scale=1",
                        "--columns",
                        lines.get(0),
                        "--udp",
                        display.url("json"),
                        "--http",
                        "off")) {
            daemon.awaitErr("opened");
            for (int at = 0; at < rows; at += 100) {
                pty.write((String.join("\n", lines.subList(at + 1, at + 101)) + "\n").getBytes(StandardCharsets.UTF_8));
                display.awaitLast("\"t\":" + replayed.text(at + 99, "t") + ",");
            }
            List<Json> live = display.texts().stream()
                    .filter(text -> !text.contains("no_data"))
                    .map(Json::parse)
                    .toList();
            assertThat(live).hasSize(rows);
            // A busy machine or a cold JVM may really hold some up, and those are rightly withheld.
            int[] prompt = IntStream.range(0, rows)
                    .filter(i -> !live.get(i).values().containsValue("late"))
                    .toArray();
            assertThat(prompt).hasSizeGreaterThan(rows / 2);
            for (int i : prompt) {
                assertThat(live.get(i).text("status")).isEqualTo(replayed.text(i, "status"));
                for (String angle : List.of("yaw", "pitch", "roll")) {
                    boolean shown = List.of("ok", "degraded").contains(replayed.text(i, "status"));
                    assertThat(live.get(i).values().get(angle)).isEqualTo(shown ? replayed.number(i, angle) : null);
                }
            }
            assertThat(replayed.text(rows - 1, "status")).isEqualTo("ok");
        }
    }

    @Test
    void wireFramesReachEveryTargetAndSilenceInvalidatesThem() throws Exception {
        try (Pty pty = new Pty(folder.resolve("imu"));
                Display json = new Display();
                Display tablet = new Display();
                Product daemon = Product.startOnPort(
                        "run",
                        pty.path(),
                        "--clock-scale=1",
                        "--udp",
                        json.url("json"),
                        "--udp",
                        tablet.url("gdl90") + "?rate=50",
                        "--http",
                        0)) {
            daemon.awaitErr("opened");
            assertThat(daemon.get("/health").statusCode()).isEqualTo(503);
            pty.write(Files.readAllBytes(WIRE));
            Await.until(daemon::err, () -> daemon.get("/metrics").body().contains("plumbline_samples_total 1200.0"));
            Await.until(
                    tablet::last,
                    () -> tablet.texts().stream().anyMatch(frame -> frame.matches("(?s)~e\001[^\177].*")));

            json.awaitLast("no_data");
            assertThat(Json.parse(json.last()).values())
                    .containsEntry("status", "invalid")
                    .containsEntry("roll", null);
            assertThat(Json.parse(daemon.get("/api/attitude").body()).values()).containsEntry("q", null);
            tablet.awaitLast("\177\377\177\377");
            assertThat(daemon.stop().status()).isZero();
        }
    }

    @Test
    void aPortThatComesBackIsOpenedAgain() throws Exception {
        Pty first = new Pty(folder.resolve("imu"));
        try (Display json = new Display();
                Product daemon = Product.startOnPort(
                        "run", first.path(), "--clock-scale=1", "--udp", json.url("json"), "--http", "off")) {
            daemon.awaitErr("opened");
            first.close();
            daemon.awaitErr("has gone");
            try (Pty second = new Pty(first.path())) {
                second.write(Files.readAllBytes(WIRE));
                json.awaitLast("\"t\":11.99,");
            }
        } finally {
            first.close();
        }
    }

    @Test
    void simulatePlaysIntoAPort() throws Exception {
        try (Pty pty = new Pty(folder.resolve("imu"));
                Product board = Product.startOnPort("simulate", "rest", "--port", pty.path(), "--duration", 0.5)) {
            assertThat(board.result().status()).isZero();
            assertThat(Captured.of(pty.read(3000)).samples)
                    .hasSizeGreaterThan(80)
                    .allMatch(s -> Math.abs(s.az() - 9.8) < 0.3);
        }
    }

    @Test
    void theDemoFliesWithNoHardware() throws Exception {
        try (Display json = new Display();
                Product demo =
                        Product.start("demo", "--udp", json.url("json") + "?rate=50", "--speed", 20, "--http", 0)) {
            Await.until(json::last, () -> json.last().matches("(?s).*\"roll\":[23]\\d\\..*"));
            assertThat(demo.get("/metrics").body()).contains("plumbline_status{status=\"ok\"}");
            assertThat(demo.stop().status()).isZero();
        }
    }
}

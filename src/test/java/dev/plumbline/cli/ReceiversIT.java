package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.support.Words;
import dev.plumbline.testing.Await;
import dev.plumbline.testing.Bridge;
import dev.plumbline.testing.Display;
import dev.plumbline.testing.Extras;
import dev.plumbline.testing.Json;
import dev.plumbline.testing.Product;
import dev.plumbline.testing.Pty;
import dev.plumbline.testing.Sender;
import dev.plumbline.testing.Table;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** GNSS over the network: from a real gpsd on a pty of the test's own, and as NMEA over TCP. */
class ReceiversIT {
    @TempDir
    Path folder;

    private static String sentence(String body) {
        return Words.format("$%s*%02X\r\n", body, body.chars().reduce(0, (a, b) -> a ^ b));
    }

    /** Five fixes a second, going west at 25 m/s. */
    private static Sender receiver(Sender.Outlet outlet) {
        AtomicInteger count = new AtomicInteger();
        return new Sender(0, 20, unused -> {
            int fifths = count.getAndIncrement();
            String time = Words.format("12%02d%02d.%d0", fifths / 300, fifths / 5 % 60, 2 * (fifths % 5));
            outlet.send((sentence("GPGGA," + time + ",4730.0000,N,12215.0000,W,1,09,0.9,545.4,M,-17.0,M,,")
                            + sentence("GPRMC," + time + ",A,4730.0000,N,12215.0000,W,48.6,270.0,150326,,,A"))
                    .getBytes(StandardCharsets.UTF_8));
        });
    }

    private static void awaitFixes(String gnss, Sender receiver) throws Exception {
        try (Bridge bridge = new Bridge(0);
                Sender board = new Sender(0, 1, bridge::send);
                Display json = new Display();
                Product daemon = Product.start(
                        "run", bridge.url(), "--gnss", gnss, "--no-mag", "--udp", json.url("json"), "--http", "off")) {
            daemon.awaitErr("GNSS: has a fix");
            Await.until(
                    json::last, () -> json.last().matches("(?s).*\"yaw\":2[67].*\"(track|true)\".*\"altitude\":545.*"));
            Json sent = Json.parse(json.last());
            assertThat(sent.number("latitude")).isEqualTo(47.5);
            assertThat(sent.number("declination")).isCloseTo(15, within(0.3));
            assertThat(sent.text("fix_quality")).isEqualTo("3d");
            // The position outlasts the board, and not the receiver.
            bridge.close();
            json.awaitLast("no_data");
            assertThat(Json.parse(json.last()).number("longitude")).isEqualTo(-122.25);
            receiver.close();
            json.awaitLast("\"longitude\":null");
        }
    }

    @Test
    void nmeaOverTcp() throws Exception {
        try (Bridge bridge = new Bridge(0);
                Sender receiver = receiver(bridge::send)) {
            awaitFixes(bridge.url(), receiver);
        }
    }

    @Test
    void aRealGpsd() throws Exception {
        Path gpsd = Path.of("/usr/sbin/gpsd");
        Extras.require(Files.isExecutable(gpsd), "gpsd");
        Bridge free = new Bridge(0);
        free.close();
        try (Pty pty = new Pty(folder.resolve("gnss"));
                Sender receiver = receiver(pty::write)) {
            // In the foreground, read-only, and on loopback. Its shared memory stays in a namespace of its own.
            Process server = new ProcessBuilder(
                            Extras.program("unshare").toString(),
                            "--user",
                            "--ipc",
                            gpsd.toString(),
                            "-Nnb",
                            "-S" + free.port(),
                            pty.path().toRealPath().toString())
                    .redirectErrorStream(true)
                    .redirectOutput(folder.resolve("gpsd.log").toFile())
                    .start();
            try {
                awaitFixes("gpsd://:" + free.port(), receiver);
            } finally {
                server.destroyForcibly().waitFor();
            }
        }
    }

    @Test
    void aSatelliteCompassGivesTheHeadingAtRestAndTheRecordingKeepsIt() throws Exception {
        try (Bridge bridge = new Bridge(0);
                Bridge nmea = new Bridge(0);
                Sender board = new Sender(0, 1, bridge::send);
                Sender compass = new Sender(
                        0, 10, unused -> nmea.send(sentence("GPHDT,123.4,T").getBytes(StandardCharsets.UTF_8)));
                Display json = new Display();
                Product daemon = Product.start(
                        "run",
                        bridge.url(),
                        "--gnss",
                        nmea.url(),
                        "--no-mag",
                        "--record",
                        folder,
                        "--udp",
                        json.url("json"),
                        "--http",
                        "off")) {
            Await.until(json::last, () -> json.last().matches("(?s)(?=.*\"ok\")(?=.*\"true\").*\"yaw\":123\\..*"));
            daemon.stop();
        }
        Table replay = Table.parse(Product.run("replay", folder).out());
        assertThat(replay.text(replay.size() - 1, "heading_reference")).isEqualTo("true");
        assertThat(replay.number(replay.size() - 1, "yaw")).isCloseTo(123.4, within(1.0));
    }
}

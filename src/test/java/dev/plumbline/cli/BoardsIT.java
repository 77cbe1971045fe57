package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.pipeline.clock.Pacer;
import dev.plumbline.support.Words;
import dev.plumbline.testing.Await;
import dev.plumbline.testing.BoardLogs;
import dev.plumbline.testing.BoardLogs.Log;
import dev.plumbline.testing.Display;
import dev.plumbline.testing.Json;
import dev.plumbline.testing.Poses;
import dev.plumbline.testing.Product;
import dev.plumbline.testing.Pty;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each kind of board, through a pty into the packaged daemon. */
class BoardsIT {
    @TempDir
    Path folder;

    static List<Log> logs() {
        return BoardLogs.all();
    }

    /** Writes sample by sample at the board's pace, as a board would. */
    private static void play(Pty pty, Log log, BooleanSupplier done) throws IOException {
        Pacer pacer = new Pacer(1, () -> false);
        for (int i = 0; !done.getAsBoolean(); i++) {
            assertThat(i).isLessThan(60 * BoardLogs.HERTZ);
            pacer.await(i / (double) BoardLogs.HERTZ);
            pty.write(log.encoder()
                    .apply(new ImuSample()
                            .copyFrom(BoardLogs.SAMPLES.get(i % 70))
                            .time(i / (double) BoardLogs.HERTZ)));
        }
    }

    @ParameterizedTest
    @MethodSource("logs")
    void itsLogEndsInTheRightPose(Log log) throws Exception {
        try (Pty pty = new Pty(folder.resolve("imu"));
                Display json = new Display();
                Product daemon = Product.startOnPort(
                        "run",
                        pty.path(),
                        "--udp",
                        json.url("json"),
                        "--http",
                        "off",
                        log.timed() ? "--clock-scale=1" : "--rate=50")) {
            daemon.awaitErr("opened");
            pty.write(Files.readAllBytes(log.path()));
            Await.until(daemon::err, () -> json.texts().stream().anyMatch(text -> text.contains("\"t\":3.9,")));
            Json end = Json.parse(json.texts().stream()
                    .filter(text -> text.contains("\"t\":3.9,"))
                    .findFirst()
                    .orElseThrow());
            assertThat(end.text("status")).isEqualTo("ok");
            assertThat(Poses.totalError(
                            Poses.degrees(end.number("yaw"), end.number("pitch"), end.number("roll")), BoardLogs.END))
                    .isLessThan(2.5);
        }
    }

    @Test
    void withNoFlagsItFindsTheBaudRateAndTimesABoardByArrival() throws Exception {
        try (Pty pty = new Pty(folder.resolve("imu"));
                Display json = new Display();
                Product daemon = Product.startOnPort("run", pty.path(), "--udp", json.url("json"), "--http", "off")) {
            daemon.awaitErr("opened");
            // A pty has no real baud rate, so this plays the garbage that a wrong one gives until the right one is set.
            ProcessBuilder speed = new ProcessBuilder("sh", "-c", "stty speed < " + pty.path());
            Await.until(daemon::err, () -> {
                try {
                    pty.write(HexFormat.of().parseHex("f88000fe1e8678e0"));
                    return new String(speed.start().getInputStream().readAllBytes(), StandardCharsets.UTF_8)
                            .strip()
                            .equals("38400");
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            play(pty, logs().get(0), () -> json.last().contains("\"status\":\"ok\""));
            assertThat(daemon.err())
                    .contains("found the board at", "i2cdevlib", "counts:131 (assumed)", "timed by arrival");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void gnssFeedsTheEstimatorAndItsLossIsAReason(boolean overUdp) throws Exception {
        AtomicInteger fixes = new AtomicInteger();
        Log lines = logs().stream()
                .filter(log -> log.name().equals("lines.txt"))
                .findFirst()
                .orElseThrow();
        try (Pty pty = new Pty(folder.resolve("imu"));
                Pty receiver = new Pty(folder.resolve("gnss"));
                DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());
                Display json = new Display();
                Product daemon = Product.startOnPort(
                        "run",
                        pty.path(),
                        "--clock-scale=1",
                        "--motion",
                        "ground",
                        "--udp",
                        json.url("json"),
                        "--http",
                        "off",
                        "--gnss",
                        overUdp ? "udp://127.0.0.1:0" : receiver.path())) {
            String port = daemon.awaitErr("GNSS: (?:listening on 127.0.0.1:(\\d+)\\s|opened)");
            play(pty, lines, () -> {
                int hundredths = 2 * fixes.incrementAndGet();
                String body = Words.format(
                        "GNRMC,12%02d%02d.%02d,A,4730.0000,N,12215.0000,W,48.6,270.0,150324,15.0,E,A",
                        hundredths / 6000, hundredths / 100 % 60, hundredths % 100);
                byte[] rmc = Words.format("$%s*%02X\r\n", body, body.chars().reduce(0, (a, b) -> a ^ b))
                        .getBytes(StandardCharsets.UTF_8);
                try {
                    if (overUdp) {
                        socket.send(new DatagramPacket(
                                rmc, rmc.length, InetAddress.getLoopbackAddress(), Integer.parseInt(port)));
                    } else {
                        receiver.write(rmc);
                    }
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                return json.last().matches("(?s).*\"yaw\":2[67].*\"(track|true)\".*");
            });
            for (int i = 0; i < 300; i++) {
                double now = Json.parse(json.last()).number("t") + 0.02;
                pty.write(lines.encoder()
                        .apply(new ImuSample()
                                .copyFrom(BoardLogs.SAMPLES.get(i % 70))
                                .time(now + 0.02)));
                Await.until(json::last, () -> Json.parse(json.last()).number("t") > now);
            }
            assertThat(json.texts()).anyMatch(text -> text.contains("gnss_lost"));
        }
    }

    @Test
    void portsExplainsAMachineWithNone() throws Exception {
        try (Product ports = Product.startOnPort("ports")) {
            assertThat(ports.result().status()).isZero();
            assertThat(ports.err()).contains("no serial ports");
        }
    }
}

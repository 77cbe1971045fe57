package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.support.Words;
import dev.plumbline.testing.Await;
import dev.plumbline.testing.Bridge;
import dev.plumbline.testing.Display;
import dev.plumbline.testing.Extras;
import dev.plumbline.testing.Json;
import dev.plumbline.testing.Product;
import dev.plumbline.testing.Pty;
import dev.plumbline.testing.Sender;
import dev.plumbline.testing.Toolchain;
import java.io.OutputStream;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The packaged daemon on each kind of source but the serial port and the I2C bus, over real sockets and pipes. */
class SourcesIT {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    @TempDir
    Path folder;

    private static Json awaitOk(Display json, double roll) {
        AtomicReference<Json> last = new AtomicReference<>();
        Await.until(json::last, () -> {
            last.set(Json.parse(json.last()));
            return "ok".equals(last.get().text("status")) && Math.abs(last.get().number("roll") - roll) < 1;
        });
        return last.get();
    }

    private static Sender.Outlet datagrams(DatagramSocket socket, String port) {
        return piece -> socket.send(new DatagramPacket(piece, piece.length, LOOPBACK, Integer.parseInt(port)));
    }

    @Test
    void aTcpBoardIsWaitedForFoundAgainAndRecordedExactly() throws Exception {
        Bridge gone = new Bridge(0);
        gone.close();
        Path recordings = folder.resolve("recordings");
        try (Display json = new Display();
                Product daemon = Product.start(
                        "run", gone.url(), "--udp", json.url("json"), "--http", 0, "--record", recordings)) {
            daemon.awaitErr("nothing listens there");
            Json live = null;
            for (double roll : new double[] {30, -20}) {
                try (Bridge bridge = new Bridge(gone.port());
                        Sender board = new Sender(roll, 1, bridge::send)) {
                    live = awaitOk(json, roll);
                }
                json.awaitLast("no_data");
            }
            assertThat(daemon.get("/metrics").body()).contains("plumbline_reconnects_total 1");
            assertThat(daemon.stop().status()).isZero();
            assertThat(Product.run("replay", recordings).out())
                    .contains(Words.format(",%.4f,%.4f,ok,", live.number("pitch"), live.number("roll")));
        }
    }

    @Test
    void aBacklogAfterAStallIsIntegratedButNeverUsable() throws Exception {
        try (Bridge bridge = new Bridge(0);
                Display json = new Display();
                Product daemon = Product.start("run", bridge.url(), "--udp", json.url("json"), "--http", "off");
                Sender board = new Sender(30, 1, bridge::send)) {
            awaitOk(json, 30);
            Toolchain.execute(Extras.program("sh"), "-c", "kill -STOP " + daemon.pid());
            double stopped = board.seconds();
            Await.until(() -> "a backlog", () -> board.seconds() > stopped + 2.5);
            Toolchain.execute(Extras.program("sh"), "-c", "kill -CONT " + daemon.pid());
            Await.until(json::last, () -> awaitOk(json, 30).number("t") > stopped + 2.5);
            assertThat(json.texts().stream().map(Json::parse))
                    .filteredOn(sent -> sent.values().get("t") instanceof Double t && Math.abs(t - stopped - 1) < 0.5)
                    .hasSizeGreaterThan(95)
                    .allMatch(sent -> sent.text("status").equals("invalid")
                            && sent.text("reasons[0]").equals("late"));
        }
    }

    @Test
    void udpKeepsToItsFirstSenderWhileThatLivesAndSurvivesLossAndReordering() throws Exception {
        try (Display json = new Display();
                Product daemon = Product.start("run", "udp://127.0.0.1:0", "--udp", json.url("json"), "--http", 0);
                DatagramSocket first = new DatagramSocket(0, LOOPBACK);
                DatagramSocket second = new DatagramSocket(0, LOOPBACK)) {
            String port = daemon.awaitErr("listening on 127.0.0.1:(\\d+)\\s");
            List<byte[]> held = new ArrayList<>();
            AtomicInteger count = new AtomicInteger();
            Sender.Outlet unruly = piece -> {
                int turn = count.incrementAndGet() < 90 ? count.get() % 30 : 0;
                if (turn == 10 || turn == 11) {
                    held.add(piece);
                } else if (turn != 20) {
                    datagrams(first, port).send(piece);
                }
                while (turn == 14 && !held.isEmpty()) {
                    datagrams(first, port).send(held.remove(0));
                }
            };
            Sender board = new Sender(30, 3, unruly);
            daemon.awaitErr("taking datagrams");
            try (Sender stranger = new Sender(-40, 1, datagrams(second, port))) {
                try (board) {
                    Await.until(json::last, () -> board.seconds() > 4);
                    awaitOk(json, 30);
                    assertThat(json.texts()).noneMatch(text -> text.contains("\"roll\":-"));
                    assertThat(daemon.err())
                            .containsOnlyOnce("ignoring datagrams")
                            .doesNotContain("time goes back");
                    assertThat(daemon.get("/metrics").body()).containsPattern("kind=\"foreign_datagram\"} [1-9]\\d");
                }
                awaitOk(json, -40);
            }
        }
    }

    @Test
    void udpTakesOnlyTheNamedSenderAndLinesNeedNoEnds() throws Exception {
        try (DatagramSocket named = new DatagramSocket(0, LOOPBACK);
                DatagramSocket other = new DatagramSocket(0, LOOPBACK);
                Display json = new Display();
                Product daemon = Product.start(
                        "run",
                        "udp://127.0.0.1:0?from=127.0.0.1:" + named.getLocalPort(),
                        "--udp",
                        json.url("json"),
                        "--http",
                        "off")) {
            String port = daemon.awaitErr("listening on 127.0.0.1:(\\d+)\\s");
            Random noise = new Random(1);
            AtomicInteger count = new AtomicInteger();
            Sender.Outlet lines = unused -> {
                String line = Words.format(
                        "%.2f,%.4f,%.4f,%.4f,%.3f,%.3f,%.3f",
                        count.getAndIncrement() / 100.0,
                        noise.nextGaussian() / 500,
                        noise.nextGaussian() / 500,
                        noise.nextGaussian() / 500,
                        noise.nextGaussian() / 50,
                        6.93 + noise.nextGaussian() / 50,
                        6.93 + noise.nextGaussian() / 50);
                datagrams(other, port)
                        .send(line.replaceFirst(",([^,]*)$", ",-$1").getBytes(StandardCharsets.UTF_8));
                datagrams(named, port).send(line.getBytes(StandardCharsets.UTF_8));
            };
            try (Sender board = new Sender(0, 1, lines)) {
                awaitOk(json, 45);
            }
        }
    }

    @Test
    void aFifoOutlastsItsWritersAndStandardInputEndsTheRun() throws Exception {
        Path fifo = folder.resolve("imu");
        Toolchain.execute(Extras.program("mkfifo"), fifo);
        try (Display json = new Display();
                Product daemon =
                        Product.start("run", fifo, "--clock-scale=1", "--udp", json.url("json"), "--http", "off")) {
            for (double roll : new double[] {30, -20}) {
                try (OutputStream out = Files.newOutputStream(fifo);
                        Sender board = new Sender(roll, 1, out::write)) {
                    awaitOk(json, roll);
                }
                json.awaitLast("no_data");
            }
            Path remade = folder.resolve("remade");
            Toolchain.execute(Extras.program("mkfifo"), remade);
            Files.move(remade, fifo, StandardCopyOption.REPLACE_EXISTING);
            try (OutputStream out = Files.newOutputStream(fifo);
                    Sender board = new Sender(10, 1, out::write)) {
                awaitOk(json, 10);
            }
        }
        try (Display json = new Display()) {
            Product.Result piped = Product.pipe(
                    Path.of("test-data/wire-v1.bin"),
                    "run",
                    "-",
                    "--clock-scale=1",
                    "--udp",
                    json.url("json"),
                    "--http",
                    "off");
            assertThat(piped.status()).isZero();
            assertThat(piped.err()).contains("standard input has ended", "1200 samples");
            json.awaitLast("no_data");
        }
    }

    @Test
    void inspectAndCalibrateListenToASocketAndToALivePipe() throws Exception {
        Path fifo = folder.resolve("imu");
        Toolchain.execute(Extras.program("mkfifo"), fifo);
        Path profile = folder.resolve("profile.toml");
        try (Bridge bridge = new Bridge(0);
                Sender board = new Sender(0, 1, bridge::send);
                Product inspect = Product.start("inspect", fifo);
                OutputStream out = Files.newOutputStream(fifo);
                Sender piped = new Sender(0, 1, out::write)) {
            assertThat(Product.run("inspect", bridge.url(), "--duration", 1).out())
                    .contains("wire protocol", "100.0 Hz");
            assertThat(Product.run("calibrate", "level", "--relevel", bridge.url(), "-o", profile)
                            .status())
                    .isZero();
            assertThat(inspect.result().out()).contains("wire protocol", "100.0 Hz");
        }
        assertThat(profile).content().contains("[level]");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "ws://board:80 | no known form",
                "192.0.2.1:23 | tcp://HOST:PORT",
                "tcp://board | no port number",
                "udp://:1?form=x | not an option",
                "gpsd:// | no known form",
                "auto --gnss http://x | gpsd://",
                "auto --record pom.xml | is a file"
            })
    void checkRefusesWhatCannotWork(String words, String said) throws Exception {
        Product.Result result = Product.run((Object[]) ("run --check " + words).split(" ", -1));
        assertThat(result.err()).hasLineCount(1).contains(said);
        assertThat(result.status()).isEqualTo(2);
    }

    @Test
    void aSecondReaderOfTheSerialPortIsSuspected() throws Exception {
        try (Pty pty = new Pty(folder.resolve("imu"));
                Product daemon = Product.startOnPort("run", pty.path(), "--http", "off")) {
            daemon.awaitErr("opened");
            Random thief = new Random(1);
            try (Sender board = new Sender(0, 1, piece -> pty.write(thief.nextInt(3) == 0 ? new byte[0] : piece))) {
                daemon.awaitErr("% of what .* serial monitor");
            }
        }
    }

    @Test
    void udpFindsTheBoardBehindStrangersThatCameFirst() throws Exception {
        try (Display json = new Display();
                Product daemon = Product.start("run", "udp://127.0.0.1:0", "--udp", json.url("json"), "--http", "off");
                DatagramSocket first = new DatagramSocket(0, LOOPBACK);
                DatagramSocket second = new DatagramSocket(0, LOOPBACK);
                DatagramSocket third = new DatagramSocket(0, LOOPBACK)) {
            String port = daemon.awaitErr("listening on 127.0.0.1:(\\d+)\\s");
            byte[] junk = "M-SEARCH * HTTP/1.1\r\n".getBytes(StandardCharsets.UTF_8);
            try (Sender strangers = new Sender(0, 1, unused -> {
                datagrams(first, port).send(junk);
                datagrams(second, port).send(junk);
            })) {
                daemon.awaitErr("taking datagrams");
                try (Sender board = new Sender(30, 10, datagrams(third, port))) {
                    awaitOk(json, 30);
                }
            }
        }
    }
}

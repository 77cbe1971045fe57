package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.testing.Await;
import dev.plumbline.testing.Bridge;
import dev.plumbline.testing.Display;
import dev.plumbline.testing.Product;
import dev.plumbline.testing.Sender;
import dev.plumbline.testing.Toolchain;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Neither a stalled disk nor a dawdling client holds up what must go on. */
class StallsIT {
    private static final String ENDLESS_SYNC = """
            #include <stdlib.h>
            #include <sys/stat.h>
            #include <unistd.h>
            int fsync(int fd) { mkdir(getenv("STALLED"), 0700); while (fd >= 0) pause(); return 0; }
            int fdatasync(int fd) { return fsync(fd); }
            """;

    private static final String PING = "READY=1 WATCHDOG=1\n";

    @TempDir
    Path folder;

    private static Socket send(Product daemon, String request) throws IOException {
        Socket socket = new Socket();
        socket.setReceiveBufferSize(4096);
        socket.connect(new InetSocketAddress(
                InetAddress.getLoopbackAddress(), URI.create(daemon.address()).getPort()));
        socket.getOutputStream().write(request.getBytes(StandardCharsets.UTF_8));
        return socket;
    }

    /** A setting of PATH under which systemd-notify only writes its arguments to that file. */
    private String pathWithNotifier(File pings) throws IOException {
        Path notify = Files.writeString(folder.resolve("systemd-notify"), "#!/bin/sh\necho $* >>'" + pings + "'\n");
        assertThat(notify.toFile().setExecutable(true)).isTrue();
        return "PATH=" + folder + File.pathSeparator + System.getenv("PATH");
    }

    @Test
    void systemdHearsOfTheStartWithItsWatchdogOffAndNoBoard() throws Exception {
        File pings = folder.resolve("pings").toFile();
        List<String> environment = List.of("env", "NOTIFY_SOCKET=" + folder.resolve("unused"), pathWithNotifier(pings));
        try (Display json = new Display();
                Product daemon = Product.startBehind(
                        environment, "run", folder.resolve("unplugged"), "--udp", json.url("json"), "--http", "off")) {
            Await.until(daemon::err, () -> pings.length() > 0);
            assertThat(pings).content().isEqualTo(PING);
        }
    }

    @Test
    void theWatchdogIsFedAndTheFarewellGoesOutWhileTheDiskHangs() throws Exception {
        Path source = Files.writeString(folder.resolve("stall.c"), ENDLESS_SYNC);
        Path shim = Toolchain.gcc(folder.resolve("stall.so"), "-shared", "-fPIC", source);
        File pings = folder.resolve("pings").toFile();
        String path = pathWithNotifier(pings);
        Path stalled = folder.resolve("stalled");
        List<String> environment = List.of(
                "env",
                "LD_PRELOAD=" + shim,
                "STALLED=" + stalled,
                "WATCHDOG_USEC=1000000",
                "NOTIFY_SOCKET=" + folder.resolve("unused"),
                path);
        try (Bridge bridge = new Bridge(0);
                Sender board = new Sender(0, 1, bridge::send);
                Display json = new Display();
                Product daemon = Product.startBehind(
                        environment,
                        "run",
                        bridge.url(),
                        "--udp",
                        json.url("json"),
                        "--http",
                        "off",
                        "--state",
                        folder)) {
            Await.until(daemon::err, () -> Files.exists(stalled));
            long before = pings.length();
            Await.until(daemon::err, () -> pings.length() >= before + 2L * PING.length());
            assertThat(pings).content().startsWith(PING);
            assertThat(daemon.stop().status()).isZero();
            json.awaitLast("no_data");
        }
    }

    @Test
    void halfSentRequestsAndUnreadStreamsTakeNothingAway() throws Exception {
        List<Socket> sockets = new ArrayList<>();
        try (Display json = new Display();
                Product demo = Product.start("demo", "--udp", json.url("json"), "--http", 0)) {
            for (int i = 0; i < 8; i++) {
                sockets.add(send(demo, "GET /api/stream HTTP/1.1\r\nHost: localhost\r\n\r\n"));
                assertThat(sockets.get(i).getInputStream().readNBytes(12))
                        .asString()
                        .endsWith("200");
            }
            for (int i = 0; i < 64; i++) {
                sockets.add(send(
                        demo,
                        i % 2 == 0
                                ? "GET /health HTTP/1.1\r\nHo"
                                : "GET /status HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n"));
            }
            try (Socket probe = send(demo, "GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n")) {
                assertThat(probe.getInputStream().readNBytes(8)).asString().isEqualTo("HTTP/1.1");
            }
            for (Socket socket : sockets) {
                socket.close();
            }
            Await.until(demo::err, () -> demo.get("/metrics").body().contains("plumbline_streams 0"));
        } finally {
            for (Socket socket : sockets) {
                socket.close();
            }
        }
    }
}

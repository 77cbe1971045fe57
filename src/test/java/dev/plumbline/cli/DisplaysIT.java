package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.daemon.web.AttitudeStream;
import dev.plumbline.output.DisplayFormat;
import dev.plumbline.output.DisplayFormats;
import dev.plumbline.testing.Await;
import dev.plumbline.testing.Display;
import dev.plumbline.testing.Product;
import io.dronefleet.mavlink.MavlinkConnection;
import io.dronefleet.mavlink.common.ParamRequestList;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;

class DisplaysIT {
    @Test
    void everyFormatAtOnceBesideADeadTarget() throws Exception {
        Map<String, Display> displays = new LinkedHashMap<>();
        List<Object> args = new ArrayList<>(List.of("demo", "--pattern", "--speed", 4, "--http", 0));
        for (DisplayFormat format : DisplayFormats.ALL) {
            displays.put(format.name(), new Display());
            args.addAll(List.of("--udp", displays.get(format.name()).url(format.name())));
        }
        // A name with a label this long is refused by the resolver itself, without asking any server.
        args.addAll(List.of("--udp", "nmea://" + "x".repeat(70) + ".invalid", "--udp", "xatt://localhost:9"));
        try (Product demo = Product.start(args.toArray())) {
            demo.awaitErr("30 degrees right bank");
            Await.until(
                    displays.get("flightgear")::last,
                    () -> displays.get("flightgear").last().matches("(?s)(29\\.9|30\\.0).*"));
            assertThat(displays.values())
                    .allMatch(display -> !display.datagrams().isEmpty());

            ByteArrayOutputStream request = new ByteArrayOutputStream();
            MavlinkConnection.create(InputStream.nullInputStream(), request)
                    .send2(255, 190, ParamRequestList.builder().targetSystem(1).build());
            displays.get("mavlink").reply(request.toByteArray());
            Await.until(
                    demo::err,
                    () -> displays.get("mavlink").texts().stream().anyMatch(text -> text.contains("RATE_HZ")));

            assertThat(Product.run("status", "--http", demo.address().replace("http://", ""))
                            .out())
                    .contains(
                            "Status: ok",
                            "Target gdl90://127.0.0.1:",
                            "at 20 Hz",
                            "s ago",
                            "Last error: cannot find that host");
            assertThat(demo.post("/api/recentre").statusCode()).isEqualTo(200);
            assertThat(demo.post("/api/recentre", "Origin", "http://other.example")
                            .statusCode())
                    .isEqualTo(403);
            assertThat(demo.get("/api/recentre").statusCode()).isEqualTo(405);

            demo.stop();
            displays.get("nmea").awaitLast("$TIROT,,V");
            displays.get("json").awaitLast("\"invalid\"");
        } finally {
            displays.values().forEach(Display::close);
        }
    }

    @Test
    void ipv6() throws Exception {
        InetAddress loopback = InetAddress.getByAddress(HexFormat.of().parseHex("00".repeat(15) + "01"));
        Assumptions.assumeTrue(NetworkInterface.getByInetAddress(loopback) != null, "needs IPv6 loopback");
        try (Display display = new Display(loopback);
                Product demo = Product.start(
                        "demo", "--speed", 10, "--http", "off", "--udp", "xatt://[::1]:" + display.port())) {
            display.awaitLast("XATTPlumbline,");
            assertThat(demo.stop().status()).isZero();
        }
    }

    @Test
    void foreFlightIsFoundWhenAskedFor() throws Exception {
        try (Display tablet = new Display();
                Display other = new Display();
                DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());
                Product demo = Product.start(
                        "demo", "--discover-on", "127.0.0.1:0", "--http", "off", "--udp", other.url("json"))) {
            int port = Integer.parseInt(demo.awaitErr("ForeFlight on 127.0.0.1:(\\d+)\\s"));
            byte[] hello = ("{\"App\":\"ForeFlight\",\"GDL90\":{\"port\":" + tablet.port() + "}}")
                    .getBytes(StandardCharsets.UTF_8);
            socket.send(new DatagramPacket(hello, hello.length, InetAddress.getLoopbackAddress(), port));
            Await.until(demo::err, () -> tablet.texts().stream().anyMatch(text -> text.startsWith("~LE")));
            assertThat(tablet.texts().subList(0, 3))
                    .anyMatch(text -> text.contains("Plumbline"))
                    .anyMatch(text -> text.startsWith("~\314"));
        }
    }

    @Test
    void streamsAreCappedAndAPlaceComesFreeAgain() throws Exception {
        try (Product replay = Product.start("replay", "test-data/hand.csv", "--loop", "--http", 0)) {
            List<Socket> clients = new ArrayList<>();
            for (int i = 0; i < AttitudeStream.MOST; i++) {
                clients.add(new Socket(
                        InetAddress.getLoopbackAddress(),
                        URI.create(replay.address()).getPort()));
                clients.get(i)
                        .getOutputStream()
                        .write("GET /api/stream HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(StandardCharsets.UTF_8));
            }
            Await.until(replay::err, () -> replay.get("/metrics").body().contains("plumbline_streams 8.0"));
            assertThat(replay.get("/api/stream").statusCode()).isEqualTo(503);
            Await.until(replay::err, () -> replay.get("/health").statusCode() == 200);
            for (Socket client : clients) {
                client.close();
            }
            Await.until(replay::err, () -> replay.get("/metrics").body().contains("plumbline_streams 0.0"));
        }
    }
}

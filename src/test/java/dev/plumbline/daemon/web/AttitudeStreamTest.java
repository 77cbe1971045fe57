package dev.plumbline.daemon.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.plumbline.output.LatestAttitude;
import dev.plumbline.testing.Await;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class AttitudeStreamTest {
    @Test
    void aClientThatTakesNothingLosesItsPlace() throws IOException {
        AttitudeStream stream = new AttitudeStream(new LatestAttitude(1));
        // A pipe stands in for the kernel's buffers, which on loopback take minutes to fill.
        Pipe unread = Pipe.open();
        unread.sink().configureBlocking(false);
        while (unread.sink().write(ByteBuffer.allocate(4096)) > 0) {}
        unread.sink().configureBlocking(true);
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            exchange.getResponseBody();
            exchange.setStreams(null, Channels.newOutputStream(unread.sink()));
            stream.handle(exchange);
        });
        server.setExecutor(job -> new Thread(job).start());
        server.start();
        try (Socket client =
                new Socket(InetAddress.getLoopbackAddress(), server.getAddress().getPort())) {
            client.getOutputStream().write("GET / HTTP/1.1\r\n\r\n".getBytes(StandardCharsets.US_ASCII));
            Await.until(() -> "a client", () -> stream.clients() == 1);
            Await.until(() -> "its place", () -> {
                stream.dropStalled();
                return stream.clients() == 0;
            });
            assertThat(unread.sink().isOpen()).isFalse();
        } finally {
            server.stop(0);
            unread.source().close();
        }
    }
}

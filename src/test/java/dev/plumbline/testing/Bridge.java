package dev.plumbline.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** A TCP server on loopback that sends to its newest client. */
public final class Bridge implements AutoCloseable {
    private final ServerSocket server;
    private volatile Socket client = new Socket();

    /** Port 0 picks a free one. */
    public Bridge(int port) throws IOException {
        server = new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
        new Thread(() -> {
                    try {
                        while (true) {
                            Socket next = server.accept();
                            next.setTcpNoDelay(true);
                            client = next;
                        }
                    } catch (IOException e) {
                        assertThat(server.isClosed()).isTrue();
                    }
                })
                .start();
    }

    public int port() {
        return server.getLocalPort();
    }

    public String url() {
        return "tcp://127.0.0.1:" + port();
    }

    public void send(byte[] bytes) throws IOException {
        client.getOutputStream().write(bytes);
    }

    @Override
    public void close() throws IOException {
        server.close();
        client.close();
    }
}

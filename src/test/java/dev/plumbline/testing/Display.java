package dev.plumbline.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.SocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A UDP socket on loopback that keeps what it is sent. */
public final class Display implements AutoCloseable {
    private final DatagramSocket socket;
    private final List<byte[]> received = new ArrayList<>();
    private volatile SocketAddress sender;

    public Display() throws IOException {
        this(InetAddress.getLoopbackAddress());
    }

    public Display(InetAddress address) throws IOException {
        socket = new DatagramSocket(0, address);
        socket.setReceiveBufferSize(1 << 22);
        new Thread(this::listen).start();
    }

    private void listen() {
        DatagramPacket packet = new DatagramPacket(new byte[2048], 2048);
        try {
            while (true) {
                socket.receive(packet);
                sender = packet.getSocketAddress();
                synchronized (received) {
                    received.add(Arrays.copyOf(packet.getData(), packet.getLength()));
                }
            }
        } catch (IOException e) {
            assertThat(socket.isClosed()).isTrue();
        }
    }

    public int port() {
        return socket.getLocalPort();
    }

    public String url(String format) {
        return format + "://127.0.0.1:" + port();
    }

    public List<byte[]> datagrams() {
        synchronized (received) {
            return List.copyOf(received);
        }
    }

    public List<String> texts() {
        return datagrams().stream()
                .map(bytes -> new String(bytes, StandardCharsets.ISO_8859_1))
                .toList();
    }

    /** The newest datagram as text; empty before the first. */
    public String last() {
        synchronized (received) {
            return received.isEmpty() ? "" : new String(received.get(received.size() - 1), StandardCharsets.ISO_8859_1);
        }
    }

    public void awaitLast(String part) {
        Await.until(() -> part + " but the last was " + last(), () -> last().contains(part));
    }

    /** Answers whoever sent the last datagram. */
    public void reply(byte[] bytes) throws IOException {
        socket.send(new DatagramPacket(bytes, bytes.length, sender));
    }

    @Override
    public void close() {
        socket.close();
    }
}

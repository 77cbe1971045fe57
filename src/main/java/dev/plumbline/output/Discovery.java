package dev.plumbline.output;

import dev.plumbline.output.display.ForeFlightAnnouncement;
import dev.plumbline.support.Endpoint;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Listens for ForeFlight's announcements, from directly attached networks only. */
public final class Discovery implements AutoCloseable {
    private static final int EXPIRY_CHECK_MILLIS = 1000;

    private final DatagramSocket socket;
    private final Guests guests;

    public Discovery(Endpoint endpoint, Guests guests, Notices notices) {
        this.guests = guests;
        try {
            socket = new DatagramSocket(new InetSocketAddress(endpoint.host(), endpoint.port()));
            socket.setSoTimeout(EXPIRY_CHECK_MILLIS);
        } catch (SocketException e) {
            throw Failure.of("cannot listen for ForeFlight on " + endpoint + " (" + e.getMessage()
                    + "); stop the other program that does, or name the tablet with --udp gdl90://HOST");
        }
        notices.say("listening for ForeFlight on " + new Endpoint(endpoint.host(), socket.getLocalPort()));
        Thread thread = new Thread(this::listen, "discovery");
        thread.setDaemon(true);
        thread.start();
    }

    private void listen() {
        DatagramPacket packet = new DatagramPacket(new byte[512], 512);
        while (!socket.isClosed()) {
            try {
                socket.receive(packet);
                OptionalInt port = ForeFlightAnnouncement.port(packet.getData(), packet.getLength());
                if (port.isPresent() && isAttached(packet.getAddress())) {
                    guests.heard(packet.getAddress(), port.getAsInt(), System.nanoTime());
                }
            } catch (IOException e) {
                // Nothing came, or the socket was closed; the loop's condition tells which.
            }
            guests.expire(System.nanoTime());
        }
    }

    /** Otherwise one forged datagram could aim the stream at any host in the world. */
    private static boolean isAttached(InetAddress host) throws SocketException {
        return NetworkInterface.networkInterfaces()
                .flatMap(face -> face.getInterfaceAddresses().stream())
                .anyMatch(own -> !host.equals(own.getBroadcast())
                        && isOnNetwork(host.getAddress(), own.getAddress().getAddress(), own.getNetworkPrefixLength()));
    }

    static boolean isOnNetwork(byte[] host, byte[] own, int prefixBits) {
        return host.length == own.length
                && prefixBits > 0
                && IntStream.range(0, prefixBits)
                        .allMatch(bit -> ((host[bit / 8] ^ own[bit / 8]) & (0x80 >> (bit % 8))) == 0);
    }

    @Override
    public void close() {
        socket.close();
    }
}

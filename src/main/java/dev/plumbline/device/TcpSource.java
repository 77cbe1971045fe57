package dev.plumbline.device;

import dev.plumbline.support.Endpoint;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import jdk.net.ExtendedSocketOptions;

/** A board, a serial bridge or gpsd that listens on TCP. */
final class TcpSource implements Source {
    /** Short enough for a daemon that is told to stop to do so in order. A slower link is of no use to a horizon. */
    private static final int CONNECT_MILLIS = 500;

    /** A peer that loses power says nothing. Probes after this much silence find that out, and a reboot at once. */
    private static final int PROBE_SECONDS = 1;

    private static final int PROBES = 15;

    private final String name;
    private final Endpoint endpoint;
    private final byte[] greeting;
    private boolean announced;

    /** The greeting, if any, is all that is ever sent. */
    TcpSource(String scheme, Endpoint endpoint, String greeting) {
        if (endpoint.port() == 0) {
            throw new IllegalArgumentException("nothing listens on port 0");
        }
        name = scheme + "://" + endpoint;
        this.endpoint = endpoint;
        this.greeting = greeting.getBytes(StandardCharsets.US_ASCII);
    }

    @Override
    public Link open(Notices notices) {
        Socket socket = new Socket();
        try {
            socket.connect(new InetSocketAddress(endpoint.host(), endpoint.port()), CONNECT_MILLIS);
            // Retrying a free port of this machine sooner or later draws that very port as the local one.
            if (socket.getLocalSocketAddress().equals(socket.getRemoteSocketAddress())) {
                throw new ConnectException("Connection refused");
            }
            socket.setSoTimeout(Link.WAIT_MILLIS);
            socket.setKeepAlive(true);
            if (socket.supportedOptions().contains(ExtendedSocketOptions.TCP_KEEPIDLE)) {
                socket.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, PROBE_SECONDS);
                socket.setOption(ExtendedSocketOptions.TCP_KEEPINTERVAL, PROBE_SECONDS);
                socket.setOption(ExtendedSocketOptions.TCP_KEEPCOUNT, PROBES);
            }
            socket.getOutputStream().write(greeting);
            // A busy bridge accepts and hangs up, again and again.
            if (!announced) {
                notices.say("connected to " + name);
            }
            announced = true;
            return new Open(socket, socket.getInputStream());
        } catch (IOException e) {
            closeQuietly(socket);
            announced = false;
            throw Failure.of("cannot connect to " + name + ": " + explain(e));
        }
    }

    private static String explain(IOException cause) {
        if (cause instanceof UnknownHostException) {
            return "that host's name is not known; check it, or give its address";
        }
        return String.valueOf(cause.getMessage()).contains("refused")
                ? "nothing listens there; check the port number, and that it has been started"
                : "it does not answer; check its address, its power and the network";
    }

    @Override
    public boolean mayComeLater() {
        return true;
    }

    private static void closeQuietly(Socket socket) {
        try {
            socket.close();
        } catch (IOException e) {
            // Nothing was waiting to be sent.
        }
    }

    private final class Open implements Link {
        private final Socket socket;
        private final InputStream in;

        Open(Socket socket, InputStream in) {
            this.socket = socket;
            this.in = in;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public int read(byte[] buffer) {
            try {
                int count = in.read(buffer);
                return count < 0 ? GONE : count;
            } catch (SocketTimeoutException e) {
                return 0;
            } catch (IOException e) {
                return GONE;
            }
        }

        @Override
        public void confirm() {
            announced = false;
        }

        @Override
        public String silenceCure() {
            return "check that it is sending, and for a serial bridge its baud rate";
        }

        @Override
        public void close() {
            closeQuietly(socket);
        }
    }
}

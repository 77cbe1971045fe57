package dev.plumbline.device;

import dev.plumbline.support.Endpoint;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A board or receiver that sends datagrams. They are joined into one stream, of one sender's alone. */
final class UdpSource implements Source {
    private static final int LONGEST_DATAGRAM = 65_535;
    private static final int SOCKET_BUFFER = 1 << 20;

    /** So that a flood from strangers cannot keep a read from returning. */
    private static final int MOST_IN_A_READ = 256;

    private final Endpoint at;
    private final @Nullable Endpoint from;
    private final boolean sentences;

    /**
     * @param from the only sender, from any of its ports if its port is 0; null for one whose datagrams decode
     * @param sentences for NMEA, where each datagram ends its line, and the instruments of a boat may all be senders
     */
    UdpSource(Endpoint at, @Nullable Endpoint from, boolean sentences) {
        this.at = at;
        this.from = from;
        this.sentences = sentences;
    }

    @Override
    public Link open(Notices notices) {
        InetSocketAddress wanted = from == null ? null : new InetSocketAddress(from.host(), from.port());
        if (wanted != null && wanted.isUnresolved()) {
            throw Failure.of(
                    "the sender " + wanted.getHostString() + " is not known; check from=, or give its address");
        }
        try {
            DatagramChannel channel = DatagramChannel.open();
            try {
                channel.setOption(StandardSocketOptions.SO_RCVBUF, SOCKET_BUFFER);
                channel.socket().bind(new InetSocketAddress(at.host(), at.port()));
                Endpoint bound = new Endpoint(at.host(), channel.socket().getLocalPort());
                notices.say("listening on " + bound);
                return new Open("udp://" + bound, channel, wanted, notices);
            } catch (IOException e) {
                channel.close();
                throw e;
            }
        } catch (IOException e) {
            throw Failure.of("cannot listen on " + at + " (" + e.getMessage()
                    + "); udp:// takes an address of this machine and a free port, and ?from= takes the sender's");
        }
    }

    @Override
    public boolean mayComeLater() {
        return from != null;
    }

    private final class Open implements Link {
        private final String name;
        private final DatagramChannel channel;
        private final Selector selector = Selector.open();
        private final @Nullable InetSocketAddress wanted;
        private final Notices notices;
        private final ByteBuffer datagram =
                ByteBuffer.allocateDirect(LONGEST_DATAGRAM + 1).limit(0);
        private final SenderChoice choice = new SenderChoice();
        private long lastRead = System.nanoTime();
        private long refused;
        private boolean saidStranger;
        private boolean changed;

        /** Whether all that this sender has sent is text with no line ends, so that a datagram is a line. */
        private boolean bareLines = true;

        Open(String name, DatagramChannel channel, @Nullable InetSocketAddress wanted, Notices notices)
                throws IOException {
            this.name = name;
            this.channel = channel;
            this.wanted = wanted;
            this.notices = notices;
            channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public int read(byte[] buffer) {
            try {
                if (!datagram.hasRemaining()) {
                    selector.select(key -> {}, WAIT_MILLIS);
                }
                // Time for which this process was held up says nothing about the sender.
                choice.listened(Math.min(System.nanoTime() - lastRead, TimeUnit.MILLISECONDS.toNanos(WAIT_MILLIS)));
                lastRead = System.nanoTime();
                int count = gather(buffer);
                if (count == 0 && changed) {
                    changed = false;
                    return BREAK;
                }
                return count;
            } catch (IOException e) {
                return GONE;
            }
        }

        private int gather(byte[] buffer) throws IOException {
            int count = 0;
            for (int i = 0; i < MOST_IN_A_READ && count < buffer.length && !changed; i++) {
                if (datagram.hasRemaining()) {
                    int length = Math.min(datagram.remaining(), buffer.length - count);
                    datagram.get(buffer, count, length);
                    count += length;
                } else if (!receive()) {
                    break;
                }
            }
            return count;
        }

        /** Returns whether there was a datagram, even a stranger's. */
        private boolean receive() throws IOException {
            InetSocketAddress heard =
                    (InetSocketAddress) channel.receive(datagram.clear().limit(LONGEST_DATAGRAM));
            if (heard == null || !admits(heard)) {
                datagram.limit(0);
                return heard != null;
            }
            for (int i = 0; i < datagram.position() && bareLines; i++) {
                bareLines = datagram.get(i) >= ' ' || datagram.get(i) == '\t';
            }
            if (sentences || bareLines) {
                datagram.limit(datagram.capacity()).put((byte) '\n');
            }
            datagram.flip();
            return true;
        }

        private boolean admits(InetSocketAddress heard) {
            if (wanted != null
                    ? heard.getAddress().equals(wanted.getAddress())
                            && (wanted.getPort() == 0 || wanted.getPort() == heard.getPort())
                    : sentences || choice.isSender(heard)) {
                return true;
            }
            boolean follows = choice.hasSender();
            boolean news = choice.isNew(heard);
            if (wanted == null && choice.offerTurn(heard)) {
                if (news) {
                    notices.say("taking datagrams from " + describe(heard));
                }
                changed = follows;
                bareLines = true;
                return true;
            }
            refused++;
            if (!saidStranger) {
                saidStranger = true;
                notices.say("ignoring datagrams from " + describe(heard) + "; to choose the sender, give " + name
                        + "?from=ADDRESS");
            }
            return false;
        }

        @Override
        public void confirm() {
            // Just after a change, it is the last sender's bytes that have made sense.
            if (!changed) {
                choice.decoded();
            }
        }

        private static Endpoint describe(InetSocketAddress address) {
            return new Endpoint(address.getAddress().getHostAddress(), address.getPort());
        }

        @Override
        public long takeRefused() {
            long count = refused;
            refused = 0;
            return count;
        }

        @Override
        public String silenceCure() {
            return "check that it sends to this machine's address and that port, and any firewall";
        }

        @Override
        public String lossCure() {
            return "the network is dropping datagrams; move nearer, or use tcp://";
        }

        @Override
        public void close() {
            try (channel) {
                selector.close();
            } catch (IOException e) {
                // Nothing is ever sent on it.
            }
        }
    }
}

package dev.plumbline.output;

import dev.plumbline.framing.Datagrams;
import dev.plumbline.support.Endpoint;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Sends datagrams to one address and never waits: a name is looked up on a thread of its own, and what the network
 * will not take at once is dropped and counted. One thread at a time sends; any may read the counts.
 */
public final class UdpSender implements Datagrams, AutoCloseable {
    static final int LARGEST_DATAGRAM = 1472;
    private static final long RETRY_SECONDS = 5;
    private static final long REFRESH_SECONDS = 60;

    /** Time for a name in the hosts file, so that a replay's first datagrams are not lost. */
    private static final long FIRST_LOOK_UP_MILLIS = 200;

    private final Endpoint endpoint;
    private final Notices notices;
    private final DatagramChannel channel;
    private final ByteBuffer buffer = ByteBuffer.allocateDirect(LARGEST_DATAGRAM);
    private final CountDownLatch lookedUp = new CountDownLatch(1);
    private final CountDownLatch closed = new CountDownLatch(1);
    private final AtomicLong sent = new AtomicLong();
    private final AtomicLong errors = new AtomicLong();
    private final long firstLookUpDeadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(FIRST_LOOK_UP_MILLIS);
    private volatile @Nullable InetSocketAddress address;
    private volatile @Nullable String lastError;
    private volatile long sentNanos;

    public UdpSender(Endpoint endpoint, Notices notices) {
        this.endpoint = endpoint;
        this.notices = notices;
        try {
            channel = DatagramChannel.open();
            channel.configureBlocking(false);
            channel.setOption(StandardSocketOptions.SO_BROADCAST, true);
        } catch (IOException e) {
            throw Failure.of("cannot open a UDP socket for " + endpoint + ": " + e.getMessage());
        }
        Thread resolver = new Thread(this::keepResolved, "resolve " + endpoint);
        resolver.setDaemon(true);
        resolver.start();
    }

    /** Gives the first look-up a moment. Senders that were opened together share that moment. */
    public void awaitAddress() {
        await(lookedUp, firstLookUpDeadline - System.nanoTime());
    }

    @Override
    public void send(byte[] bytes, int length) {
        if (!channel.isOpen()) {
            return;
        }
        InetSocketAddress to = address;
        try {
            if (to == null) {
                errors.incrementAndGet();
            } else if (channel.send(buffer.clear().put(bytes, 0, length).flip(), to) == 0) {
                errors.incrementAndGet();
                report("the network is not keeping up; lower the rate with ?rate=HZ");
            } else {
                sent.incrementAndGet();
                sentNanos = System.nanoTime();
            }
        } catch (IOException | UnsupportedOperationException | IllegalArgumentException e) {
            errors.incrementAndGet();
            report("cannot send (" + e.getMessage() + "); check the network and the address");
        }
    }

    /**
     * Takes a datagram that came back to this socket, and returns its length, or -1 if there is none. Answers go to the
     * target and never to whoever wrote, so a forged request cannot aim them elsewhere.
     */
    int receive(byte[] into) {
        try {
            if (sent.get() == 0 || channel.receive(buffer.clear()) == null) {
                return -1;
            }
            int length = buffer.flip().remaining();
            buffer.get(into, 0, length);
            return length;
        } catch (IOException e) {
            return -1;
        }
    }

    public Optional<String> lastError() {
        return Optional.ofNullable(lastError);
    }

    /** NaN before the first. */
    public double secondsSinceSent() {
        return sent.get() == 0 ? Double.NaN : (System.nanoTime() - sentNanos) / 1e9;
    }

    public long sent() {
        return sent.get();
    }

    public long errors() {
        return errors.get();
    }

    private void keepResolved() {
        boolean numeric = endpoint.host().matches("[\\d.]+|.*:.*");
        long pause;
        do {
            try {
                address = new InetSocketAddress(InetAddress.getAllByName(endpoint.host())[0], endpoint.port());
                pause = REFRESH_SECONDS;
            } catch (UnknownHostException e) {
                report("cannot find that host; check the name (it will be tried again)");
                pause = RETRY_SECONDS;
            }
            lookedUp.countDown();
        } while (!(numeric && address != null) && !await(closed, TimeUnit.SECONDS.toNanos(pause)));
    }

    private void report(String error) {
        if (!error.equals(lastError)) {
            notices.say(error);
        }
        lastError = error;
    }

    private static boolean await(CountDownLatch latch, long nanos) {
        try {
            return latch.await(nanos, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return true;
        }
    }

    @Override
    public void close() {
        closed.countDown();
        try {
            channel.close();
        } catch (IOException e) {
            report("cannot close the socket: " + e.getMessage());
        }
    }
}

package dev.plumbline.daemon;

import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.pipeline.Receiver;
import dev.plumbline.protocol.Decoder;
import dev.plumbline.protocol.nmea.GnssDecoder;
import dev.plumbline.protocol.text.LineSplitter;
import dev.plumbline.serial.PortInfo;
import dev.plumbline.serial.PortLocator;
import dev.plumbline.settings.Endpoint;
import dev.plumbline.settings.GnssSettings;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a GNSS receiver on a thread of its own, and leaves the newest fix for the pipeline's thread to collect. */
public final class GnssReader implements Receiver, AutoCloseable {
    private final GnssDecoder decoder = new GnssDecoder(this::keep);
    private final Decoder lines = new LineSplitter(decoder);
    private final @Nullable DatagramSocket socket;
    private final Notices notices;
    private final GnssFix newest = new GnssFix();
    private volatile boolean closed;
    private volatile boolean fresh;
    private boolean everFixed;

    public GnssReader(GnssSettings settings, List<Integer> bauds, BooleanSupplier stopping, Notices notices) {
        this.notices = notices.about("GNSS");
        Endpoint endpoint = settings.listen();
        Runnable job;
        if (endpoint == null) {
            socket = null;
            PortLocator locator = new PortLocator(settings.name(), Set.of(), PortInfo::list);
            job = () -> new PortReader(locator, bauds, () -> closed || stopping.getAsBoolean(), this.notices)
                    .run(null, this);
        } else {
            DatagramSocket bound = bind(endpoint);
            socket = bound;
            this.notices.say("listening on " + new Endpoint(endpoint.host(), bound.getLocalPort()));
            job = () -> listen(bound);
        }
        Thread thread = new Thread(job, "gnss");
        thread.setDaemon(true);
        thread.start();
    }

    private static DatagramSocket bind(Endpoint endpoint) {
        try {
            return new DatagramSocket(new InetSocketAddress(endpoint.host(), endpoint.port()));
        } catch (SocketException e) {
            throw Failure.of("cannot listen for GNSS on " + endpoint + " (" + e.getMessage()
                    + "); --gnss udp:// takes an address of this machine and a free port");
        }
    }

    private void listen(DatagramSocket bound) {
        byte[] buffer = new byte[4096];
        DatagramPacket packet = new DatagramPacket(buffer, buffer.length);
        while (!closed) {
            try {
                bound.receive(packet);
                accept(buffer, packet.getLength(), 0);
                finish();
            } catch (IOException e) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
            }
        }
    }

    private synchronized void keep(GnssFix fix) {
        newest.copyFrom(fix);
        fresh = true;
        if (!everFixed) {
            everFixed = true;
            notices.say("has a fix");
        }
    }

    /** Lends the newest fix, if there has been one since the last call. */
    public void collect(Consumer<GnssFix> taker) {
        if (fresh) {
            synchronized (this) {
                fresh = false;
                taker.accept(newest);
            }
        }
    }

    @Override
    public void accept(byte[] bytes, int length, double arrival) {
        lines.accept(bytes, 0, length);
    }

    @Override
    public long progress() {
        return decoder.sentences();
    }

    @Override
    public boolean isRecognised() {
        return decoder.sentences() > 0;
    }

    @Override
    public void finish() {
        lines.finish();
    }

    @Override
    public void close() {
        closed = true;
        if (socket != null) {
            socket.close();
        }
    }
}

package dev.plumbline.daemon;

import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.pipeline.LatestAttitude;
import dev.plumbline.pipeline.Receiver;
import dev.plumbline.protocol.Decoder;
import dev.plumbline.protocol.gpsd.GpsdDecoder;
import dev.plumbline.protocol.nmea.GnssDecoder;
import dev.plumbline.protocol.text.FixDecoder;
import dev.plumbline.protocol.text.LineSplitter;
import dev.plumbline.source.Link;
import dev.plumbline.source.Source;
import dev.plumbline.source.SourceReader;
import dev.plumbline.source.Sources;
import dev.plumbline.support.Notices;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Reads a GNSS receiver on a thread of its own, and leaves the newest fix for the pipeline's thread to collect. */
public final class GnssReader implements Receiver, AutoCloseable {
    /** A fix that has waited longer than this for the board is dropped. */
    private static final long FRESH_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final FixDecoder decoder;
    private final Decoder lines;
    private final LatestAttitude latest;
    private final Notices notices;
    private final GnssFix newest = new GnssFix();
    private long newestAt;
    private volatile boolean closed;
    private volatile boolean fresh;
    private boolean everFixed;

    public GnssReader(
            String name, Sources.Serial serial, LatestAttitude latest, BooleanSupplier stopping, Notices notices) {
        this.latest = latest;
        this.notices = notices.about("GNSS");
        decoder = Sources.isGpsd(name) ? new GpsdDecoder(this::keep) : new GnssDecoder(this::keep);
        lines = new LineSplitter(decoder);
        Source source = Sources.receiver(name, serial);
        // A socket that cannot be had is the user's to mend. A failing serial port must not stop the attitude.
        Link first = name.startsWith("udp:") && !source.mayComeLater() ? source.open(this.notices) : null;
        SourceReader reader = new SourceReader(source, this, () -> closed || stopping.getAsBoolean(), this.notices);
        Thread thread = new Thread(() -> reader.run(first), "gnss");
        thread.setDaemon(true);
        thread.start();
    }

    private synchronized void keep(GnssFix fix) {
        if (fresh && System.nanoTime() - newestAt < FRESH_NANOS) {
            newest.updateFrom(fix);
        } else {
            newest.copyFrom(fix);
        }
        latest.offer(fix);
        newestAt = System.nanoTime();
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
                if (System.nanoTime() - newestAt < FRESH_NANOS) {
                    taker.accept(newest);
                }
            }
        }
    }

    @Override
    public void accept(byte[] bytes, int length, double arrival) {
        lines.accept(bytes, 0, length);
    }

    @Override
    public long progress() {
        return decoder.messages();
    }

    @Override
    public boolean isRecognised() {
        return decoder.messages() > 0;
    }

    @Override
    public void finish() {
        lines.finish();
    }

    @Override
    public void close() {
        closed = true;
    }
}

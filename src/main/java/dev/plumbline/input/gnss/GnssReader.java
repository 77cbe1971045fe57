package dev.plumbline.input.gnss;

import dev.plumbline.device.ByteSink;
import dev.plumbline.device.Link;
import dev.plumbline.device.Source;
import dev.plumbline.device.SourceReader;
import dev.plumbline.device.Sources;
import dev.plumbline.estimation.result.Instruments;
import dev.plumbline.framing.Decoder;
import dev.plumbline.imu.event.Event;
import dev.plumbline.imu.event.EventSink;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.event.PendingEvents;
import dev.plumbline.input.text.LineSplitter;
import dev.plumbline.support.Notices;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Reads a GNSS receiver on a thread of its own, and leaves its newest events for the pipeline's thread to collect. */
public final class GnssReader implements ByteSink, AutoCloseable {
    /** An event that has waited longer than this for the board is dropped. */
    private static final double FRESH_SECONDS = 1;

    private final FixDecoder decoder;
    private final Decoder lines;
    private final Consumer<GnssFix> onFix;
    private final Notices notices;
    private final PendingEvents newest = new PendingEvents();
    private volatile boolean closed;
    private volatile boolean fresh;
    private boolean everFixed;
    private volatile String lastSaid = "";

    /** When it last gave a fix or a heading, and when it last gave any message. */
    private volatile double reportedAt = Double.NEGATIVE_INFINITY;

    private volatile double heardAt = Double.NEGATIVE_INFINITY;

    /** {@code onFix} also gets each fix, at once and on the reader's thread. */
    public GnssReader(
            String name, Sources.Serial serial, Consumer<GnssFix> onFix, BooleanSupplier stopping, Notices notices) {
        this.onFix = onFix;
        Notices about = notices.about("GNSS");
        this.notices = line -> {
            lastSaid = line;
            about.say(line);
        };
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

    private synchronized void keep(Event event) {
        double now = System.nanoTime() / 1e9;
        newest.dropBefore(now - FRESH_SECONDS);
        newest.acceptAt(event, now);
        fresh = true;
        reportedAt = now;
        if (event instanceof GnssFix fix) {
            onFix.accept(fix);
            if (!everFixed) {
                everFixed = true;
                notices.say("has a fix");
            }
        }
    }

    public boolean isWorking() {
        return isRecent(reportedAt);
    }

    private static boolean isRecent(double at) {
        return System.nanoTime() / 1e9 - at < Instruments.FRESH_SECONDS;
    }

    public String describe() {
        if (isWorking()) {
            return "working";
        }
        if (isRecent(heardAt)) {
            return "it answers, but has no fresh fix; give it a view of the sky";
        }
        return (Double.isInfinite(heardAt) ? "nothing has come from it" : "it has gone silent")
                + "; check its cable, power and address" + (lastSaid.isEmpty() ? "" : " (" + lastSaid + ")");
    }

    /** Hands over the events that have come since the last call. */
    public void collect(EventSink taker) {
        if (fresh) {
            synchronized (this) {
                fresh = false;
                newest.dropBefore(System.nanoTime() / 1e9 - FRESH_SECONDS);
                newest.deliver(taker);
            }
        }
    }

    @Override
    public void accept(byte[] bytes, int length, double arrival) {
        long before = decoder.messages();
        lines.accept(bytes, 0, length);
        heardAt = decoder.messages() == before ? heardAt : System.nanoTime() / 1e9;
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

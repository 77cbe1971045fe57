package dev.plumbline.udp;

import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.core.Estimate;
import dev.plumbline.protocol.DisplayEncoder;
import dev.plumbline.protocol.DisplayFormat;
import dev.plumbline.protocol.Reporting;
import dev.plumbline.settings.TargetSettings;
import dev.plumbline.support.Notices;

/** One display: its encoder, its socket and its schedule. The reader's thread and the clock's both call it. */
public final class Target implements AutoCloseable {
    private static final long SECOND = 1_000_000_000;

    /** How often a target that follows every sample is told that there are none. */
    private static final long SILENCE_PERIOD = SECOND / 10;

    private final TargetSettings settings;
    private final DisplayEncoder encoder;
    private final UdpSender sender;
    private final boolean everySample;
    private final long period;
    private long attitudeDue = System.nanoTime();
    private long heartbeatDue = attitudeDue;
    private boolean showing;

    public Target(TargetSettings settings, Reporting reporting, Notices notices) {
        this.settings = settings;
        encoder = settings.format().encoder().apply(reporting);
        sender = new UdpSender(settings.endpoint(), notices.about(settings));
        everySample = settings.hertz() == DisplayFormat.EVERY_SAMPLE;
        period = everySample ? SILENCE_PERIOD : Math.round(SECOND / settings.hertz());
    }

    public TargetSettings settings() {
        return settings;
    }

    public UdpSender sender() {
        return sender;
    }

    /** A sample has just been estimated. */
    public void onSample(Estimate estimate) {
        if (everySample) {
            send(estimate);
        }
    }

    /** Sends what is due, and returns the {@link System#nanoTime} at which more will be. */
    public synchronized long onTick(Estimate latest, long now) {
        if (now - heartbeatDue >= 0) {
            encoder.heartbeat(latest, System.currentTimeMillis(), sender);
            heartbeatDue = next(heartbeatDue, SECOND, now);
        }
        boolean ours = !everySample || latest.has(Reason.NO_DATA);
        boolean due = now - attitudeDue >= 0;
        if (due) {
            attitudeDue = next(attitudeDue, period, now);
        }
        // A failure does not wait for its turn.
        if (ours && (due || (showing && !latest.status().isUsable()))) {
            send(latest);
        }
        return attitudeDue - heartbeatDue < 0 ? attitudeDue : heartbeatDue;
    }

    /** Sends now, whatever the schedule. */
    public synchronized void send(Estimate estimate) {
        encoder.attitude(estimate, sender);
        showing = estimate.status().isUsable();
    }

    /** Keeps the beat, but after a stall does not make up for what was missed. */
    private static long next(long due, long period, long now) {
        return now - due < period ? due + period : now + period;
    }

    @Override
    public void close() {
        sender.close();
    }
}

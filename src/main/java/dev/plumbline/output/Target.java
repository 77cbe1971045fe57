package dev.plumbline.output;

import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.support.Notices;

/** One display: its encoder, its socket and its schedule. The reader's thread and the clock's both call it. */
public final class Target implements AutoCloseable {
    private static final long SECOND = 1_000_000_000;

    /** How often a target that follows every sample is told that there are none. */
    private static final long SILENCE_PERIOD = SECOND / 10;

    /** So that a chatty display cannot hold up the others. */
    private static final int MOST_REQUESTS_A_TICK = 8;

    private final TargetSettings settings;
    private final DisplayEncoder encoder;
    private final Shaper shaper;
    private final UdpSender sender;
    private final byte[] request;
    private final Estimate lastSent = new Estimate();
    private final Quat turn = new Quat();
    private final boolean magnetic;
    private final boolean everySample;
    private final long period;
    private volatile long attitudeDue = System.nanoTime();
    private boolean ended;
    private long heartbeatDue = attitudeDue;

    public Target(TargetSettings settings, Reporting reporting, Notices notices) {
        this.settings = settings;
        encoder = settings.format()
                .encoder()
                .apply(new DisplayOptions(
                        reporting,
                        settings.hertz(),
                        settings.rateGiven(),
                        settings.switches(),
                        System::currentTimeMillis));
        shaper = new Shaper(settings.shaping());
        magnetic = settings.switches().contains(DisplayFormat.MAGNETIC);
        sender = new UdpSender(settings.endpoint(), notices.about(settings));
        request = new byte[encoder.listens() ? UdpSender.LARGEST_DATAGRAM : 0];
        everySample = settings.hertz() == DisplayFormat.EVERY_SAMPLE;
        period = everySample ? SILENCE_PERIOD : Math.round(SECOND / settings.hertz());
    }

    public TargetSettings settings() {
        return settings;
    }

    public UdpSender sender() {
        return sender;
    }

    /** A copy of the estimate that the encoder was last given. */
    public synchronized Estimate lastSent() {
        return new Estimate().copyFrom(lastSent);
    }

    /** Returns whether this display has a centre to set. */
    public synchronized boolean recentre() {
        return encoder.recentre();
    }

    /** A sample has just been estimated. */
    public void onSample(Estimate estimate) {
        if (everySample) {
            send(estimate);
        }
    }

    /** Sends what is due, and returns the {@link System#nanoTime} at which more will be. */
    public synchronized long onTick(Estimate latest, long now) {
        if (ended) {
            return now + SECOND;
        }
        if (now - heartbeatDue >= 0) {
            encoder.heartbeat(latest, sender);
            heartbeatDue = next(heartbeatDue, SECOND, now);
        }
        boolean ours = !everySample || (latest.has(Reason.NO_DATA) && !(lastSent.time > latest.time));
        boolean due = now - attitudeDue >= 0;
        if (due) {
            attitudeDue = next(attitudeDue, period, now);
        }
        // A failure does not wait for its turn.
        if (ours && (due || (lastSent.status().isUsable() && !latest.status().isUsable()))) {
            send(latest);
        }
        for (int i = 0; i < MOST_REQUESTS_A_TICK && encoder.listens(); i++) {
            int length = sender.receive(request);
            if (length < 0) {
                break;
            }
            encoder.answer(request, length, sender);
        }
        return attitudeDue - heartbeatDue < 0 ? attitudeDue : heartbeatDue;
    }

    /** From that {@link System#nanoTime} to the next attitude on its schedule; 0 if it takes every sample. */
    public long nanosUntilDue(long from) {
        return everySample ? 0 : Math.floorMod(attitudeDue - from, period);
    }

    /** Sends now, whatever the schedule. */
    public synchronized void send(Estimate estimate) {
        if (ended) {
            return;
        }
        lastSent.copyFrom(shaper.shape(estimate));
        encoder.attitude(magnetic ? lastSent.turnToMagnetic(turn) : lastSent, sender);
    }

    /** Sends this as its last word, whatever another thread was about to send. */
    synchronized void end(Estimate farewell) {
        send(farewell);
        ended = true;
        close();
    }

    /** Keeps the beat, but after a stall does not make up for what was missed. */
    private static long next(long due, long period, long now) {
        return now - due < period ? due + period : now + period;
    }

    @Override
    public synchronized void close() {
        sender.close();
    }
}

package dev.plumbline.device;

import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Reads a source until told to stop, and opens it again whenever it goes away. */
public final class SourceReader {
    private static final long RETRY_MILLIS = 150;

    /** Bytes that give nothing for this long are taken for another format or rate, as after flashing. */
    private static final double SENSELESS_SECONDS = 4;

    private static final int SENSELESS_BYTES = 1500;

    /** Time for a board to boot and for every baud rate to be tried, before the next port is. */
    private static final double TRIAL_SECONDS = 22;

    private final Source source;
    private final ByteSink receiver;
    private final BooleanSupplier stopping;
    private final Notices notices;
    private final LossWatch losses;

    /** All that a port holds, so that a backlog is one burst, of which the last sample is on time. */
    private final byte[] buffer = new byte[ByteSink.LONGEST_READ];

    private final long startNanos = System.nanoTime();
    private String lastLine = "";

    public SourceReader(Source source, ByteSink receiver, BooleanSupplier stopping, Notices notices) {
        this.source = source;
        this.receiver = receiver;
        this.stopping = stopping;
        this.notices = notices;
        losses = new LossWatch(receiver, notices);
    }

    /** Takes over a link that is already open, or waits for one. */
    public void run(@Nullable Link first) {
        boolean again = false;
        for (Link next = first != null ? first : await(); next != null; next = await()) {
            boolean ended;
            try (Link link = next) {
                if (again) {
                    receiver.onReconnect();
                }
                again = true;
                ended = read(link) == Link.ENDED;
            }
            receiver.finish();
            if (ended) {
                return;
            }
            pause();
        }
    }

    /** Returns why it stopped. */
    private int read(Link link) {
        double opened = seconds();
        double understoodAt = opened;
        long senseless = 0;
        long progress = receiver.progress();
        while (!stopping.getAsBoolean()) {
            int count = link.read(buffer);
            double now = seconds();
            receiver.onRefused(link.takeRefused());
            if (count == Link.BREAK) {
                receiver.finish();
                continue;
            }
            if (count < 0) {
                sayOnce(link.name() + (count == Link.ENDED ? " has ended" : " has gone; waiting for it to come back"));
                return count;
            }
            receiver.accept(buffer, count, now);
            losses.watch(link, now);
            senseless += count;
            if (receiver.progress() != progress) {
                progress = receiver.progress();
                understoodAt = now;
                senseless = 0;
                opened = Double.POSITIVE_INFINITY;
                lastLine = "";
                link.confirm();
                if (count < buffer.length / 2) {
                    LockSupport.parkNanos(receiver.slackNanos());
                }
            } else if (!receiver.isRecognised() && link.retune(buffer, count, now)) {
                receiver.finish();
            } else if (receiver.isRecognised()
                    && senseless > SENSELESS_BYTES
                    && now - understoodAt > SENSELESS_SECONDS) {
                senseless = 0;
                receiver.finish();
            } else if (now - opened > TRIAL_SECONDS) {
                notices.say("nothing usable has come from " + link.name() + "; " + link.silenceCure());
                if (source.hasOthers()) {
                    break;
                }
                opened = Double.POSITIVE_INFINITY;
            }
        }
        return Link.GONE;
    }

    private @Nullable Link await() {
        for (; !stopping.getAsBoolean(); pause()) {
            try {
                return source.open(notices);
            } catch (Failure failure) {
                sayOnce(failure.reason() + " (trying again)");
            }
        }
        return null;
    }

    private void sayOnce(String line) {
        if (!line.equals(lastLine)) {
            notices.say(line);
        }
        lastLine = line;
    }

    private void pause() {
        if (!stopping.getAsBoolean()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(RETRY_MILLIS));
        }
    }

    private double seconds() {
        return (System.nanoTime() - startNanos) / 1e9;
    }
}

package dev.plumbline.daemon;

import dev.plumbline.pipeline.Receiver;
import dev.plumbline.serial.BaudSearch;
import dev.plumbline.serial.PortLocator;
import dev.plumbline.serial.SerialLink;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Reads a serial port until told to stop: it finds the baud rate, and opens the port again whenever it goes away. */
public final class PortReader {
    private static final long RETRY_MILLIS = 150;

    /** Bytes that give nothing for this long are taken for another format or rate, as after flashing. */
    private static final double SENSELESS_SECONDS = 4;

    private static final int SENSELESS_BYTES = 1500;

    /** Time for a board to boot and for every baud rate to be tried, before the next port is. */
    private static final double TRIAL_SECONDS = 18;

    private final PortLocator locator;
    private final BaudSearch search;
    private final BooleanSupplier stopping;
    private final Notices notices;
    /** All that a port holds, so that a backlog is one burst, of which the last sample is on time. */
    private final byte[] buffer = new byte[4096];

    private final long startNanos = System.nanoTime();

    public PortReader(PortLocator locator, List<Integer> bauds, BooleanSupplier stopping, Notices notices) {
        this.locator = locator;
        this.search = new BaudSearch(bauds);
        this.stopping = stopping;
        this.notices = notices;
    }

    /** Takes over a link that is already open, or waits for one. */
    public void run(@Nullable SerialLink first, Receiver receiver) {
        boolean again = false;
        for (SerialLink next = first != null ? first : await(); next != null; next = await()) {
            try (SerialLink link = next) {
                notices.say("opened " + link.name() + " at " + search.baud() + " baud");
                if (again) {
                    receiver.onReconnect();
                }
                again = true;
                read(link, receiver);
            }
            receiver.finish();
            pause();
        }
    }

    private void read(SerialLink link, Receiver receiver) {
        double opened = seconds();
        double understoodAt = opened;
        long senseless = 0;
        long progress = receiver.progress();
        boolean confirmed = false;
        int openedBaud = search.baud();
        while (!stopping.getAsBoolean()) {
            int count = link.read(buffer);
            double now = seconds();
            if (count < 0) {
                notices.say(link.name() + " has gone; waiting for it to come back");
                return;
            }
            receiver.accept(buffer, count, now);
            senseless += count;
            if (receiver.progress() != progress) {
                progress = receiver.progress();
                understoodAt = now;
                senseless = 0;
                if (!confirmed) {
                    confirmed = true;
                    locator.confirm(link.info());
                }
                if (search.baud() != openedBaud) {
                    openedBaud = search.baud();
                    notices.say("found the board at " + openedBaud + " baud");
                }
                if (count < buffer.length / 2) {
                    LockSupport.parkNanos(receiver.slackNanos());
                }
            } else if (!receiver.isRecognised() && search.moveOn(buffer, count, now)) {
                link.setBaud(search.baud());
                receiver.finish();
            } else if (receiver.isRecognised()
                    && senseless > SENSELESS_BYTES
                    && now - understoodAt > SENSELESS_SECONDS) {
                senseless = 0;
                receiver.finish();
            } else if (!confirmed && now - opened > TRIAL_SECONDS) {
                notices.say("nothing usable has come from " + link.name()
                        + "; check that the board is sending, and its baud rate");
                if (locator.hasOthers()) {
                    return;
                }
                opened = Double.POSITIVE_INFINITY;
            }
        }
    }

    private @Nullable SerialLink await() {
        String lastReason = "";
        for (; !stopping.getAsBoolean(); pause()) {
            try {
                return SerialLink.open(locator.next(), search.baud());
            } catch (Failure failure) {
                if (!failure.reason().equals(lastReason)) {
                    notices.say(failure.reason() + " (trying again)");
                }
                lastReason = failure.reason();
            }
        }
        return null;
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

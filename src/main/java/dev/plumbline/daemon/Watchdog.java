package dev.plumbline.daemon;

import dev.plumbline.support.Notices;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** Tells systemd that the reader has started and is still going round, when systemd has asked to be told. */
final class Watchdog {
    private static final int PINGS_A_PERIOD = 4;

    /** With its watchdog off, systemd still waits to hear of the start. One ping a day does that. */
    private static final long UNWATCHED_NANOS = TimeUnit.DAYS.toNanos(1);

    private final boolean asked = System.getenv("NOTIFY_SOCKET") != null;
    private final long periodNanos;
    private final Notices notices;
    private volatile boolean beaten;
    private long dueAt = System.nanoTime();

    Watchdog(Notices notices) {
        this.notices = notices;
        String micros = Objects.requireNonNullElse(System.getenv("WATCHDOG_USEC"), "");
        periodNanos = micros.matches("\\d{1,15}") ? Long.parseLong(micros) * 1000 / PINGS_A_PERIOD : UNWATCHED_NANOS;
    }

    void beat() {
        beaten = true;
    }

    /** Java has no Unix datagram sockets, so systemd's own program does the telling. */
    void ping() {
        if (asked && beaten && System.nanoTime() - dueAt >= 0) {
            beaten = false;
            dueAt = System.nanoTime() + periodNanos;
            try {
                new ProcessBuilder("systemd-notify", "READY=1", "WATCHDOG=1")
                        .inheritIO()
                        .start();
            } catch (IOException e) {
                notices.say(
                        "cannot run systemd-notify, so systemd will keep restarting the service; give its unit Type=exec, and no WatchdogSec");
            }
        }
    }
}

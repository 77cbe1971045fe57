package dev.plumbline.daemon;

import dev.plumbline.support.Notices;
import java.io.IOException;
import java.util.Objects;

/** Tells systemd that the reader is still going round, when systemd has asked to be told. */
final class Watchdog {
    private static final int PINGS_A_PERIOD = 4;

    private final long periodNanos;
    private final Notices notices;
    private volatile boolean beaten;
    private long pingedAt = System.nanoTime();

    Watchdog(Notices notices) {
        this.notices = notices;
        String micros = Objects.requireNonNullElse(System.getenv("WATCHDOG_USEC"), "");
        periodNanos = micros.matches("\\d{1,15}") ? Long.parseLong(micros) * 1000 / PINGS_A_PERIOD : Long.MAX_VALUE;
    }

    void beat() {
        beaten = true;
    }

    /** Java has no Unix datagram sockets, so systemd's own program does the telling. */
    void ping() {
        if (beaten && System.nanoTime() - pingedAt > periodNanos) {
            beaten = false;
            pingedAt = System.nanoTime();
            try {
                new ProcessBuilder("systemd-notify", "WATCHDOG=1").inheritIO().start();
            } catch (IOException e) {
                notices.say(
                        "cannot run systemd-notify, so systemd's watchdog will restart the service; remove WatchdogSec from its unit");
            }
        }
    }
}

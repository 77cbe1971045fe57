package dev.plumbline.testing;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Waits for a condition. The limit only ends a test that has already failed. */
public final class Await {
    public static final Duration LIMIT = Duration.ofSeconds(60);

    private Await() {}

    public static void until(Supplier<String> what, BooleanSupplier condition) {
        long deadline = System.nanoTime() + LIMIT.toNanos();
        // Asking a browser is dear, so a long wait asks less often.
        for (long pause = 2_000_000; !condition.getAsBoolean(); pause = Math.min(pause * 5 / 4, 50_000_000)) {
            if (System.nanoTime() - deadline > 0) {
                throw new AssertionError("gave up waiting for " + what.get());
            }
            LockSupport.parkNanos(pause);
        }
    }
}

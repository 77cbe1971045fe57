package dev.plumbline.daemon;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Turns Ctrl-C and SIGTERM into an orderly stop with exit status 0, and a dying thread into a failure. */
public final class Lifetime implements AutoCloseable {
    private static final long GRACE_MILLIS = 800;

    private final CountDownLatch stopping = new CountDownLatch(1);
    private final CountDownLatch finished = new CountDownLatch(1);
    private final Thread hook = new Thread(this::stopAndExit, "stop");
    private volatile @Nullable Throwable fatal;

    public Lifetime() {
        Runtime.getRuntime().addShutdownHook(hook);
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> {
            fatal = error;
            stopping.countDown();
        });
    }

    public boolean isStopping() {
        return stopping.getCount() == 0;
    }

    /** Waits that long, or until it is time to stop. */
    public void pause(long millis) {
        await(stopping, millis);
    }

    private void stopAndExit() {
        stopping.countDown();
        await(finished, GRACE_MILLIS);
        Runtime.getRuntime().halt(fatal == null ? 0 : 1);
    }

    private void await(CountDownLatch latch, long millis) {
        try {
            var unused = latch.await(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            stopping.countDown();
        }
    }

    /** The job has cleaned up. Throws what killed another thread, if that is why it stopped. */
    @Override
    public void close() {
        finished.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException e) {
            // The hook is already running, and ends the process.
            return;
        }
        if (fatal != null) {
            throw new IllegalStateException("a background thread died", fatal);
        }
    }
}

package dev.plumbline.daemon.web;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * The server's threads. The JDK's server reads each request on one, so clients that send half a request could hold them
 * all. When none is free, those that are only waiting for their clients are cut off.
 */
final class RequestThreads implements Executor, AutoCloseable {
    /** Enough for every stream, and some over for everything else. */
    private static final int MOST = AttitudeStream.MOST + 16;

    /** A whole request is read in far less. */
    private static final long DAWDLE_MILLIS = 100;

    private static final int MOST_TRIES = 10;

    /** Since when each thread has been waiting for its client, for those that are. */
    private final Map<Thread, Long> waiting = new HashMap<>();

    private final ThreadPoolExecutor pool = new ThreadPoolExecutor(
            0,
            MOST,
            20,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            job -> {
                Thread thread = new Thread(job, "http");
                thread.setDaemon(true);
                return thread;
            },
            (job, full) -> makeRoom(job, full));

    @Override
    public void execute(Runnable exchange) {
        pool.execute(() -> {
            awaitClient();
            try {
                exchange.run();
            } finally {
                work();
            }
        });
    }

    /** From here the calling thread may be cut off. */
    synchronized void awaitClient() {
        waiting.put(Thread.currentThread(), System.nanoTime());
    }

    /** From here it may not. */
    synchronized void work() {
        waiting.remove(Thread.currentThread());
        Thread.interrupted();
    }

    private void makeRoom(Runnable job, ThreadPoolExecutor full) {
        try {
            for (int i = 0; i < MOST_TRIES && !full.isShutdown(); i++) {
                cutOffDawdlers();
                if (full.getQueue().offer(job, DAWDLE_MILLIS, TimeUnit.MILLISECONDS)) {
                    return;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new RejectedExecutionException("every thread is at work");
    }

    /** Interrupting a thread that is in a read closes its connection. */
    private synchronized void cutOffDawdlers() {
        waiting.forEach((thread, since) -> {
            if (System.nanoTime() - since > TimeUnit.MILLISECONDS.toNanos(DAWDLE_MILLIS)) {
                thread.interrupt();
            }
        });
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }
}

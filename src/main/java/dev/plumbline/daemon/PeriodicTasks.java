package dev.plumbline.daemon;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Small jobs done once a second. Unlike an executor's, a job that throws ends its thread, and so the process. */
final class PeriodicTasks implements AutoCloseable {
    private final List<Runnable> jobs = new CopyOnWriteArrayList<>();
    private volatile boolean closed;

    PeriodicTasks(String name) {
        Thread thread = new Thread(
                () -> {
                    while (!closed) {
                        jobs.forEach(Runnable::run);
                        LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
                    }
                },
                name);
        thread.setDaemon(true);
        thread.start();
    }

    void add(Runnable job) {
        jobs.add(job);
    }

    @Override
    public void close() {
        closed = true;
    }
}

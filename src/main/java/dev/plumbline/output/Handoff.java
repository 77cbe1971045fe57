package dev.plumbline.output;

import dev.plumbline.estimation.result.Estimate;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Passes estimates to a sink on a thread of its own, in order, so that a replay formats one stretch of a log while it
 * estimates the next. A short log never starts that thread. What the sink throws comes out of a later call here.
 */
public final class Handoff implements AttitudeSink, AutoCloseable {
    private static final int BATCH = 256;
    private static final int BATCHES = 4;

    /** The first estimates go straight through. */
    private static final int DIRECT = 10_000;

    private static final class Batch {
        final Estimate[] estimates = Stream.generate(Estimate::new).limit(BATCH).toArray(Estimate[]::new);
        int count;
    }

    private final AttitudeSink sink;
    private final BlockingQueue<Batch> full = new ArrayBlockingQueue<>(BATCHES);
    private final BlockingQueue<Batch> empty = new ArrayBlockingQueue<>(BATCHES);
    private final Thread worker = new Thread(this::work, "sink");
    private volatile @Nullable Throwable failure;
    private @Nullable Batch filling;
    private int passed;

    public Handoff(AttitudeSink sink) {
        this.sink = sink;
    }

    @Override
    public void accept(Estimate estimate) {
        Batch batch = filling;
        if (batch == null) {
            sink.accept(estimate);
            if (++passed == DIRECT) {
                Stream.generate(Batch::new).limit(BATCHES).forEach(empty::add);
                filling = takeEmpty();
                worker.setDaemon(true);
                worker.start();
            }
            return;
        }
        batch.estimates[batch.count++].copyFrom(estimate);
        if (batch.count == BATCH) {
            full.add(batch);
            filling = takeEmpty();
        }
    }

    /** Returns once the sink has had every estimate so far, so that the caller may use what the sink writes to. */
    public void drain() {
        if (filling != null) {
            full.add(filling);
            empty.addAll(Stream.generate(this::takeEmpty).limit(BATCHES).toList());
            filling = takeEmpty();
        }
    }

    private Batch takeEmpty() {
        try {
            Batch batch = empty.take();
            if (failure instanceof RuntimeException e) {
                throw e;
            }
            if (failure instanceof Error e) {
                throw e;
            }
            return batch;
        } catch (InterruptedException e) {
            throw new IllegalStateException("a replay was interrupted", e);
        }
    }

    private void work() {
        try {
            while (true) {
                Batch batch = full.take();
                for (int i = 0; i < batch.count && failure == null; i++) {
                    deliver(batch.estimates[i]);
                }
                batch.count = 0;
                empty.add(batch);
            }
        } catch (InterruptedException e) {
            // Closed.
        }
    }

    private void deliver(Estimate estimate) {
        try {
            sink.accept(estimate);
        } catch (RuntimeException | Error e) {
            failure = e;
        }
    }

    /** Drops what has not been {@linkplain #drain drained}, and waits until the sink is no longer in use. */
    @Override
    public void close() {
        worker.interrupt();
        try {
            worker.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}

package dev.plumbline.pipeline;

import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.core.Estimate;
import dev.plumbline.settings.Endpoint;
import dev.plumbline.settings.OutputSettings;
import dev.plumbline.support.Notices;
import dev.plumbline.udp.Discovery;
import dev.plumbline.udp.Guests;
import dev.plumbline.udp.Target;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Feeds the UDP targets: those that want every sample from the pipeline's thread, the others by the clock. */
public final class Broadcaster implements AttitudeSink, AutoCloseable {
    /** The longest that a change to an unusable status waits to be sent. */
    private static final long LONGEST_NAP = TimeUnit.MILLISECONDS.toNanos(40);

    private final LatestAttitude latest;
    private final List<Target> targets;
    private final Guests guests;
    private final @Nullable Discovery discovery;
    private final Estimate estimate = new Estimate();
    private final Thread clock = new Thread(this::keepTime, "udp clock");
    private volatile boolean closed;

    public Broadcaster(OutputSettings settings, LatestAttitude latest, Notices notices) {
        this.latest = latest;
        targets = settings.targets().stream()
                .map(target -> new Target(target, settings.reporting(), notices))
                .toList();
        guests = new Guests(settings.reporting(), notices);
        Endpoint listenAt = settings.discovery();
        discovery = listenAt == null ? null : new Discovery(listenAt, guests, notices);
    }

    public void start() {
        targets.forEach(target -> target.sender().awaitAddress());
        clock.setDaemon(true);
        clock.start();
    }

    /** Those that the user named, then those that asked for themselves. */
    public List<Target> targets() {
        return Stream.concat(targets.stream(), guests.targets().stream()).toList();
    }

    @Override
    public void accept(Estimate fresh) {
        latest.accept(fresh);
        for (int i = 0; i < targets.size(); i++) {
            targets.get(i).onSample(fresh);
        }
    }

    private void keepTime() {
        while (!closed && (discovery != null || !targets.isEmpty())) {
            long now = System.nanoTime();
            latest.read(estimate);
            long nap = estimate.has(Reason.NO_DATA) ? LONGEST_NAP : Math.min(LONGEST_NAP, latest.staleAtNanos() - now);
            nap = tick(guests.targets(), now, tick(targets, now, nap));
            LockSupport.parkNanos(now + nap - System.nanoTime());
        }
    }

    /** Returns the nap, shortened to when the first of these is next due. */
    private long tick(List<Target> some, long now, long nap) {
        long shortest = nap;
        for (int i = 0; i < some.size(); i++) {
            shortest = Math.min(shortest, some.get(i).onTick(estimate, now) - now);
        }
        return shortest;
    }

    /** Tells every display that the attitude has ended. */
    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        LockSupport.unpark(clock);
        try {
            clock.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        latest.invalidate();
        if (discovery != null) {
            discovery.close();
        }
        for (Target target : targets()) {
            target.send(latest.read(estimate));
            target.close();
        }
    }
}

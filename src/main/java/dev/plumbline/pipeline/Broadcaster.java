package dev.plumbline.pipeline;

import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.core.Estimate;
import dev.plumbline.settings.OutputSettings;
import dev.plumbline.support.Notices;
import dev.plumbline.udp.Target;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Feeds the UDP targets: those that want every sample from the pipeline's thread, the others by the clock. */
public final class Broadcaster implements AttitudeSink, AutoCloseable {
    /** The longest that a change to an unusable status waits to be sent. */
    private static final long LONGEST_NAP = TimeUnit.MILLISECONDS.toNanos(40);

    private final LatestAttitude latest;
    private final List<Target> targets;
    private final Estimate estimate = new Estimate();
    private final Thread clock = new Thread(this::keepTime, "udp clock");
    private volatile boolean closed;

    public Broadcaster(OutputSettings settings, LatestAttitude latest, Notices notices) {
        this.latest = latest;
        targets = settings.targets().stream()
                .map(target -> new Target(target, settings.reporting(), notices))
                .toList();
    }

    public void start() {
        targets.forEach(target -> target.sender().awaitAddress());
        clock.setDaemon(true);
        clock.start();
    }

    public List<Target> targets() {
        return targets;
    }

    @Override
    public void accept(Estimate fresh) {
        latest.accept(fresh);
        for (int i = 0; i < targets.size(); i++) {
            targets.get(i).onSample(fresh);
        }
    }

    private void keepTime() {
        while (!closed && !targets.isEmpty()) {
            long now = System.nanoTime();
            latest.read(estimate);
            long nap = estimate.has(Reason.NO_DATA) ? LONGEST_NAP : Math.min(LONGEST_NAP, latest.staleAtNanos() - now);
            for (int i = 0; i < targets.size(); i++) {
                nap = Math.min(nap, targets.get(i).onTick(estimate, now) - now);
            }
            LockSupport.parkNanos(now + nap - System.nanoTime());
        }
    }

    /** Tells every display that the attitude has ended. */
    @Override
    public void close() {
        closed = true;
        LockSupport.unpark(clock);
        try {
            clock.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        latest.invalidate();
        for (Target target : targets) {
            target.send(latest.read(estimate));
            target.close();
        }
    }
}

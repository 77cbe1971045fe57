package dev.plumbline.output;

import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.support.Endpoint;
import dev.plumbline.support.Notices;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Feeds the UDP targets: those that want every sample from the pipeline's thread, the others by the clock. */
public final class Broadcaster implements AttitudeSink, AutoCloseable {
    /** The longest that a new guest or a display's request waits. Waking costs more than all the work that follows. */
    private static final long LONGEST_NAP = TimeUnit.MILLISECONDS.toNanos(100);

    /** The longest that a sample may wait unread. It adds to the time that a failure takes to show. */
    private static final long MOST_SLACK = TimeUnit.MILLISECONDS.toNanos(20);
    /** Time to read and estimate what has gathered. */
    private static final long LEAD = TimeUnit.MILLISECONDS.toNanos(2);
    /** A faster board could fill a port's buffer meanwhile. */
    private static final double MOST_GATHERING_HERTZ = 500;

    private final LatestAttitude latest;
    private final Reporting reporting;
    private final Notices notices;
    private volatile List<Target> targets;
    private final Guests guests;
    private final @Nullable Discovery discovery;
    private final Estimate estimate = new Estimate();
    private final Thread clock = new Thread(this::keepTime, "udp clock");
    private volatile boolean closed;
    private boolean wasUsable;

    /** {@code listenAt} is where to listen for ForeFlight; null for not at all. */
    public Broadcaster(
            List<TargetSettings> named,
            @Nullable Endpoint listenAt,
            Reporting reporting,
            LatestAttitude latest,
            Notices notices) {
        this.latest = latest;
        this.reporting = reporting;
        this.notices = notices;
        targets = named.stream()
                .map(target -> new Target(target, reporting, notices))
                .toList();
        guests = new Guests(reporting, notices);
        discovery = listenAt == null ? null : new Discovery(listenAt, guests, notices);
    }

    public void start() {
        targets.forEach(target -> target.sender().awaitAddress());
        clock.setDaemon(true);
        clock.start();
    }

    /** Those that stay go on unbroken. Each that goes is told that the attitude has ended, so that it does not freeze on a horizon. */
    public synchronized void retarget(List<TargetSettings> named) {
        List<Target> before = targets;
        targets = named.stream()
                .map(wanted -> before.stream()
                        .filter(target -> target.settings().equals(wanted))
                        .findFirst()
                        .orElseGet(() -> {
                            notices.say("sending to " + wanted);
                            return new Target(wanted, reporting, notices);
                        }))
                .toList();
        LockSupport.unpark(clock);
        Estimate farewell = latest.read(new Estimate());
        farewell.reasonBits = Estimate.bit(Reason.NO_DATA);
        farewell.instruments.clear();
        before.stream().filter(target -> !targets.contains(target)).forEach(target -> target.end(farewell));
    }

    /** Those that the user named, then those that asked for themselves. */
    public List<Target> targets() {
        return Stream.concat(targets.stream(), guests.targets().stream()).toList();
    }

    @Override
    public void accept(Estimate fresh) {
        latest.accept(fresh);
        List<Target> named = targets;
        for (int i = 0; i < named.size(); i++) {
            named.get(i).onSample(fresh);
        }
        boolean usable = fresh.status().isUsable();
        if (wasUsable && !usable) {
            // A failure is sent at once.
            LockSupport.unpark(clock);
        }
        wasUsable = usable;
    }

    /** For how long samples may wait unread, and still be estimated just before any target next needs one. */
    public long slackNanos() {
        long soon = System.nanoTime() + LEAD;
        return latest.hertz() > MOST_GATHERING_HERTZ
                ? 0
                : slack(guests.targets(), soon, slack(targets, soon, MOST_SLACK));
    }

    private static long slack(List<Target> some, long soon, long most) {
        long least = most;
        for (int i = 0; i < some.size(); i++) {
            least = Math.min(least, some.get(i).nanosUntilDue(soon));
        }
        return least;
    }

    private void keepTime() {
        while (!closed) {
            beat();
        }
    }

    /** Apart from its loop, since Java compiles a method that is called long before a loop that never ends. */
    private void beat() {
        if (discovery == null && targets.isEmpty()) {
            LockSupport.park();
            return;
        }
        long now = System.nanoTime();
        latest.read(estimate);
        long nap = estimate.has(Reason.NO_DATA) ? LONGEST_NAP : Math.min(LONGEST_NAP, latest.staleAtNanos() - now);
        nap = tick(guests.targets(), now, tick(targets, now, nap));
        LockSupport.parkNanos(now + nap - System.nanoTime());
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
            target.end(latest.read(estimate));
        }
    }
}

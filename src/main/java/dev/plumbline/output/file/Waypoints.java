package dev.plumbline.output.file;

import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.units.UnbrokenClock;
import dev.plumbline.support.Failure;

/** Picks the estimates that become the points of a track: those with a new position, at most ten a second. */
final class Waypoints {
    private static final double SHORTEST_STEP = 0.095;

    /** A receiver that reports the same place again gives a point only this often, in seconds. */
    private static final double STANDING_STEP = 0.95;

    private final UnbrokenClock clock = new UnbrokenClock();
    private final GnssFix last = new GnssFix();
    private double lastTime = Double.NEGATIVE_INFINITY;
    private double lastSample = Double.NaN;
    private double time;
    private double unixOffset = Double.NaN;
    private boolean lost = true;
    private boolean begins;

    /** Takes every estimate, and says whether it is a point. */
    boolean take(Estimate e) {
        GnssFix fix = e.instruments.fix;
        time = clock.follow(e.time);
        lost |= !fix.hasPosition() || e.time < lastSample;
        lastSample = e.time;
        if (UnbrokenClock.isUnix(e.utc())) {
            unixOffset = e.utc() - time;
        } else if (Double.isNaN(unixOffset) && UnbrokenClock.isUnix(e.time)) {
            unixOffset = e.time - time;
        }
        boolean moved = fix.latitude() != last.latitude() || fix.longitude() != last.longitude();
        boolean due = fix.time() != last.time() && time - lastTime >= (moved ? SHORTEST_STEP : STANDING_STEP);
        // A fix that comes too soon is passed over for good: taken later, it would be given the wrong time.
        last.time(fix.time());
        if (!fix.hasPosition() || !due) {
            return false;
        }
        last.copyFrom(fix);
        lastTime = time;
        begins = lost;
        lost = false;
        return true;
    }

    /** Whether the last point is the first, or the first after the position was lost. */
    boolean beginsSegment() {
        return begins;
    }

    /** Of the last estimate, by the log's clock. */
    double time() {
        return time;
    }

    /** That time in Unix seconds, by the newest date that the log has given; NaN if it has given none. */
    double unix(double logTime) {
        return logTime + unixOffset;
    }

    boolean isEmpty() {
        return lastTime == Double.NEGATIVE_INFINITY;
    }

    void refuseIfEmpty(String format) {
        if (isEmpty()) {
            throw Failure.of("it has no position, which " + format
                    + " needs; write .csv or .mcap, or log latitude and longitude too");
        }
    }
}

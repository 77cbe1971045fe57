package dev.plumbline.estimation.adaptive;

import dev.plumbline.geometry.mutable.Vec3;

/**
 * Decides whether a receiver that has been contradicted may be believed again.
 *
 * <p>One that freezes, reports zeros or uses other units stays wrong however long one waits. So time alone does not
 * clear it: its velocity must change as the inertial one does, or come back to the estimate.
 */
final class GnssTrust {
    /** Contradicted for longer than a glitch lasts. */
    private static final double CONTRADICTED_SECONDS = 2.5;

    /** Longer than a turn takes to sweep past a wrong velocity. */
    private static final double AGREED_SECONDS = 5;

    /** Changes are measured from a mean over this long, and compared over the next. */
    private static final double CHANGE_SECONDS = 3;

    private static final double COMPARE_SECONDS = 10;

    /** In (m/s)² s: a manoeuvre, and not the drift from a degree or two of tilt. */
    private static final double ENOUGH = 20;

    /** The mean square of the difference as a share of the changes': their sizes are within about a third. */
    private static final double MOST_MISMATCH = 0.1;

    private final Vec3 inertialChange = new Vec3();
    private final Vec3 sinceReading = new Vec3();
    private final Vec3 gnssChange = new Vec3();
    private final Vec3 last = new Vec3();
    private boolean distrusted;
    private boolean alive;
    private double contradictedSeconds;
    private double agreedSeconds;
    private double power;
    private double mismatch;

    boolean isDistrusted() {
        return distrusted;
    }

    /** Takes an epoch's acceleration, in the axes in which readings are given. */
    void pass(Vec3 acceleration, double seconds) {
        sinceReading.addScaled(acceleration, seconds).z = 0;
    }

    /**
     * Takes a reading.
     *
     * @param agrees whether it is near the estimate
     * @param parked whether both it and the inertial sensors show rest
     */
    void judge(Vec3 velocity, double interval, boolean agrees, boolean parked) {
        if (distrusted) {
            alive |= velocity.distanceSquared(last) > 0;
            agreedSeconds = agrees && alive ? agreedSeconds + interval : 0;
            distrusted = !(changesMatch(velocity, interval) || parked || agreedSeconds > AGREED_SECONDS);
        } else {
            contradictedSeconds = agrees ? 0 : contradictedSeconds + interval;
            if (contradictedSeconds > CONTRADICTED_SECONDS) {
                distrusted = true;
                alive = false;
                contradictedSeconds = agreedSeconds = power = mismatch = 0;
                inertialChange.clear();
                gnssChange.clear();
            }
        }
        last.set(velocity);
        sinceReading.clear();
    }

    /** Compares sizes only, since north may have been lost meanwhile. */
    private boolean changesMatch(Vec3 velocity, double interval) {
        double fade = CHANGE_SECONDS / (CHANGE_SECONDS + interval);
        double own = inertialChange.add(sinceReading).scale(fade).norm();
        double theirs = gnssChange.add(velocity).subtract(last).scale(fade).norm();
        double keep = COMPARE_SECONDS / (COMPARE_SECONDS + interval);
        power = keep * power + own * theirs * interval;
        mismatch = keep * mismatch + (own - theirs) * (own - theirs) * interval;
        return power > ENOUGH && mismatch < MOST_MISMATCH * power;
    }
}

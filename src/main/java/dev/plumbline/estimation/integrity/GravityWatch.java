package dev.plumbline.estimation.integrity;

import dev.plumbline.estimation.constants.FittedHealth;
import dev.plumbline.estimation.constants.Physics;
import dev.plumbline.estimation.strapdown.Reading;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * Judges the size of the force: whether it is gravity's at all, and whether the chip's ranges have changed.
 *
 * <p>A chip that loses power for a moment wakes at its narrowest ranges, so that every reading is two, four or eight
 * times too large. A vehicle's load can double too, but not between two samples and for good, and not without turning.
 */
final class GravityWatch implements Stateful {
    boolean showsGravity;
    boolean wrongRange;

    /** Means of the load over the three spans of time, and the recent mean square of the rate. */
    private double longLoad;

    private double recentLoad = 1;
    private double shortLoad = 1;
    private double recentRate;
    private double lastLoad;
    private double watchedSeconds;

    /** Of the likeliest jump lately: its evidence, or 0 if there is none; the time and the mean load since; those before. */
    private double evidence;

    private double sinceJump;
    private double loadSince;
    private double recentBefore;
    private double shortBefore;

    /** Whether the load has just risen as it does when the ranges change. Such a sample must be watched. */
    boolean mayHaveJumped(Reading reading) {
        double high = Physics.HIGH_LOAD * ImuSample.GRAVITY * shortLoad;
        return reading.force.normSquared() > high * high;
    }

    /** Takes a reading, that long after the last one that it took. */
    void watch(Reading reading, double seconds, Axis[] axes) {
        double load = Math.min(2 * Physics.MOST_LOAD, reading.force.norm() * (1 / ImuSample.GRAVITY));
        // After a spell without gravity the mean starts afresh, so that the finding ends with its cause.
        boolean back = !showsGravity
                && isGravity(recentLoad)
                && watchedSeconds > FittedHealth.RECENT_LOAD_SECONDS
                && isGravity(load);
        watchedSeconds = back ? 0 : watchedSeconds + (watchedSeconds < Physics.MEAN_LOAD_SECONDS ? seconds : 0);
        longLoad += (seconds >= watchedSeconds ? 1 : seconds / watchedSeconds) * (load - longLoad);
        showsGravity = isGravity(longLoad);

        if (load > lastLoad && load > Physics.HIGH_LOAD * shortLoad && !wrongRange && seconds > 0) {
            noteJump(powerOfTwo(load / shortLoad), axes);
        }
        double share = seconds * (1 / FittedHealth.RECENT_LOAD_SECONDS);
        recentLoad += share * (load - recentLoad);
        recentRate += share * (reading.rate.normSquared() - recentRate);
        shortLoad += (seconds < FittedHealth.LOAD_JUMP_SECONDS ? seconds * (1 / FittedHealth.LOAD_JUMP_SECONDS) : 1)
                * (load - shortLoad);
        lastLoad = load;
        if (evidence > 0 && seconds > 0) {
            followJump(load, seconds);
        }
        double leastTurn = (recentLoad - 1) * (ImuSample.GRAVITY / Physics.FASTEST_TURNING_SPEED);
        wrongRange = (evidence > 0 && sinceJump > FittedHealth.LASTING_JUMP_SECONDS)
                || (recentLoad > Physics.HIGH_LOAD && recentRate < leastTurn * leastTurn && showsGravity);
    }

    private static boolean isGravity(double load) {
        return load > Physics.LEAST_LOAD && load < Physics.MOST_LOAD;
    }

    private static double powerOfTwo(double ratio) {
        return ratio < 3 ? 2 : ratio < 6 ? 4 : 8;
    }

    /** Weighs this sample as that multiple of the last one against the same as the last one. */
    private void noteJump(double factor, Axis[] axes) {
        double nats = 0;
        for (Axis axis : axes) {
            double left = axis.value / factor - (axis.value - axis.change);
            double usual = axis.usualChangeSquared() + axis.scale.ownNoise * axis.scale.ownNoise;
            nats += (axis.change * axis.change - left * left) / (2 * usual);
        }
        if (nats > evidence) {
            evidence = nats;
            sinceJump = 0;
            recentBefore = Math.max(1, recentLoad);
            shortBefore = shortLoad;
        }
    }

    private void followJump(double load, double seconds) {
        sinceJump += seconds;
        // One impact must not pass for a load that lasts.
        double counted =
                evidence < FittedHealth.PLAIN_JUMP ? load : Math.min(load, 2 * Physics.HIGH_LOAD * recentBefore);
        loadSince += seconds / Math.min(sinceJump, FittedHealth.RECENT_LOAD_SECONDS) * (counted - loadSince);
        if (evidence < FittedHealth.PLAIN_JUMP && sinceJump > FittedHealth.LOAD_JUMP_SECONDS) {
            double ratio = loadSince / shortBefore;
            evidence =
                    Math.abs(ratio / powerOfTwo(ratio) - 1) < FittedHealth.JUMP_TOLERANCE ? FittedHealth.PLAIN_JUMP : 0;
        }
        evidence = sinceJump < FittedHealth.LASTING_JUMP_SECONDS || loadSince > Physics.HIGH_LOAD * recentBefore
                ? evidence
                : 0;
    }

    @Override
    public void transfer(StateTransfer state) {
        showsGravity = state.value("shows gravity", showsGravity);
        wrongRange = state.value("wrong range", wrongRange);
        longLoad = state.value("long load", longLoad);
        recentLoad = state.value("recent load", recentLoad);
        shortLoad = state.value("short load", shortLoad);
        recentRate = state.value("recent rate", recentRate);
        lastLoad = state.value("last load", lastLoad);
        watchedSeconds = state.value("watched seconds", watchedSeconds);
        evidence = state.value("evidence", evidence);
        sinceJump = state.value("since jump", sinceJump);
        loadSince = state.value("load since", loadSince);
        recentBefore = state.value("recent before", recentBefore);
        shortBefore = state.value("short before", shortBefore);
    }
}

package dev.plumbline.imu.units;

/** A log's own time, carried on past each place where it starts again, for outputs that need one rising time. */
public final class UnbrokenClock {
    /** Nothing says how long a restart took, so it is given this many seconds. */
    private static final double RESTART_SECONDS = 1;

    /** A time beyond this, which is in 2001, can only be Unix time. */
    private static final double EARLIEST_UNIX = 1e9;

    /** The year 2286. */
    private static final double LATEST_UNIX = 1e10;

    private double last = Double.NaN;
    private double offset;

    /** Whether a log's time is seconds since 1970, and so gives its date. */
    public static boolean isUnix(double time) {
        return time > EARLIEST_UNIX && time < LATEST_UNIX;
    }

    /** Takes each sample's time in turn. Until the first restart the answer is that time itself. */
    public double follow(double time) {
        if (time < last) {
            offset += last - time + RESTART_SECONDS;
        }
        last = time;
        return time + offset;
    }
}

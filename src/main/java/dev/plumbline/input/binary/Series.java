package dev.plumbline.input.binary;

/** What one device wrote to one topic, with a bounded queue of the readings that have not been delivered yet. */
public final class Series {
    public enum Kind {
        IMU("IMU"),
        COMPASS("compass"),
        FIX("GNSS"),
        /** A receiver's velocity, where it comes apart from the fix. */
        VELOCITY("GNSS velocity"),
        AIRSPEED("airspeed"),
        PRESSURE("pressure"),
        ATTITUDE("attitude");

        final String noun;

        Kind(String noun) {
            this.noun = noun;
        }
    }

    /** In readings; a power of two. */
    static final int CAPACITY = 8192;

    /** A longer step back in time is a restart or damage, rather than two messages that changed places. */
    static final double DISORDER_SECONDS = 1;

    private static final int MOST_OVERTAKEN = 64;
    private static final int WIDTH = LogMessage.WIDTH;

    final Kind kind;
    final String name;
    final String frame;
    final int rank;

    /** Whether it has had a reading. Logs declare many topics that never get one. */
    boolean begun;

    private double[] ring = new double[WIDTH];
    private int slots = 1;
    private int first;
    private int size;

    /**
     * @param frame the name of the axes that it is in; empty if the log gives none
     * @param rank of several of one kind, the lowest is preferred
     */
    public Series(Kind kind, String name, String frame, int rank) {
        this.kind = kind;
        this.name = name;
        this.frame = frame;
        this.rank = rank;
    }

    /** Such as "compass from /imu/mag". */
    String source() {
        return kind.noun + " from " + Choice.printable(name);
    }

    int size() {
        return size;
    }

    /** One of {@link LogMessage}'s values, of the reading that has {@code index} older ones before it. */
    double get(int index, int value) {
        return ring[start(index) + value];
    }

    double time(int index) {
        return get(index, LogMessage.TIME);
    }

    /** Puts the reading in its place among the last few. There must be room. */
    void add(LogMessage reading) {
        if (size == slots) {
            double[] larger = new double[2 * ring.length];
            for (int i = 0; i < size; i++) {
                System.arraycopy(ring, start(i), larger, i * WIDTH, WIDTH);
            }
            ring = larger;
            slots *= 2;
            first = 0;
        }
        double time = reading.values[LogMessage.TIME];
        int place = size;
        while (place > 0
                && size - place < MOST_OVERTAKEN
                && time(place - 1) > time
                && time(place - 1) - time < DISORDER_SECONDS) {
            System.arraycopy(ring, start(place - 1), ring, start(place), WIDTH);
            place--;
        }
        System.arraycopy(reading.values, 0, ring, start(place), WIDTH);
        size++;
    }

    void dropOldest() {
        first = (first + 1) & (slots - 1);
        size--;
    }

    void clear() {
        size = 0;
    }

    private int start(int index) {
        return ((first + index) & (slots - 1)) * WIDTH;
    }
}

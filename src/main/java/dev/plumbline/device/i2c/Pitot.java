package dev.plumbline.device.i2c;

/** Makes true airspeed of a pitot's pressure. The sensor's offset can be as large as 13 m/s would give, so it is measured at the first rest. */
final class Pitot {
    private static final double MOST_OFFSET_PASCALS = 100;

    /** At rest no axis of the gyro swings by this many °/s, over so many readings of the pitot: two seconds or more. */
    private static final double MOST_SWING = 3;

    private static final int READINGS_AT_REST = 50;

    /** Less than this, about 5 m/s, is noise or a breeze. */
    private static final double LEAST_PASCALS = 15;

    private final double[] lowest = new double[3];
    private final double[] highest = new double[3];
    private double sum;
    private int count;
    private double offset = Double.NaN;

    /** Takes each sample's gyro, in counts. */
    void feel(short[] gyro, double countsPerDegree) {
        for (int axis = 0; axis < 3 && !isZeroed(); axis++) {
            lowest[axis] = count == 0 ? gyro[axis] : Math.min(lowest[axis], gyro[axis]);
            highest[axis] = count == 0 ? gyro[axis] : Math.max(highest[axis], gyro[axis]);
            count = highest[axis] - lowest[axis] > MOST_SWING * countsPerDegree ? 0 : count;
        }
    }

    boolean isZeroed() {
        return !Double.isNaN(offset);
    }

    /** In m/s; NaN while the offset is not known and might matter. The tubes may be on either way round. */
    double trueAirspeed(double differential, double staticPascals, double celsius) {
        if (!isZeroed()) {
            sum = (count == 0 ? 0 : sum) + differential;
            count = Math.abs(differential) < MOST_OFFSET_PASCALS ? count + 1 : 0;
            offset = count == READINGS_AT_REST ? sum / count : Double.NaN;
        }
        double impact = Math.abs(differential - (isZeroed() ? offset : 0));
        if (!isZeroed() && impact < 10 * MOST_OFFSET_PASCALS) {
            return Double.NaN;
        }
        double mach = Math.sqrt(5 * (Math.pow(impact / staticPascals + 1, 2 / 7.0) - 1));
        return impact < LEAST_PASCALS ? 0 : mach * 20.0468 * Math.sqrt(celsius + 273.15);
    }
}

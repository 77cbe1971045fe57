package dev.plumbline.imu;

/**
 * One reading of a board, in SI units. It is mutable, so that one instance can serve a whole stream.
 *
 * <p>Gyro and accelerometer are taken as means over the step that ends at {@link #time()}, which is what a chip's
 * low-pass filter delivers. Everything else is optional, and NaN when there is no fresh reading.
 */
public final class ImuSample {
    /** Standard gravity, m/s². */
    public static final double GRAVITY = 9.80665;

    /** No gyro of this class reads more: 5730°/s. */
    private static final double MOST_RATE = 100;

    /** Nor any accelerometer: 408 g. */
    private static final double MOST_FORCE = 4000;

    private double time = Double.NaN;
    private double gx;
    private double gy;
    private double gz;
    private double ax;
    private double ay;
    private double az;
    private final double[] uncorrected = new double[6];
    private double mx = Double.NaN;
    private double my = Double.NaN;
    private double mz = Double.NaN;
    private double temperature = Double.NaN;
    private boolean gyroClipped;
    private boolean accelClipped;

    /** Starts a new sample at that time, in seconds on any clock, and forgets the last one's optional readings. */
    public ImuSample at(double seconds) {
        time = seconds;
        mx = my = mz = temperature = Double.NaN;
        gyroClipped = accelClipped = false;
        return this;
    }

    /** Changes the time alone. */
    public ImuSample time(double seconds) {
        time = seconds;
        return this;
    }

    public double time() {
        return time;
    }

    /** Angular rate, rad/s. */
    public ImuSample gyro(double x, double y, double z) {
        uncorrected[0] = x;
        uncorrected[1] = y;
        uncorrected[2] = z;
        return correctedGyro(x, y, z);
    }

    /** Replaces the rate by a calibrated one, and keeps the chip's own for {@link #uncorrected}. */
    public ImuSample correctedGyro(double x, double y, double z) {
        gx = x;
        gy = y;
        gz = z;
        return this;
    }

    /** Specific force, m/s²: at rest it points up. */
    public ImuSample accel(double x, double y, double z) {
        uncorrected[3] = x;
        uncorrected[4] = y;
        uncorrected[5] = z;
        return correctedAccel(x, y, z);
    }

    /** Likewise for the force. */
    public ImuSample correctedAccel(double x, double y, double z) {
        ax = x;
        ay = y;
        az = z;
        return this;
    }

    /** Magnetic field in the gyro's axes, µT. */
    public ImuSample mag(double x, double y, double z) {
        mx = x;
        my = y;
        mz = z;
        return this;
    }

    /** The chip's temperature, °C. */
    public ImuSample temperature(double celsius) {
        temperature = celsius;
        return this;
    }

    public double temperature() {
        return temperature;
    }

    /** Marks readings that are known to be at the end of their range. */
    public ImuSample clipped(boolean gyro, boolean accel) {
        gyroClipped = gyro;
        accelClipped = accel;
        return this;
    }

    public ImuSample copyFrom(ImuSample s) {
        System.arraycopy(s.uncorrected, 0, uncorrected, 0, uncorrected.length);
        return time(s.time)
                .correctedGyro(s.gx, s.gy, s.gz)
                .correctedAccel(s.ax, s.ay, s.az)
                .mag(s.mx, s.my, s.mz)
                .temperature(s.temperature)
                .clipped(s.gyroClipped, s.accelClipped);
    }

    /** Whether gyro and accelerometer are finite, and within what such sensors can read. */
    public boolean isPlausible() {
        return gx * gx + gy * gy + gz * gz < 3 * MOST_RATE * MOST_RATE
                && ax * ax + ay * ay + az * az < 3 * MOST_FORCE * MOST_FORCE;
    }

    /**
     * Reading 0 to 5, which are gx, gy, gz, ax, ay and az, as the chip gave it. A calibration mixes the axes, and would
     * make a dead one look alive.
     */
    public double uncorrected(int axis) {
        return uncorrected[axis];
    }

    public boolean hasMag() {
        return Double.isFinite(mx + my + mz);
    }

    public double gx() {
        return gx;
    }

    public double gy() {
        return gy;
    }

    public double gz() {
        return gz;
    }

    public double ax() {
        return ax;
    }

    public double ay() {
        return ay;
    }

    public double az() {
        return az;
    }

    public double mx() {
        return mx;
    }

    public double my() {
        return my;
    }

    public double mz() {
        return mz;
    }

    public boolean gyroClipped() {
        return gyroClipped;
    }

    public boolean accelClipped() {
        return accelClipped;
    }
}

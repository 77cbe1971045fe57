package dev.plumbline.estimation.constants;

/**
 * Constants from the data sheets of the MPU-6050, the ICM-20948 and the compass chips that go with them, the worst of them counting. A better chip lies inside every one.
 */
public final class DataSheet {
    // The gyro and the accelerometer

    /** An MPU-6050's ±20°/s, with room for its warming, rad/s. */
    public static final double MOST_GYRO_BIAS = Math.toRadians(25);

    /** Its ±80 mg, with the same room, m/s². */
    public static final double MOST_ACCEL_BIAS = 0.9;

    /** Its ±3 % of scale and ±2 % across axes, with the same room, as a share. */
    public static final double MOST_GAIN = 0.06;

    /** How far the gyro's bias moves from one run to the next, mostly with temperature, rad/s. */
    public static final double RECALLED_BIAS = Math.toRadians(0.35);

    /** How the accelerometer's offset moves as it warms, m/s² per √°C. */
    public static final double ACCEL_WARMING = 0.005;

    /** A gyro's own noise is up to about this, rad/s/√Hz. */
    public static final double MOST_GYRO_NOISE = 2e-4;

    /** And an accelerometer's, m/s²/√Hz. */
    public static final double MOST_ACCEL_NOISE = 0.006;

    /** The standard deviation of the size of gravity as a stock chip reads it, m/s². */
    public static final double LOAD_SIGMA = 0.35;

    /** A chip's own filter delays its readings by about this much, s. */
    public static final double CHIP_LAG_SECONDS = 0.005;

    /** A chip's own filter hides its noise from a mean that is shorter than this, s. */
    public static final double SHORTEST_BLOCK = 0.008;

    /** A sleeping chip reads 0 counts, and a failed bus -1: under this at any range, m/s². */
    public static final double DEAD_FORCE = 0.01;

    /** A module that reports zero at rest does so for rates under this, rad/s. */
    public static final double DEAD_BAND = 0.05;

    /** No chip's thermometer reads more. */
    public static final double MOST_CELSIUS = 200;

    // The compass

    /** The compass chips of this class overflow at 4912 µT, so a field near that is no reading. */
    public static final double MOST_FIELD = 4800;

    /** A sound compass of this class may read the field's strength wrong by this share. */
    public static final double COMPASS_SCALE_TOLERANCE = 0.12;

    private DataSheet() {}
}

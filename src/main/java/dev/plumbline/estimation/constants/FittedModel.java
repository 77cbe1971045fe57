package dev.plumbline.estimation.constants;

/**
 * The noises of one filter, fitted for the least error of tilt.
 *
 * <p>They were fitted on BROAD, the aeroplanes and the recordings from other sensors that docs/accuracy.md credits, and on seeds 1 to 6 of the simulated vehicles there. So were the tables {@code Regime} and {@code SensorGrade}.
 */
public final class FittedModel {
    // Noise of the model

    /** The least noise that a gyro is allowed, with room for what is not modelled, rad/√s. */
    public static final double GYRO_NOISE = 5e-4;

    /** Its growth with the rate, √s. */
    public static final double GYRO_RATE_NOISE = 1.4e-3;

    /** How the gyro's bias wanders, if a thermometer explains the rest, rad/s/√s. */
    public static final double GYRO_BIAS_WALK = 2.6e-5;

    /** How the accelerometer's offset wanders, m/s²/√s. */
    public static final double ACCEL_BIAS_WALK = 2e-4;

    /** The excursion wanders by this many seconds of the agitation's variance. */
    public static final double EXCURSION_SECONDS = 0.1;

    /** An unknown bias times an unknown velocity is a force that the linear model omits. It lasts this long, s. */
    public static final double PRODUCT_SECONDS = 1.5;

    /** A multicopter climbs as it likes: m/s/√s along the thrust. */
    public static final double ROTOR_CLIMB_NOISE = 1.3;

    /** What aliased shaking adds to the gyro, rad/√s. */
    public static final double GYRO_SHAKE = 0.021;

    /** And to the accelerometer, m/s/√s. */
    public static final double ACCEL_SHAKE = 1;

    /** A linearised filter only seems to learn an accelerometer's offset beyond this, m/s². The rest stays in tilt's sigma. */
    public static final double MOST_LEARNABLE_OFFSET = 1;

    /** Slower than this, in m/s, speed is as likely to change in any direction. */
    public static final double AIMLESS_SPEED = 0.29;

    /** The way of travel is a mean over this long. */
    public static final double TRAVEL_SECONDS = 3.8;

    /** A velocity counts half once it is this many times its own standard deviation. */
    public static final double TRAVEL_SURE_RATIO = 2.6;

    /** The force's direction over this long, s, stands for a rotor's axis. */
    public static final double THRUST_SECONDS = 3;

    /** Swings of velocity that are quicker than this are agitation. */
    public static final double SWING_SECONDS = 0.75;

    /** Their mean square is taken over this long. */
    public static final double AGITATION_SECONDS = 3.5;

    // Noise of the measurements

    /** The variance of where the board may be grows by this many s² of the agitation. */
    public static final double STRAY_AGITATION = 0.3;

    /** Real excursions last for several epochs, so their variance is generous and the innovations come out small. Left at that, the filter that claims the least uncertainty would always win. So they count this many times. */
    public static final double INNOVATION_WEIGHT = 2;

    /** What tumbles this briskly, in rad/s, is no vehicle, and strays less. */
    public static final double BRISK_RATE = 0.13;

    /** By down to this share of the variance. */
    public static final double LEAST_STRAY_SHARE = 0.03;

    /** The scale of the change in mean rate from one epoch to the next, rad/s. */
    public static final double RATE_CHANGE = 8.5e-4;

    /** The share of the rate's variance that adds to it. */
    public static final double RATE_CHANGE_SCATTER = 1.4;

    /** Slower than this, in rad/s, counts as straight. */
    public static final double NO_TURN = 0.0037;

    /** A turn lasts long, so each epoch of it costs only this share. */
    public static final double TURN_WEIGHT = 0.03;

    /** A turn that is this much faster than the bias may be, in rad/s, counts half. */
    public static final double GENTLE_TURN = 0.01;

    /** What keeps turning, and was said to be an aircraft, is flying: each second of it under 8 m/s costs this, nats. */
    public static final double TAXI_TURN_COST = 0.5;

    /** Of a receiver's velocity, m/s. */
    public static final double GNSS_NOISE = 0.11;

    /** The share of the agitation that adds to it, since a receiver smooths that away. */
    public static final double GNSS_AGITATION = 0.25;

    /** What adds to it for a fix that only repeats the last, m/s. */
    public static final double GNSS_REPEAT_NOISE = 0.5;

    /** A receiver that was refused for long is no evidence until it has followed this much change of velocity, m/s. */
    public static final double GNSS_PROBATION = 4;

    /** Of an airspeed, m/s. */
    public static final double PITOT_NOISE = 0.5;

    /** A pitot measures the square of speed, so at low speed its error grows: by this, in (m/s)², over the speed. */
    public static final double PRESSURE_NOISE = 20;

    /** How its scale wanders, per √s. */
    public static final double PITOT_SCALE_WALK = 5e-4;

    /** A wing flies with little slip, and most boards are mounted square to it, though any way round. So the lesser of the body velocity's x and y is zero, give or take this share of the speed, in √s: weak enough for turns to overrule. */
    public static final double SLIP = 0.5;

    /** The standard deviation of the heading that a track suggests, rad. */
    public static final double TRACK_HEADING_SIGMA = 0.8;

    /** That of the wind or current, m/s. */
    public static final double WIND_SIGMA = 1.7;

    /** And the share of the speed that adds to it. */
    public static final double WIND_SIGMA_SHARE = 0.1;

    /** In nats, for each heading but the one that the track suggests. */
    public static final double OTHER_HEADING_COST = 2;

    private FittedModel() {}
}

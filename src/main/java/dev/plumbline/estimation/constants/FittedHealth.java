package dev.plumbline.estimation.constants;

/**
 * How the sensor's noise is measured and its axes are judged.
 *
 * <p>These were chosen, not fitted by search, so that the injected faults of docs/accuracy.md are found, and its sound recordings raise no alarm.
 */
public final class FittedHealth {
    // Measuring noise, and judging an axis

    /** All motion shows in a mean that is longer than this, s. */
    public static final double LONGEST_BLOCK = 0.21;

    /** The noise floor is a mean over about this many epochs. */
    public static final double FLOOR_MEMORY = 10;

    /** It is never more than this many times what the last epoch showed. */
    public static final double FLOOR_FALL = 5;

    /** Few blocks may be quiet by chance, so that factor grows by this over their number. */
    public static final double FEW_BLOCKS_FALL = 150;

    /** A step's mean has moved if it changes by this many times its noise's variance. */
    public static final double NOISE_BAND = 8;

    /** Otherwise it is followed over this long. */
    public static final double CALM_MEAN_SECONDS = 50;

    /** A live axis has at least this share of a neighbour's own noise. */
    public static final double NEIGHBOUR_NOISE_SHARE = 0.33;

    /** And this share of its shaking. */
    public static final double NEIGHBOUR_SHAKE_SHARE = 0.1;

    /** And this share of its own noise a moment ago. */
    public static final double PAST_NOISE_SHARE = 0.67;

    /** A gyro at rest reads within this of its learned bias, rad/s. */
    public static final double AT_BIAS = 0.005;

    /** What is taken for one count falls by up to this factor at a smaller change. */
    public static final double COUNT_FALL = 0.7;

    /** It rises by this factor at a larger. */
    public static final double COUNT_RISE = 1.001;

    /** The weight of each sample in the scatter, and of each change in the time between changes. */
    public static final double SAMPLE_SHARE = 0.1;

    /** A scatter that is this many times what the last two or three readings show is out of date. */
    public static final double STALE_SCATTER = 7;

    /** An axis's usual change is a mean over this long. */
    public static final double USUAL_CHANGE_SECONDS = 1;

    /** A leap is this many times as large. */
    public static final double LEAP_RATIO = 6;

    /** A wild leap is this many times any other of late. */
    public static final double WILD_RATIO = 4;

    /** The estimate of a peak that was cut off is good to this share of itself. */
    public static final double CLIP_ERROR = 0.5;

    /** The recent mean, and the swing about it, are taken over this long, s. */
    public static final double RECENT_MEAN_SECONDS = 1.5;

    /** A top is flat within this share of its level: what a calibration lets in from the other axes. */
    public static final double FLAT_TOP = 0.006;

    /** It is steep if it was reached by this share in two samples, which no rounded peak that flat can be. */
    public static final double STEEP_TOP = 0.12;

    /** A top that was reached by steps of fewer counts than this may repeat by chance. */
    public static final double CHANCE_COUNTS = 12;

    /** The recent load is a mean over this long, s. */
    public static final double RECENT_LOAD_SECONDS = 3;

    /** The load just before a jump, and just after, are means over this long, s. */
    public static final double LOAD_JUMP_SECONDS = 0.1;

    /** A jump must have lasted this long, s. */
    public static final double LASTING_JUMP_SECONDS = 1;

    /** A jump is plain, in spite of any shaking, from this much evidence, in nats. */
    public static final double PLAIN_JUMP = 8;

    /** One that is not must come to a power of two within this share. */
    public static final double JUMP_TOLERANCE = 0.1;

    /** The force's lean in the world's axes is a mean over this long. */
    public static final double LEAN_SECONDS = 1.5;

    /** For a gyro's mismatch it must lean by this much, while it turns in the body's axes by over half as much. */
    public static final double LEAST_LEAN = Math.toRadians(10);

    /** The mean square error of its size is under this share of its vertical part's. Real pushes give 1 or more. */
    public static final double LEAN_SIZE_SHARE = 0.2;

    /** Takes noise and an engine's shake out of the force, s. */
    public static final double FORCE_SMOOTHING_SECONDS = 0.2;

    /** How far the force may turn while the gyro shows nothing, rad. */
    public static final double MOST_UNSEEN_TURN = Math.toRadians(9);

    private FittedHealth() {}
}

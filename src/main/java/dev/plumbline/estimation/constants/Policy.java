package dev.plumbline.estimation.constants;

/**
 * Constants that are decisions: how often the work is done, and from where on the user is told. None is measured or fitted, and the docs quote several.
 */
public final class Policy {
    // The bank's timing

    /** The first epoch only seeds the bank, and is short so that the second ends within two seconds of the start. */
    public static final double FIRST_EPOCH_SECONDS = 0.7;

    /** The bank weighs its filters this often. */
    public static final double EPOCH_SECONDS = 1;

    /** A correction smaller than this, in rad, is eased in over a few steps, so that a display does not twitch. */
    public static final double MOST_EASED = Math.toRadians(3);

    /** The filters are carried forward in steps of this length. */
    public static final double STEP_SECONDS = 0.1;

    /** New families start at most this often. */
    public static final double RESTART_SECONDS = 10;

    /** The leader is put by this often: longer than it takes to find a fault of the sensor. */
    public static final double KEEPING_SECONDS = 4;

    /** A family this far behind the leader is abandoned. */
    public static final double HOPELESS_NATS = 32;

    // Status

    /** From this sigma, rad, tilt is degraded: at two and a half times as much, a pilot would be misled. */
    public static final double UNCERTAIN_TILT = Math.toRadians(4);

    /** From this sigma, rad, tilt is invalid: at three times as much, the horizon would be a danger. */
    public static final double UNKNOWN_TILT = Math.toRadians(8.5);

    /** Only a bias that is known better than this, in rad/s, is worth a later start. */
    public static final double KNOWN_BIAS = Math.toRadians(0.15);

    /** Alignment ends once tilt is known to this, rad. */
    public static final double ALIGNED_TILT = 0.1;

    /** Or else after this long, when the reasons say the rest. */
    public static final double LONGEST_ALIGNMENT_SECONDS = 10;

    /** Three missed readings of a 1 Hz receiver. */
    public static final double AID_LOST_SECONDS = 3.5;

    /** Readings of a speed that are further apart than this are taken as independent. */
    public static final double INDEPENDENT_SECONDS = 1;

    /** A speed further than this many sigmas from the prediction is an outlier. */
    public static final double SPEED_GATE = 5;

    /** A clipped reading stays a reason for this long, so that a display has time to show it. */
    public static final double CLIP_REASON_SECONDS = 0.5;

    /** A gap stays a reason for this long. */
    public static final double GAP_REASON_SECONDS = 1;

    // Time stamps

    /** A step this many times the usual one is a gap. */
    public static final double GAP_IN_STEPS = 3.5;

    /** Unless it is shorter than this. */
    public static final double SHORTEST_GAP_SECONDS = 0.05;

    /** Batches that come less often than corrections do are as bad as gaps. */
    public static final double LONGEST_BATCH_SECONDS = 0.1;

    /** The usual step is a mean over about twenty. */
    public static final double USUAL_STEP_SHARE = 0.05;

    /** Slower than about 8 Hz, the gyro misses too much. */
    public static final double SLOWEST_STEP = 0.125;

    /** After a longer break nothing is known of the attitude. */
    public static final double LONGEST_BRIDGED_SECONDS = 2;

    /** Having missed this much of a turn, in rad, it is better to start again than to search from where it was. */
    public static final double MOST_MISSED_TURN = 0.5;

    // When an axis has failed

    /** The axes are studied no more often than this. Faster samples would cost time, and tell little more. */
    public static final double STUDY_SECONDS = 0.019;

    /** An axis has failed once it has held its value for this long. */
    public static final double HELD_SECONDS = 0.2;

    /** And once there is this much evidence: odds of about a hundred million to one. */
    public static final double FAILED_NATS = 18;

    /** The most that one reading can prove. */
    public static final double MOST_NATS_A_READING = 4;

    /** What a second without evidence takes back. */
    public static final double FORGOTTEN_NATS = 4;

    /** Readings are garbled once they have been like no motion for this long. */
    public static final double GARBLED_SECONDS = 0.15;

    /** However quiet it is, a live chip does not repeat all six axes for this long, s. Nor does motion clip for it. */
    public static final double QUIET_SECONDS = 10;

    /** A flat top that lasts longer than this may be a steady motion. */
    public static final double BRIEF_CLIP_SECONDS = 0.2;

    /** A wrong unit does not go away, so each second of a gyro's mismatch takes this many to clear. */
    public static final double MISMATCH_CLEARING = 8;

    /** But never more than this. */
    public static final double LONGEST_SUSPICION_SECONDS = 30;

    /** The gyro is cleared this long after the force last turned, s: one jolt must not condemn it. */
    public static final double UNSEEN_TURN_HOLD_SECONDS = 3;

    // Heading

    /** No display shows a heading's sigma, so one that is less certain than this, in rad, is not sent. */
    public static final double SHOWN_HEADING = Math.toRadians(10);

    /** Less certain than this, a heading is no better than a relative one. */
    public static final double USELESS_HEADING = Math.toRadians(25);

    /** Until turns have told crab angle from heading to within this, GNSS gives only the track. */
    public static final double OBSERVED_HEADING = Math.toRadians(5);

    /** The other source must be this much better to take over, so that the heading does not flicker. */
    public static final double HEADING_MARGIN = 1.5;

    private Policy() {}
}

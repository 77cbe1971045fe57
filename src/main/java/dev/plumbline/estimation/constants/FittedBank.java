package dev.plumbline.estimation.constants;

/**
 * How filters are started and weighed, fitted so that a horizon that is shown is right, and then so that most are shown.
 *
 * <p>They were fitted on the same data as {@link FittedModel}, and on the starts in mid-recording (seeds 1 to 3) and injected faults (seeds 1 to 4) of docs/accuracy.md. So was the table {@code Fault}. A nat is one unit of a filter's score: a factor of e in its likelihood.
 */
public final class FittedBank {
    // Rest

    /** The noise of an epoch's mean rate, rad/s. */
    public static final double REST_RATE_NOISE = 4.8e-4;

    /** The share of the rate's variance that adds to it. */
    public static final double REST_SCATTER_SHARE = 0.03;

    /** A rate that scatters by more than this, in rad/s, speaks against rest. */
    public static final double STEADY_RATE = 0.0054;

    /** It does so as this power of the excess. */
    public static final double SCATTER_POWER = 3.1;

    /** Of the speed at rest, m/s. */
    public static final double REST_SPEED_NOISE = 0.11;

    /** The stillness that shows a speed of zero. */
    public static final double STANDING_STILLNESS = 0.85;

    /** A filter that knows its speed to this, in m/s, needs no such proof. */
    public static final double KNOWN_SPEED = 15;

    /** A gyro's bias flickers by this from one epoch to the next, rad/s. */
    public static final double GYRO_FLICKER = 2e-4;

    /** As it warms, it creeps by this from its mean over {@link #STEADY_SECONDS}. */
    public static final double GYRO_CREEP = 1e-3;

    /** Over this many seconds a wing that drops at 0.1°/s moves the rate by more than noise and warming do. */
    public static final double STEADY_SECONDS = 15;

    /** An accelerometer's offset flickers by this, m/s². */
    public static final double ACCEL_FLICKER = 0.01;

    /** It is half still when a mean changes by this many times the variance that noise gives it. */
    public static final double HALF_STILL = 3.5;

    /** Most boards are switched on at rest. A family that says so starts this far ahead, in nats, and stays within it. */
    public static final double REST_HEAD_START = 30;

    /** What a first rest keeps for good, in nats, before it has been still: so a lull costs this much. */
    public static final double REST_EARNED = -10;

    /** What it earns for each second of stillness. */
    public static final double STILL_GAIN = 20;

    /** The stillness from which a board is taken to be still. */
    public static final double LEAST_STILL = 0.7;

    /** So many seconds of stillness show that it has stood. */
    public static final double STANDING_SECONDS = 1.2;

    /** A calm start without them is given up after this long. */
    public static final double CALM_START_SECONDS = 4;

    /** A shorter rest than this, in s, may have been a lull, and says nothing of the bias. */
    public static final double LULL_SECONDS = 2.5;

    /** So much motion between two rests, in s, shows that they were not one steady turn. */
    public static final double CONFIRMING_SECONDS = 5;

    /** Rest is worth a filter when the rate is within this many sigmas of the bias. */
    public static final double REST_GATE = 5;

    /** And when it scatters by less than this, rad/s. */
    public static final double CALM_RATE = 0.054;

    /** A filter that is less sure of its tilt than this, in rad, does better to level afresh at rest. */
    public static final double UNLEVELLED_TILT = 0.1;

    /** Rest first has to bring the velocity to zero. So it is kept for two epochs, and then while it gains this, nats. */
    public static final double REST_GAIN = 0.32;

    // Starts

    /** The standard deviation of the tilt that one epoch's force gives, rad. */
    public static final double SEED_TILT = 0.23;

    /** Its variance grows by this for each (m/s)² of agitation. */
    public static final double SEED_TILT_AGITATION = 0.02;

    /** A speed that rest hides is this share as likely to be sideways. */
    public static final double SIDEWAYS_SHARE = 0.5;

    /** The standard deviation of the velocity about R c, m/s. */
    public static final double SEED_VELOCITY = 1;

    /** The standard deviation of a guessed speed along the way of travel, as a share. */
    public static final double SPEED_SPREAD = 0.2;

    /** The same across it. */
    public static final double WAY_SPREAD = 0.13;

    /** In nats, for being fast with no sign of it. */
    public static final double FAST_COST = 1.5;

    /** For travelling other than along x. */
    public static final double SIDE_COST = 2;

    /** The same, when the user has named the vehicle. */
    public static final double NAMED_SIDE_COST = 6.5;

    /** For being in a turn. */
    public static final double TURN_COST = 1;

    /** A seed whose gravity comes out wrong by more than this, in m/s², is unlikely. */
    public static final double LOAD_SPREAD = 1.5;

    /** The standard deviation of a true rate of roll or pitch, rad/s. */
    public static final double TILTING_RATE = 0.049;

    /** That of the rate of turn when going straight. */
    public static final double STRAIGHT_RATE = 0.014;

    /** That of the rate of turn at any time. */
    public static final double ANY_RATE = 0.16;

    /** Those variances grow by this many times that of the rate within the epoch. */
    public static final double SEED_SCATTER_SHARE = 4;

    /** Their tail begins at this many standard deviations. */
    public static final double RATE_TAIL = 3;

    /** New families start this many nats behind the leader, or behind what is remembered. */
    public static final double RESTART_COST = 6;

    /** New families start when a learned error is a third beyond its limit: the square of that. */
    public static final double MOST_EXCESS = 0.1;

    /** They start when an offset may hide a turn whose push has this square, (m/s²)². */
    public static final double MOST_HIDDEN_TURN = 1.5;

    /** A filter that is less sure of its tilt than this, in rad, is too far from the truth to find it. */
    public static final double HOPELESS_TILT = 0.5;

    // Weighing the filters

    /** A member's weight in the variance is exp(this × score). Well below 1, since no regime describes real motion exactly, and successive epochs are less independent than the likelihoods assume. */
    public static final double TEMPER = 0.3;

    /** The same for the mean, which a rival should move only long after it has widened the variance. */
    public static final double MEAN_TEMPER = 0.7;

    /** The least standard deviation of tilt, rad. */
    public static final double SIGMA_FLOOR = 0.0015;

    /** Two families are twins when their tilts differ by this share of their own variance. */
    public static final double TWIN_TILT = 0.1;

    /** And their body velocities by this share. */
    public static final double TWIN_SPEED = 0.26;

    /** And their gyro biases by this. */
    public static final double TWIN_BIAS = 0.46;

    /** The motion model's test ratio is averaged over this long, s. */
    public static final double RATIO_SECONDS = 5;

    /** One wild epoch counts as no more than this test ratio. */
    public static final double WILDEST_RATIO = 25;

    /** The test ratio that true rest exceeds in its first epoch once in thirty times. */
    public static final double MOST_FIRST_RATIO = 16;

    /** A member whose mean test ratio is over this does not explain the motion. */
    public static final double MISFIT_RATIO = 11;

    /** Each second with a learned error of twice its limit costs this, nats. */
    public static final double EXCESS_COST = 2;

    /** A challenger that is this near the leader, in nats, founds a family. */
    public static final double CHALLENGER_NEAR = 2;

    /** One that gains this much an epoch is kept. */
    public static final double CHALLENGER_GAINING = 0.15;

    /** A fault of less than this share of its full size is left to the leader. */
    public static final double LEAST_FAULT_SIZE = 0.3;

    /** The time between onsets, s, unless one is much the larger. A lone one gets twice as long to pay its way. */
    public static final double ONSET_SPACING = 1.9;

    /** A glitch at the very end of an epoch is allowed this share of the size. */
    public static final double LATE_GLITCH_SHARE = 0.75;

    /** A rate that swings by this much, in rad/s, would show any speed. */
    public static final double SPEED_SHOWING_RATE = 0.1;

    /** A glitch turns by no more than its jump in rate does in this long. */
    public static final double GLITCH_SECONDS = 0.7;

    /** After a sudden fault, tilt is as uncertain as it is this many seconds after a start at speed. */
    public static final double FAULT_AGE = 18;

    /** Rest is evidence against a fault, but beyond this, more adds nothing. */
    public static final double MOST_REST_SECONDS = 28;

    // The error that a filter cannot see in itself

    /** An error of the bias tilts for this long before the filter notices. */
    public static final double DRIFT_SECONDS = 0.6;

    /** A vertical bias that no rest has confirmed may be this wrong, rad/s. */
    public static final double GUESSED_BIAS = 0.014;

    /** So many seconds of motion halve the variance of that guess. */
    public static final double GUESS_SECONDS = 250;

    /** So do this many of rest. */
    public static final double CONFIRMING_REST = 3;

    /** A start in a turn may be this far round the force from the truth, rad. */
    public static final double TURN_SKEW = 0.2;

    /** How long the tilt that a false force has caused outlasts it, s. */
    public static final double CREEP_SECONDS = 40;

    /** A second in which the rate swings by this much, in rad/s, goes far to show the speed. */
    public static final double TELLING_RATE = 0.03;

    /** The odds against a steady turn, in nats, for a board that has been still. */
    public static final double STILL_ODDS = 10;

    /** The same for one that has not. */
    public static final double MOVING_ODDS = 6;

    /** What a learned error of twice its limit may hide, m/s². */
    public static final double EXCESS_PUSH = 2;

    /** From this mean test ratio on, the growth below is only in proportion. */
    public static final double LINEAR_TEST_RATIO = 2.5;

    /** The filter's own variance grows by this share of the square of its mean test ratio. */
    public static final double RATIO_SHARE = 0.285;

    private FittedBank() {}
}

package dev.plumbline.estimation.constants;

/**
 * Constants that say how vehicles, people, the air and the Earth behave. Each is a round figure that can be checked without Plumbline.
 */
public final class Physics {
    // Speeds, m/s

    /** Faster than anyone runs. */
    public static final double RUNNING_SPEED = 5;

    /** The standard deviation of the speed of what is carried or adrift. */
    public static final double SLOW_SPEED = 1.8;

    /** A car in town. */
    public static final double TOWN_SPEED = 10;

    /** A light aircraft: the speed of a fast vehicle when none is given or measured. */
    public static final double CRUISE_SPEED = 42;

    /** What seems to be at rest, or has shown no speed, may be going this fast. */
    public static final double UNSEEN_SPEED = 40;

    /** The fastest vehicle whose turn may explain a high load. */
    public static final double FASTEST_TURNING_SPEED = 250;

    /** No vehicle that carries such a board goes faster. */
    public static final double MOST_SPEED = 1000;

    /** Slower than this, a track says little. */
    public static final double LEAST_TRACK_SPEED = 1.5;

    /** Below this, an airspeed may be only the breeze or an offset, and says no more than "slow". */
    public static final double LEAST_FLYING_SPEED = 8;

    /** A strong wind. */
    public static final double STRONG_WIND = 20;

    /** It is stronger by this share of the ground speed, since what is fast flies high. */
    public static final double STRONG_WIND_SHARE = 0.2;

    // Turns and climbs

    /** The tangent of a usual bank, for when the load does not show a steeper one. */
    public static final double USUAL_BANK = 0.35;

    /** The load of a turn at 18° of bank, in g. */
    public static final double TURN_LOAD = 1.05;

    /** The rate of turn as white noise, rad/√s: a right angle in half a minute. */
    public static final double TURN_NOISE = 0.2;

    /** The climb that an engine's spare power pays for, m/s. */
    public static final double USUAL_CLIMB = 4.8;

    /** The same as a share of the speed. */
    public static final double USUAL_GRADIENT = 0.15;

    /** A climb or a dive lasts about this long, s, so each epoch counts for that much less. */
    public static final double CLIMB_SECONDS = 12;

    /** A vehicle that was fast at the start may have been changing speed by this, m/s². */
    public static final double START_PUSH = 1.3;

    /** For about this long, s. */
    public static final double START_PUSH_SECONDS = 23;

    /** Small multicopters have a drag of about a third of their speed, per second. */
    public static final double DRAG_SECONDS = 3;

    /** Rotors differ in drag by about this share. */
    public static final double DRAG_SPREAD = 0.5;

    /** How fast a turn may begin unseen, even from rest, rad/s². */
    public static final double UNSEEN_TURN = 0.3;

    /** The same of a push, m/s³. */
    public static final double UNSEEN_PUSH = 3;

    /** A rate that rises on as it began loses this many times what a parabola that comes back does. */
    public static final double OPEN_PEAK = 3;

    // Loads

    /** Nothing that carries such a board has a mean load under this, in g, a parabolic flight included. */
    public static final double LEAST_LOAD = 0.25;

    /** Nor over this. */
    public static final double MOST_LOAD = 5;

    /** That mean is over this long, s. */
    public static final double MEAN_LOAD_SECONDS = 20;

    /** A load is high above this, in g, or as a multiple of the load before a jump. */
    public static final double HIGH_LOAD = 1.5;

    // Rest

    /** A standing vehicle only rocks, about a point this far from the board, m. */
    public static final double LEVER = 3;

    /** A change of rate that bumps do not cause, rad/s. */
    public static final double BRISK_CHANGE = 0.35;

    /** What swings at this rate, in rad/s, is in a hand and has no lasting speed. */
    public static final double TUMBLING_RATE = 0.5;

    /** Nothing keeps up an acceleration for so long, in s, without a tremor. */
    public static final double LONGEST_STILL_PUSH = 20;

    /** An engine shakes an accelerometer by more than this, and a chip's noise by less, m/s²/√Hz. */
    public static final double ENGINE_SHAKE = 0.03;

    /** A chip with no thermometer is taken to warm as most do once switched on: by this many °C. */
    public static final double USUAL_WARMING = 7;

    /** It takes about this long. */
    public static final double WARMING_SECONDS = 300;

    // Receivers and pitots

    /** A receiver's velocity is about this late, s. */
    public static final double USUAL_GNSS_DELAY = 0.4;

    /** The standard deviation of that delay. */
    public static final double GNSS_DELAY_SIGMA = 0.5;

    /** The most that it can be. */
    public static final double LONGEST_GNSS_DELAY = 1.5;

    /** A pitot's error of scale, such as that between indicated and true airspeed. */
    public static final double PITOT_SCALE_SIGMA = 0.05;

    /** How fast a failing pitot's scale wanders, as a share, per √s. */
    public static final double ICING_DRIFT = 0.03;

    // The Earth's field

    /** The Earth's field is nowhere weaker than this, in µT, with a little to spare. */
    public static final double WEAKEST_FIELD = 18;

    /** Nor stronger than this. */
    public static final double STRONGEST_FIELD = 75;

    /** A level part that seems larger than this may be mostly hard iron, and earns no more trust. */
    public static final double USUAL_LEVEL_FIELD = 25;

    /** Where nearly everyone lives, a declination is smaller than this. */
    public static final double MOST_DECLINATION = Math.toRadians(25);

    private Physics() {}
}

package dev.plumbline.estimation.constants;

/** The numbers of the heading filters. Those with no reason beside them were fitted to recordings and simulated voyages. */
public final class FittedHeading {
    // The magnetometer

    /** Densities in µT/√Hz. In motion the field differs from place to place, and stays wrong for seconds on end. */
    public static final double FIELD_NOISE = 2.8;

    public static final double REST_FIELD_NOISE = 0.4;
    public static final double MISMATCH_NOISE = 0.3;

    /** Of hard iron, µT: on a calibrated board, on one as bought, and when nothing is known. */
    public static final double IRON_SIGMA = 0.07;

    public static final double STOCK_IRON_SIGMA = 8;
    public static final double WILD_IRON_SIGMA = 40;

    /** In µT/√s. */
    public static final double IRON_WALK = 0.005;

    public static final double FIELD_WALK = 0.06;

    /** How late the magnetometer may be against the gyro, s. */
    public static final double DELAY_SIGMA = 0.01;

    // The gyro, about the vertical

    /** In rad/√s, and the share of the rate that adds to it. */
    public static final double HEADING_NOISE = 3e-4;

    public static final double HEADING_RATE_NOISE = 3.6e-3;

    /** In rad/s, and rad/s/√s. */
    public static final double DRIFT_SIGMA = 0.02;

    public static final double DRIFT_WALK = 2e-5;

    /** While hard iron is in doubt, a drift that is mistaken for a slow turn would teach a false one. */
    public static final double OPEN_DRIFT_WALK = 2e-4;

    /** After this many radians of tilting, the bias about the vertical is a new one. */
    public static final double DRIFT_RADIANS = 60;

    // Weighing explanations. Costs are in nats.

    /** How far a sound reading is from the field on each axis, µT. */
    public static final double USUAL_MISMATCH = 0.8;

    /** Fields that are nearer than this, in µT, may both be sound: it varies so much across a room. */
    public static final double ROOM_MISMATCH = 8;

    /** What a second of readings costs that are put down to a passing disturbance. */
    public static final double DISTURBANCE_COST = 5;

    /** Large disturbances are rarer than small ones, by this power of their size squared. */
    public static final double DISTURBANCE_TAIL = 0.5;

    public static final double IRON_CHANGE_COST = 2;

    /** Of a gyro that lost the yaw, or a field that was wrong from the first: before any turn, and after a proving one. */
    public static final double UNPROVEN_COST = 8;

    public static final double PROVEN_COST = 45;

    /** The most that the explanation from before a change falls behind, so that it is quick to win back. */
    public static final double RETURN_COST = 2;

    /** Each second, an explanation that needs a change loses this to the one that does not. */
    public static final double CHANGE_COST_RATE = 0.5;

    /** Readings that fit through a turn of this many radians have told the field from hard iron. */
    public static final double PROVING_TURN = 1;

    /** A change that has lasted this long, and is proven, is there for good. */
    public static final double LASTING_SECONDS = 30;

    // A true heading that comes in

    /** Of one reading, rad: what satellite compasses and ships' gyros state, with a little for the board's mounting. */
    public static final double AID_SIGMA = Math.toRadians(0.7);

    /** How late a sentence may be, s. */
    public static final double AID_DELAY = 0.15;

    private FittedHeading() {}
}

package dev.plumbline.estimation.bank;

import java.util.List;

/**
 * The ways in which a vehicle may be moving when a filter starts: one row for each thing that one epoch cannot tell.
 * {@link Seeds} founds a family on each row of a list.
 */
enum Start {
    AT_REST(Pace.SLOW, Turning.NOT_AT_ALL, 0),
    SLOW(Pace.SLOW, Turning.ANYHOW, 0),
    IN_TOWN(Pace.TOWN, Turning.ANYHOW, 0),
    AS_BEFORE(Pace.AS_BEFORE, Turning.ANYHOW, 0),
    STEEP_TURN(Pace.BY_LOAD, Turning.ANYHOW, 0),
    FAST_AHEAD(Pace.FAST, Turning.ANYHOW, 0),
    FAST_RIGHT(Pace.FAST, Turning.ANYHOW, 1),
    FAST_BACK(Pace.FAST, Turning.ANYHOW, 2),
    FAST_LEFT(Pace.FAST, Turning.ANYHOW, 3),
    STRAIGHT_AHEAD(Pace.FAST, Turning.STRAIGHT, 0),
    STRAIGHT_RIGHT(Pace.FAST, Turning.STRAIGHT, 1),
    STRAIGHT_BACK(Pace.FAST, Turning.STRAIGHT, 2),
    STRAIGHT_LEFT(Pace.FAST, Turning.STRAIGHT, 3),
    BANKED_LEFT(Pace.FAST, Turning.LEFT, 0),
    BANKED_RIGHT(Pace.FAST, Turning.RIGHT, 0);

    /** For a good gyro, whose reading is the turn. */
    static final List<Start> GOOD_SENSOR =
            List.of(AT_REST, SLOW, IN_TOWN, FAST_AHEAD, FAST_RIGHT, FAST_BACK, FAST_LEFT, STEEP_TURN);

    /** A stock gyro's bias looks just like a turn, so the turn has to be guessed. */
    static final List<Start> STOCK_SENSOR = List.of(
            AT_REST,
            SLOW,
            IN_TOWN,
            STRAIGHT_AHEAD,
            STRAIGHT_RIGHT,
            STRAIGHT_BACK,
            STRAIGHT_LEFT,
            BANKED_LEFT,
            BANKED_RIGHT);

    /** For a sensor that is known, on a vehicle that was slow, or under way. */
    static final List<Start> WAS_SLOW = List.of(AT_REST, SLOW, FAST_AHEAD, FAST_RIGHT, FAST_BACK, FAST_LEFT);

    static final List<Start> WAS_UNDER_WAY = List.of(AT_REST, SLOW, AS_BEFORE);
    static final List<Start> ONLY_REST = List.of(AT_REST);

    enum Pace {
        SLOW,
        TOWN,
        /** As measured, or else the cruise speed. */
        FAST,
        /** As measured, or else as remembered, and the same way. */
        AS_BEFORE,
        /** What the load and the rate of a steep turn give: v = g tan(bank) / ω. */
        BY_LOAD
    }

    enum Turning {
        NOT_AT_ALL,
        ANYHOW,
        STRAIGHT,
        LEFT,
        RIGHT
    }

    final Pace pace;
    final Turning turning;

    /** The way of travel, in right angles from the body's x axis. */
    final int quarter;

    Start(Pace pace, Turning turning, int quarter) {
        this.pace = pace;
        this.turning = turning;
        this.quarter = quarter;
    }
}

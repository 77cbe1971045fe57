package dev.plumbline.estimation.heading;

import dev.plumbline.estimation.constants.FittedHeading;
import java.util.List;

/** What may have happened when the magnetometer's readings stop fitting, other than a passing disturbance. */
enum Change {
    /** Something magnetic now turns with the board. The gyro has kept the heading meanwhile. */
    IRON_CHANGED,

    /** The gyro missed a turn: the field has the same strength and dip, and another bearing. */
    YAW_LOST,

    /** The board began beside something magnetic, or has been moved to such a place for good. */
    FIELD_WAS_WRONG,

    /** There was far more hard iron than was allowed for, so the field as first seen was wrong too. */
    ALL_WAS_WRONG;

    static final List<Change> ALL = List.of(values());

    /** How unlikely it is, in nats. Turns with readings that fit bear out the field and the gyro, but not that the iron stays. */
    double cost(double provenTurn) {
        double proof = Math.min(1, provenTurn / FittedHeading.PROVING_TURN);
        return this == IRON_CHANGED
                ? FittedHeading.IRON_CHANGE_COST
                : FittedHeading.UNPROVEN_COST + proof * (FittedHeading.PROVEN_COST - FittedHeading.UNPROVEN_COST);
    }

    /** A field that is only a few µT from the old one is no better a guide to north. */
    boolean mayExplain(double mismatch) {
        return this == IRON_CHANGED || this == YAW_LOST || mismatch > FittedHeading.ROOM_MISMATCH;
    }
}

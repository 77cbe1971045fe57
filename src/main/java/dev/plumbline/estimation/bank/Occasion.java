package dev.plumbline.estimation.bank;

import dev.plumbline.estimation.aiding.Aids;
import dev.plumbline.estimation.constants.FittedBank;
import dev.plumbline.estimation.constants.Physics;
import dev.plumbline.estimation.constants.Policy;
import dev.plumbline.estimation.strapdown.Epoch;
import java.util.List;

/** The reasons to start new filters beside the old. In each epoch the bank acts on the first that holds. */
enum Occasion {
    /** A speed has come for the first time, to a leader that had to guess one. */
    FIRST_SPEED(Remedy.EVERY_START, false),
    /** The leader does not explain the motion. */
    MISFIT(Remedy.EVERY_START, true),
    /** It explains the motion only by errors that no chip has, or a wind that does not blow. */
    BEYOND_LIMITS(Remedy.EVERY_START, true),
    /** It may be taking the load of a turn for the accelerometer's offset. */
    HIDDEN_TURN(Remedy.EVERY_START, true),
    /** It has never rested, and refuses the only measurement of speed. */
    SPEED_REFUSED(Remedy.EVERY_START, true),
    /** It is too unsure of its tilt for a linear filter to find it. */
    TILT_LOST(Remedy.SAME_SENSOR, false),
    /** The board is still, and the gyro's reading is not the bias that was learned. */
    NEW_BIAS(Remedy.REST_WITH_NEW_BIAS, false),
    /** The board is at rest, and tilt is in doubt. */
    UNLEVELLED(Remedy.REST, false),
    /** The board lies still, and yet the bank cannot tell its tilt, or has it speeding up for good: what it has learned must be false. */
    LOST_AT_REST(Remedy.REST_WITH_NEW_SENSOR, true);

    static final List<Occasion> ALL = List.of(values());

    enum Remedy {
        EVERY_START,
        SAME_SENSOR,
        REST_WITH_NEW_SENSOR,
        REST_WITH_NEW_BIAS,
        REST
    }

    final Remedy remedy;

    /** Whether it waits until the last new starts have had time to prove themselves. */
    final boolean waits;

    Occasion(Remedy remedy, boolean waits) {
        this.remedy = remedy;
        this.waits = waits;
    }

    boolean holds(Member leader, Mixture mixture, Epoch epoch, Aids aids, boolean speedSeen, boolean mayHaveGlitched) {
        double speed = aids.speed();
        boolean unanchored = speed > 0 && !leader.rest.hasHappened();
        boolean mayRest = speed == 0 && leader.isProven();
        return switch (this) {
            case FIRST_SPEED -> !speedSeen && !aids.hasBeenFollowed() && (unanchored || isTooSlow(leader, speed));
            case MISFIT -> leader.misfits();
            case BEYOND_LIMITS -> leader.excessSquared > FittedBank.MOST_EXCESS;
            case HIDDEN_TURN -> !leader.regime.atRest() && leader.unseen.hiddenTurn() > FittedBank.MOST_HIDDEN_TURN;
            case SPEED_REFUSED -> unanchored && aids.isAnyRefused() && !aids.knowsSpeed();
            case LOST_AT_REST ->
                speed == 0
                        && leader.rest.isOverdue(
                                epoch, mixture.tiltVariance > Policy.UNKNOWN_TILT * Policy.UNKNOWN_TILT);
            case TILT_LOST ->
                leader.isProven() && leader.filter.tiltVariance() > FittedBank.HOPELESS_TILT * FittedBank.HOPELESS_TILT;
            case NEW_BIAS -> mayRest && leader.rest.showsNewBias(epoch);
            case UNLEVELLED -> mayRest && leader.rest.needsLevelling(epoch, mayHaveGlitched);
        };
    }

    private static boolean isTooSlow(Member leader, double speed) {
        return 4 * leader.filter.speedSquared() + Physics.RUNNING_SPEED * Physics.RUNNING_SPEED < speed * speed;
    }
}

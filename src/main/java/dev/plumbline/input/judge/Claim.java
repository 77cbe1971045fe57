package dev.plumbline.input.judge;

import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Scales;
import java.util.stream.Stream;

/**
 * The unit that something other than the readings speaks for.
 *
 * @param weight by how much that lowers its cost in a {@link Ranking}
 */
record Claim(Unit unit, double weight) {
    static final Claim NONE = new Claim(Scales.UNKNOWN, 0);

    /** A header's, or a format's. It stands against any one oddity of the readings, but not against their motion. */
    static final double STATED = 8.5;

    /** A maker's habit, which sketches are often changed from. */
    static final double USUAL = 5;

    /** The user's word is final. */
    static final double GIVEN = 1e9;

    boolean isGiven() {
        return weight == GIVEN;
    }

    boolean isStated() {
        return weight >= STATED;
    }

    boolean isFor(Unit other) {
        return Math.abs(other.factor() / unit.factor() - 1) < 0.01;
    }

    double prior(Unit other) {
        return isFor(other) ? -weight : 0;
    }

    /** This unit, and then its rivals. */
    Stream<Unit> among(Stream<Unit> rivals) {
        return equals(NONE)
                ? rivals
                : Stream.concat(Stream.of(unit), rivals.filter(rival -> !isGiven() && !isFor(rival)));
    }

    /** For the description: what settled a unit that was not simply taken as claimed. */
    String remark(Unit chosen, String evidence) {
        return isFor(chosen) ? "" : "(by " + evidence + (isStated() ? ", though said to be in " + unit : "") + ")";
    }
}

package dev.plumbline.input.judge;

import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Problem;
import java.util.Optional;
import java.util.Set;

/**
 * What is made of one quantity.
 *
 * @param remark for the description: how the unit was found, or nothing
 * @param sure whether more rows could hardly change it
 * @param problem what keeps it from being used; the unit is then only a best guess
 */
record Ruling(Unit unit, String remark, boolean sure, Optional<Problem> problem) {
    static Ruling of(Unit unit, String remark, boolean sure) {
        return new Ruling(unit, remark, sure, Optional.empty());
    }

    static Ruling refused(Unit guess, Problem.Lack lack, String words) {
        return new Ruling(guess, "", false, Optional.of(new Problem(Set.of(lack), words)));
    }
}

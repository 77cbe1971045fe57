package dev.plumbline.input.judge;

import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import dev.plumbline.input.Problem;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.input.Scales;
import java.util.List;
import java.util.Map;

/**
 * The reading that the {@link Judge} chose.
 *
 * @param units by each sensor's first channel; {@link Scales#UNKNOWN} for what is left out
 * @param compassTurn what the compass still needs after {@code magAxes}, by the field's dip
 * @param unsigned whether counts of 16 bits are printed without their sign
 * @param findings for the description
 * @param problems what keeps it from giving an attitude; the rest is then only a best guess
 * @param sure whether more rows could hardly change it
 * @param gyroRivals see {@link Retrial}
 */
public record Judgement(
        Map<Channel, Unit> units,
        AxisMap magAxes,
        AxisMap compassTurn,
        boolean unsigned,
        ReadingPlan.Clock clock,
        List<String> findings,
        List<Problem> problems,
        boolean sure,
        List<Retrial.Rival> gyroRivals) {
    public Scales scales() {
        return new Scales(
                units.getOrDefault(Channel.T, Unit.SECONDS),
                units.getOrDefault(Channel.GX, Unit.RADIANS_PER_SECOND),
                units.getOrDefault(Channel.AX, Unit.METRES_PER_SECOND2),
                units.getOrDefault(Channel.MX, Unit.MICROTESLA),
                magAxes);
    }

    /** Gives a row's gyro and accelerometer counts their signs back. */
    public static void sign(double[] row) {
        for (int i = Channel.GX.ordinal(); i <= Channel.AZ.ordinal(); i++) {
            row[i] -= row[i] >= 0x8000 && row[i] <= 0xFFFF ? 0x10000 : 0;
        }
    }
}

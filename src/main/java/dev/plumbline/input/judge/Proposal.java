package dev.plumbline.input.judge;

import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import dev.plumbline.input.Columns;
import dev.plumbline.input.Scales;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What names, headers and makers' habits suggest about some rows. Units go by each sensor's first channel.
 *
 * @param stated by the file or its format; {@link Scales#UNKNOWN} for a column whose name leaves its unit wide open
 * @param usual for the maker
 * @param ownForm whether the names are the project's own, so that its units are the usual ones
 * @param ticks what the clock may count in, the longest first
 * @param hertz the rate that the file states, or NaN
 * @param columns for advice; empty where the readings are in no table
 */
public record Proposal(
        Set<Channel> channels,
        Map<Channel, Unit> stated,
        Map<Channel, Unit> usual,
        boolean ownForm,
        List<Unit> ticks,
        double hertz,
        AxisMap magAxes,
        Optional<Columns> columns) {
    public static final List<Unit> ANY_TICKS =
            List.of(Unit.SECONDS, Unit.MILLISECONDS, Unit.MICROSECONDS, Unit.NANOSECONDS);

    /** For timed readings of these channels, said to be in SI units. */
    public static Proposal inSiUnits(Set<Channel> channels) {
        Map<Channel, Unit> si = Map.of(
                Channel.T, Unit.SECONDS, Channel.GX, Unit.RADIANS_PER_SECOND, Channel.AX, Unit.METRES_PER_SECOND2);
        return new Proposal(
                channels, si, Map.of(), false, List.of(Unit.SECONDS), Double.NaN, AxisMap.SAME, Optional.empty());
    }

    boolean has(Channel channel) {
        return channels.contains(channel);
    }

    /** {@code given} is the user's flag, and {@code own} the project's unit if that may be assumed. */
    Claim claim(Channel first, @Nullable Unit given, @Nullable Unit own) {
        Unit said = stated.get(first);
        Unit habit = usual.containsKey(first) ? usual.get(first) : own;
        if (given != null) {
            return new Claim(given, Claim.GIVEN);
        }
        if (said != null) {
            return said.equals(Scales.UNKNOWN) ? Claim.NONE : new Claim(said, Claim.STATED);
        }
        return habit == null ? Claim.NONE : new Claim(habit, Claim.USUAL);
    }
}

package dev.plumbline.input.text;

import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import dev.plumbline.input.Columns;
import dev.plumbline.input.judge.Proposal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * What the lines of a text stream look like, before the readings have been asked about their units.
 *
 * @param units those that the text states; by the sensor's first channel
 * @param ownForm whether the names are the project's own, whose units apply unless the data says otherwise
 * @param columns those of a table
 */
record Layout(
        String description,
        Set<Channel> channels,
        Map<Channel, Unit> units,
        Maker maker,
        boolean ownForm,
        Timing timing,
        Optional<Columns> columns,
        Supplier<RowParser> parser) {
    /**
     * @param clockText whether times are dates or times of day, and so in seconds whatever the header says
     * @param byLogger whether they are those of a log's prefix, and not the sensor's
     * @param hertz the rate that the text states, or NaN
     */
    record Timing(boolean clockText, boolean byLogger, double hertz) {}

    /** With {@code monitored}, the times are those of a serial monitor. */
    Proposal proposal(boolean monitored) {
        boolean clockText = monitored || timing.clockText();
        Map<Channel, Unit> stated = new HashMap<>(units);
        if (clockText) {
            stated.put(Channel.T, Unit.SECONDS);
        }
        return new Proposal(
                channels,
                stated,
                maker.all(Maker.Usual.class).stream().collect(Collectors.toMap(Maker.Usual::first, Maker.Usual::unit)),
                ownForm,
                clockText
                        ? List.of(Unit.SECONDS)
                        : maker.habit(Maker.Ticks.class).map(Maker.Ticks::units).orElse(Proposal.ANY_TICKS),
                timing.hertz(),
                maker.habit(Maker.CompassAxes.class)
                        .map(Maker.CompassAxes::axes)
                        .orElse(AxisMap.SAME),
                columns);
    }

    /** What to change if the board is too slow. */
    String faster() {
        return maker.habit(Maker.Faster.class)
                .map(Maker.Faster::how)
                .orElse("log or send faster, with no delay() in the sketch and at least 115200 baud");
    }
}

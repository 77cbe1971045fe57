package dev.plumbline.input.text;

import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * What the lines of a text stream look like, before the readings have been asked about their units.
 *
 * @param units those that the text states; by the sensor's first channel
 * @param ownForm whether the names are the project's own, whose units apply unless the data says otherwise
 */
record Layout(
        String description,
        Set<Channel> channels,
        Map<Channel, Unit> units,
        Maker maker,
        boolean ownForm,
        Timing timing,
        Supplier<RowParser> parser) {
    /**
     * @param clockText whether times are dates or times of day, and so in seconds whatever the header says
     * @param byLogger whether they are those of a log's prefix, and not the sensor's
     * @param hertz the rate that the text states, or NaN
     */
    record Timing(boolean clockText, boolean byLogger, double hertz) {}

    Layout withUnit(Channel channel, Unit unit) {
        Map<Channel, Unit> more = new HashMap<>(units);
        more.put(channel, unit);
        return new Layout(description, channels, Map.copyOf(more), maker, ownForm, timing, parser);
    }

    /** What to change if the board is too slow. */
    String faster() {
        return maker.habit(Maker.Faster.class)
                .map(Maker.Faster::how)
                .orElse("log or send faster, with no delay() in the sketch and at least 115200 baud");
    }
}

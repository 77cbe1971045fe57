package dev.plumbline.protocol.text;

import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.protocol.Channel;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * What the lines of a text stream look like, before anything is known of their units.
 *
 * @param units those that the header, or the sketch's source, states; by the sensor's first channel
 * @param ownForm whether the names are the project's own, whose units apply unless the data says otherwise
 */
record Layout(
        String description,
        Set<Channel> channels,
        Map<Channel, Unit> units,
        AxisMap magAxes,
        boolean ownForm,
        String faster,
        Supplier<RowParser> parser) {
    static final String FASTER = "log or send faster, with no delay() in the sketch and at least 115200 baud";

    Layout withUnit(Channel channel, Unit unit) {
        Map<Channel, Unit> more = new HashMap<>(units);
        more.put(channel, unit);
        return new Layout(description, channels, Map.copyOf(more), magAxes, ownForm, faster, parser);
    }
}

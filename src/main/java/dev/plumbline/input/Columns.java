package dev.plumbline.input;

import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.support.Words;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which channel each cell of a row holds, as {@code --columns} says it. */
public record Columns(List<Column> cells) {
    /** Far more than any logger writes. */
    public static final int MOST = 512;

    /** One cell; with no channel it is skipped. */
    public record Column(@Nullable Channel channel, boolean flipped) {
        public static final Column SKIP = new Column(null, false);

        @Override
        public String toString() {
            return channel == null ? "_" : (flipped ? "-" : "") + channel.word();
        }
    }

    public Columns {
        cells = List.copyOf(cells);
        if (cells.size() > MOST) {
            throw new IllegalArgumentException(cells.size() + " columns are too many; the limit is " + MOST);
        }
        Set<Channel> seen = EnumSet.noneOf(Channel.class);
        for (Column cell : cells) {
            if (cell.channel != null && !seen.add(cell.channel)) {
                throw new IllegalArgumentException(cell.channel.word() + " is named twice; skip one with _");
            }
        }
        for (List<Channel> sensor : List.of(Channel.GYRO, Channel.ACCEL, Channel.MAG, Channel.QUATERNION)) {
            for (Channel axis : sensor) {
                if (!seen.contains(axis) && sensor.stream().anyMatch(seen::contains)) {
                    throw new IllegalArgumentException(axis.word() + " is missing; a sensor needs all its axes");
                }
            }
        }
    }

    /** Reads a form such as {@code t,_,gx,-gy,gz,ax,ay,az}. */
    public static Columns parse(String text) {
        return new Columns(Stream.of(text.split(",", -1))
                .map(String::strip)
                .map(name -> name.equals("_")
                        ? Column.SKIP
                        : new Column(Words.parse(Channel.class, name.replaceFirst("^-", "")), name.startsWith("-")))
                .toList());
    }

    /** These columns, named so that one sensor's readings come out as that map would make them. */
    public Columns turned(Channel first, AxisMap map) {
        AxisMap back = map.inverse();
        return new Columns(cells.stream()
                .map(cell -> {
                    if (cell.channel == null || cell.channel.first() != first) {
                        return cell;
                    }
                    int axis = (int)
                            AxisMap.pick(cell.channel.ordinal() - first.ordinal() + 1, back.x(), back.y(), back.z());
                    return new Column(
                            Channel.ALL.get(first.ordinal() + Math.abs(axis) - 1), cell.flipped != (axis < 0));
                })
                .toList());
    }

    public Set<Channel> channels() {
        return cells.stream().flatMap(cell -> Stream.ofNullable(cell.channel)).collect(Collectors.toSet());
    }

    @Override
    public String toString() {
        return cells.stream().map(Column::toString).collect(Collectors.joining(","));
    }
}

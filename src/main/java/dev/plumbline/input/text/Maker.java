package dev.plumbline.input.text;

import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import dev.plumbline.input.Columns;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@link Makers}: what one sketch, logger or program takes for granted, and so does not write.
 *
 * @param name what the user is told that the text is; empty where the plain description will do
 * @param sign found in the first lines of its text, and of no other maker's
 * @param habits of which each kind is given once at most, apart from units
 */
record Maker(String name, Pattern sign, List<Habit> habits) {
    static final Maker NONE = of("", "");

    sealed interface Habit {}

    /** The unit where the text states none. The readings outrank it. */
    record Usual(Channel first, Unit unit) implements Habit {}

    /** The units that its clock may count in, the longest first. */
    record Ticks(List<Unit> units) implements Habit {}

    /** A line of the preamble with that key gives the size of one count, in that unit. */
    record Scale(String key, Channel first, Unit unit) implements Habit {}

    record CompassAxes(AxisMap axes) implements Habit {}

    record Mounted(Mounting mounting) implements Habit {}

    /** What a label of its own stands for. */
    record Alias(String label, String meaning) implements Habit {}

    /** The channel that each of its samples starts with, where they span lines. */
    record Opens(Channel channel) implements Habit {}

    /** A channel that it prints in no known unit. */
    record Ignored(Channel channel) implements Habit {}

    /** The order of its numbers, where it writes no header. */
    record Bare(Columns columns) implements Habit {}

    /** Which of its devices to read, unless the user chooses. */
    record Primary(String device) implements Habit {}

    record Faster(String how) implements Habit {}

    enum Quirk implements Habit {
        /** Its accelerometer reads towards the ground. */
        ACCEL_POINTS_DOWN,
        /** It uses the project's own units, though others print its labels in theirs. */
        OWN_UNITS,
        /** Its quaternion turns the sensor's axes into north-east-down. */
        NORTH_EAST_DOWN
    }

    static Maker of(String name, String sign, Habit... habits) {
        return new Maker(name, Pattern.compile(sign, Pattern.MULTILINE), List.of(habits));
    }

    <T extends Habit> List<T> all(Class<T> kind) {
        return habits.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    <T extends Habit> Optional<T> habit(Class<T> kind) {
        return all(kind).stream().findFirst();
    }

    boolean has(Habit habit) {
        return habits.contains(habit);
    }

    @Nullable
    Unit usual(Channel first) {
        return all(Usual.class).stream()
                .filter(usual -> usual.first == first)
                .map(Usual::unit)
                .findFirst()
                .orElse(null);
    }

    String nameOr(String plain) {
        return name.isEmpty() ? plain : name;
    }
}

package dev.plumbline.input.text;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import dev.plumbline.input.Columns;
import dev.plumbline.input.judge.AccelReadings;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Statistics;
import dev.plumbline.support.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides which field gives each channel, by the names and the examples. Tables and printed readings share it. */
final class FieldChoice {
    /** What a device is called whose fields have no words of their own, beside one whose fields have. */
    private static final String UNNAMED = "1";

    /** The places of one sensor's axes, in their order. */
    private record Axes(String owner, List<Integer> places) {}

    private final List<Field> fields;
    private final Maker maker;
    private final List<Columns.Column> cells;
    private final Map<Channel, Unit> units = new EnumMap<>(Channel.class);
    private final StringBuilder notes = new StringBuilder();
    private final Optional<ClockChoice> clock;

    /**
     * @param tagged whether {@code sensor} has already been used to choose among the rows
     * @param hertz the rate that the text states, or NaN
     */
    FieldChoice(List<Field> fields, Maker maker, @Nullable String sensor, boolean tagged, double hertz) {
        this.fields = fields;
        this.maker = maker;
        cells = new ArrayList<>(Collections.nCopies(fields.size(), Columns.Column.SKIP));
        clock = ClockChoice.of(fields, hertz);
        clock.ifPresent(found -> take(Channel.T, found.place(), found.unit()));
        String owner = owner(tagged ? null : sensor);
        for (List<Channel> axes : List.of(Channel.GYRO, Channel.ACCEL, Channel.MAG, Channel.QUATERNION)) {
            takeSensor(axes, owner);
        }
        for (Channel single : Channel.SINGLES) {
            places(single).stream()
                    .filter(place -> !maker.has(new Maker.Ignored(single)) && !isOwnHeading(place))
                    .filter(place ->
                            meaning(place).exact() || !places(Channel.LATITUDE).isEmpty())
                    .sorted(Comparator.comparing(place -> !meaning(place).exact()))
                    .findFirst()
                    .ifPresent(place -> take(single, place, meaning(place).unit()));
        }
    }

    /** Beside roll or pitch, a plain "heading" is what the logging device worked out from these same sensors. */
    private boolean isOwnHeading(int place) {
        return fields.get(place).name().matches("(?i)(?!.*true).*heading.*")
                && fields.stream().anyMatch(field -> field.name().matches("(?i)\\W*(roll|pitch).*"));
    }

    /** One for each field. */
    List<Columns.Column> cells() {
        return List.copyOf(cells);
    }

    /** The stated units, by each sensor's first channel. */
    Map<Channel, Unit> units() {
        return Map.copyOf(units);
    }

    Optional<ClockChoice> clock() {
        return clock;
    }

    /** For the description: the choices that the user might have made otherwise. */
    String notes() {
        return notes.toString();
    }

    /** The device to read, where the names tell of several. */
    private String owner(@Nullable String wanted) {
        List<Axes> gyros = sets(Channel.GYRO);
        List<Axes> accels = prefer(sets(Channel.ACCEL), this::showsGravity);
        List<Axes> all = gyros.isEmpty() || (gyros.size() == 1 && !ownersMeet(gyros, accels)) ? accels : gyros;
        List<String> owners = (wanted == null ? prefer(all, this::isExact) : all)
                .stream()
                        .map(axes -> axes.owner.isEmpty() ? UNNAMED : axes.owner)
                        .distinct()
                        .toList();
        if (owners.isEmpty()) {
            return "";
        }
        if (wanted != null && all.stream().allMatch(axes -> axes.owner.isEmpty())) {
            throw Failure.of("it names no sensor " + Words.quote(wanted) + ", and holds only one; leave out --sensor");
        }
        String chosen = Devices.choose(owners, maker, wanted);
        notes.append(new Devices.Tag(0, chosen, owners).note());
        return all.stream().anyMatch(axes -> axes.owner.equals(chosen)) ? chosen : "";
    }

    private static boolean ownersMeet(List<Axes> gyros, List<Axes> accels) {
        return accels.stream().anyMatch(axes -> axes.owner.equals(gyros.get(0).owner));
    }

    private void takeSensor(List<Channel> channels, String owner) {
        List<Axes> all = sets(channels);
        boolean needed = channels.equals(Channel.GYRO) || channels.equals(Channel.ACCEL);
        List<Axes> best = channels.equals(Channel.ACCEL) ? prefer(all, this::showsGravity) : all;
        best = prefer(best, axes -> axes.owner.equals(owner));
        best = prefer(
                prefer(best, this::isExact), axes -> !first(axes).meaning().isLesser());
        best = prefer(
                best, axes -> axes.places.stream().anyMatch(i -> meaning(i).unit() != null));
        if (best.isEmpty() || (!best.get(0).owner.equals(owner) && isDevice(best.get(0).owner, owner))) {
            return;
        }
        Axes chosen = best.get(0);
        for (Axes rival : best.subList(1, best.size())) {
            if (channels.equals(Channel.QUATERNION)) {
                return;
            }
            if (!rival.owner.equals(chosen.owner) || !agree(chosen, rival)) {
                throw Failure.of("both " + Words.quote(first(chosen).name()) + " and "
                        + Words.quote(first(rival).name()) + " could be "
                        + channels.get(0).word()
                        + "; leave one out, or in a table choose with --columns, skipping the others with _");
            }
        }
        if (needed
                && all.stream().filter(axes -> axes.owner.equals(chosen.owner)).count() > 1) {
            notes.append(" (" + channels.get(0).word() + " from "
                    + Words.quote(first(chosen).name().replaceAll(" ?\\(.*", "")) + ")");
        }
        for (int axis = 0; axis < channels.size(); axis++) {
            int place = chosen.places.get(axis);
            take(channels.get(axis), place, meaning(place).unit());
        }
    }

    /** Whether that is another of several devices, whose compass, say, must not go with the chosen one's gyro. */
    private boolean isDevice(String other, String chosen) {
        List<String> owners = sets(Channel.GYRO).stream().map(Axes::owner).toList();
        return owners.contains(other) && owners.contains(chosen) && !other.isEmpty();
    }

    private void take(Channel channel, int place, @Nullable Unit unit) {
        boolean flipped = Channel.ACCEL.contains(channel) && maker.has(Maker.Quirk.ACCEL_POINTS_DOWN);
        cells.set(place, new Columns.Column(channel, flipped));
        Unit other = unit == null ? null : units.put(channel.first(), unit);
        if (other != null && !other.equals(unit)) {
            throw Failure.of("one sensor's axes are said to be in both " + other + " and " + unit
                    + "; correct that, or use --columns and the unit flags");
        }
    }

    /** Each whole set of a sensor's axes. Sets with the very same names are numbered, as devices of their own. */
    private List<Axes> sets(List<Channel> channels) {
        Map<List<String>, List<List<Integer>>> families = new LinkedHashMap<>();
        for (int axis = 0; axis < channels.size(); axis++) {
            for (int place : places(channels.get(axis))) {
                families.computeIfAbsent(
                                List.of(meaning(place).owner(), meaning(place).family(), unitKind(place, channels)),
                                key -> channels.stream()
                                        .<List<Integer>>map(channel -> new ArrayList<>())
                                        .toList())
                        .get(axis)
                        .add(place);
            }
        }
        List<Axes> sets = new ArrayList<>();
        families.forEach((key, byAxis) -> {
            int count = byAxis.stream().mapToInt(List::size).min().orElse(0);
            IntStream.range(0, count)
                    .forEach(n -> sets.add(new Axes(
                            key.get(0) + (n > 0 ? n + 1 : ""),
                            byAxis.stream().map(places -> places.get(n)).toList())));
        });
        // The axes of a lone sensor need not be spelt alike.
        if (sets.isEmpty() && channels.stream().allMatch(axis -> places(axis).size() == 1)) {
            sets.add(new Axes(
                    "", channels.stream().map(axis -> places(axis).get(0)).toList()));
        }
        return prefer(sets, axes -> first(axes).values().stream().anyMatch(Double::isFinite));
    }

    /** A unit tells one set from another only if all the axes state it. Often the last alone does. */
    private String unitKind(int place, List<Channel> channels) {
        Unit unit = meaning(place).unit();
        boolean byAll = unit != null
                && channels.stream()
                        .allMatch(axis -> places(axis).stream()
                                .anyMatch(i -> unit.equals(meaning(i).unit())));
        return byAll ? Objects.toString(unit) : "";
    }

    private List<Integer> places(Channel channel) {
        return IntStream.range(0, fields.size())
                .filter(i -> meaning(i).channel() == channel)
                .boxed()
                .toList();
    }

    /** Those that pass, or all if none does. */
    private static List<Axes> prefer(List<Axes> all, Predicate<Axes> test) {
        List<Axes> passed = all.stream().filter(test).toList();
        return passed.isEmpty() ? all : passed;
    }

    private boolean isExact(Axes axes) {
        return first(axes).meaning().exact();
    }

    private boolean showsGravity(Axes axes) {
        return AccelReadings.showGravity(vectors(axes), first(axes).meaning().unit());
    }

    /** Whether they point the same way throughout, as one sensor does in two units. */
    private boolean agree(Axes one, Axes other) {
        List<Vector3> ours = vectors(one);
        List<Vector3> theirs = vectors(other);
        return Statistics.median(IntStream.range(0, Math.min(ours.size(), theirs.size()))
                        .mapToDouble(i -> ours.get(i).angleTo(theirs.get(i))))
                < Math.toRadians(10);
    }

    private List<Vector3> vectors(Axes axes) {
        List<Field> three = axes.places.stream().map(fields::get).toList();
        return IntStream.range(0, three.get(0).values().size())
                .mapToObj(row -> new Vector3(
                        three.get(0).value(row),
                        three.get(1).value(row),
                        three.get(2).value(row)))
                .toList();
    }

    private Field first(Axes axes) {
        return fields.get(axes.places.get(0));
    }

    private ColumnNames.Meaning meaning(int place) {
        return fields.get(place).meaning();
    }
}

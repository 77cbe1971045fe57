package dev.plumbline.input.text;

import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import dev.plumbline.input.Columns;
import dev.plumbline.input.text.Grammar.Name;
import dev.plumbline.input.text.PrintedRows.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Learns from the first lines of printed readings which values are wanted, and how the lines make up a sample. */
final class Printouts {
    /** A line that parts one sample from the next. */
    private static final Pattern RULE = Pattern.compile("\\s*([-=*_#~]{3,}|\\{)\\s*");

    private final List<Line> lines;
    private final Maker maker;

    /** The names on each line. */
    private final List<List<Name>> names = new ArrayList<>();

    private final Map<Name, Field> fields = new LinkedHashMap<>();

    private Printouts(List<Line> lines, Maker maker) {
        this.lines = lines;
        this.maker = maker;
        LineValues values = new LineValues();
        Map<List<Object>, Grammar.Parsed> known = new HashMap<>();
        Grammar.Context context = Grammar.Context.NONE;
        for (Line line : lines) {
            Grammar.Context before = context;
            values.scan(line.bytes, 0, line.bytes.length);
            Grammar.Parsed parsed = known.computeIfAbsent(
                    List.of(values.shape(), values.count(), before),
                    key -> Grammar.parse(values.gaps(), before, maker));
            context = parsed.next();
            names.add(parsed.names());
            for (int i = 0; i < values.count(); i++) {
                Field field = fields.computeIfAbsent(
                        parsed.names().get(i),
                        name -> new Field(name.text(), name.meaning(), new ArrayList<>(), new ArrayList<>()));
                field.texts().add(values.text(i));
                field.values().add(values.value(i));
            }
        }
    }

    /** Empty if the lines do not keep printing a gyro or an accelerometer. */
    static Optional<Layout> layout(List<Line> lines, @Nullable String sensor) {
        return new Printouts(lines, Makers.of(lines)).layout(sensor);
    }

    private Optional<Layout> layout(@Nullable String sensor) {
        int samples = fields.values().stream()
                .filter(Printouts::isOfSensor)
                .mapToInt(field -> field.values().size())
                .max()
                .orElse(0);
        if (samples == 0 || (samples < 3 && lines.size() > 40 * samples)) {
            return Optional.empty();
        }
        // A banner or a damaged line may name a channel once.
        fields.values()
                .removeIf(field -> (isOfSensor(field) || field.meaning().channel() == Channel.T)
                        && field.values().size() <= Math.min(samples / 2, 1 + samples / 12));
        // The heading that a sketch prints is its own compass's.
        fields.values().removeIf(field -> field.meaning().channel() == Channel.HEADING);
        List<Name> keys = List.copyOf(fields.keySet());
        List<Field> all = List.copyOf(fields.values());
        Optional<Devices.Tag> tag = Devices.tag(all, maker, sensor);
        FieldChoice choice = new FieldChoice(all, maker, sensor, tag.isPresent(), Double.NaN);
        Set<Channel> channels = choice.cells().stream()
                .map(Columns.Column::channel)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        if (!channels.contains(Channel.GX) && !channels.contains(Channel.AX)) {
            return Optional.empty();
        }
        Map<Name, Slot> slots = slots(keys, choice);
        Optional<Devices.Tag> several = tag.filter(found -> found.all().size() > 1);
        several.ifPresent(found -> slots.put(keys.get(found.place()), new Slot(PrintedRows.DEVICE, 1)));
        PrintedRows.Plan plan = plan(
                Map.copyOf(slots), channels, several.map(Devices.Tag::device).orElse(""));

        int firstReading = 0;
        while (fills(names.get(firstReading), slots) == 0) {
            firstReading++;
        }
        Map<Channel, Unit> units =
                new HashMap<>(Preamble.of(lines.subList(0, firstReading), maker).units());
        units.putAll(choice.units());
        Optional<Field> clock = choice.clock().map(found -> all.get(found.place()));
        String example = lines.get(lines.size() / 2).text;
        return Optional.of(new Layout(
                maker.nameOr(example.strip().startsWith("{") ? "JSON lines" : "labelled values")
                        + tag.map(Devices.Tag::note).orElse("")
                        + choice.notes(),
                channels,
                Map.copyOf(units),
                maker,
                maker.has(Maker.Quirk.OWN_UNITS)
                        || slots.keySet().stream().anyMatch(name -> name.text().equals("gx")),
                new Layout.Timing(
                        clock.filter(Field::isClockText).isPresent(),
                        clock.filter(field -> field.name().equals(Grammar.LOG_TIME))
                                .isPresent(),
                        Double.NaN),
                Optional.empty(),
                () -> new PrintedRows(plan)));
    }

    private static boolean isOfSensor(Field field) {
        Channel channel = field.meaning().channel();
        return channel != null && (PrintedRows.bit(channel.ordinal()) & PrintedRows.SENSORS) != 0;
    }

    private static Map<Name, Slot> slots(List<Name> keys, FieldChoice choice) {
        Map<Name, Slot> slots = new HashMap<>();
        List<Columns.Column> cells = choice.cells();
        for (int i = 0; i < keys.size(); i++) {
            Channel channel = cells.get(i).channel();
            if (channel != null) {
                slots.put(keys.get(i), new Slot(channel.ordinal(), cells.get(i).flipped() ? -1 : 1));
            }
        }
        choice.clock()
                .filter(clock -> clock.fractionPlace() >= 0)
                .ifPresent(clock -> slots.put(
                        keys.get(clock.fractionPlace()), new Slot(PrintedRows.FRACTION, clock.fractionFactor())));
        return slots;
    }

    private PrintedRows.Plan plan(Map<Name, Slot> slots, Set<Channel> channels, String device) {
        List<Long> fills = names.stream().map(line -> fills(line, slots)).toList();
        Map<Integer, Long> counts = names.stream()
                .flatMap(List::stream)
                .filter(slots::containsKey)
                .collect(Collectors.groupingBy(
                        name -> Objects.requireNonNull(slots.get(name)).index(), Collectors.counting()));
        List<Long> sensorCounts = counts.entrySet().stream()
                .filter(count -> (PrintedRows.bit(count.getKey()) & PrintedRows.SENSORS) != 0)
                .map(Map.Entry::getValue)
                .sorted()
                .toList();
        long samples = sensorCounts.get(0);
        long awaited = counts.entrySet().stream()
                .filter(count -> count.getValue() >= Math.max(1, 0.95 * samples - 1))
                .mapToLong(count -> PrintedRows.bit(count.getKey()))
                .reduce(0, (a, b) -> a | b);
        List<Long> sound = fills.stream()
                .collect(Collectors.groupingBy(line -> line & PrintedRows.SENSORS, Collectors.counting()))
                .entrySet()
                .stream()
                .filter(kind -> kind.getValue() > Math.min(samples / 2, 1 + samples / 12))
                .map(Map.Entry::getKey)
                .toList();
        boolean inStep = sensorCounts.get(sensorCounts.size() - 1) <= 1.05 * samples + 1;
        Set<Name> seen = Set.copyOf(fields.keySet());
        Maker ours = maker;
        return new PrintedRows.Plan(
                maker,
                name -> seen.contains(name) ? slots.get(name) : latecomer(name, channels, ours),
                awaited,
                inStep ? opener(fills, awaited) : 0,
                sound,
                seen.stream().map(Name::owner).collect(Collectors.toSet()),
                device);
    }

    /** A compass or a receiver may start after the stream has been recognised. */
    private static @Nullable Slot latecomer(Name name, Set<Channel> channels, Maker maker) {
        Channel channel = name.meaning().channel();
        return channel == null
                        || channel.ordinal() <= Channel.AZ.ordinal()
                        || channels.contains(channel)
                        || maker.has(new Maker.Ignored(channel))
                ? null
                : new Slot(channel.ordinal(), 1);
    }

    /** What the maker starts a sample with; else what follows a rule across the page; else what came first. */
    private long opener(List<Long> fills, long awaited) {
        long rules =
                lines.stream().filter(line -> RULE.matcher(line.text).matches()).count();
        long samples = fills.stream()
                .filter(line -> (line & Long.lowestOneBit(awaited & PrintedRows.SENSORS)) != 0)
                .count();
        int from = 0;
        while (samples > 2
                && Math.abs(rules - samples) <= 1
                && !RULE.matcher(lines.get(from).text).matches()) {
            from++;
        }
        // A log's time is on every line, and so opens nothing.
        long timed = fills.stream()
                .filter(line -> (line & PrintedRows.bit(Channel.T.ordinal())) != 0)
                .count();
        long openers = timed > 1.5 * samples ? awaited & ~PrintedRows.bit(Channel.T.ordinal()) : awaited;
        long first = fills.stream()
                .skip(from)
                .map(line -> line & openers)
                .filter(line -> line != 0)
                .findFirst()
                .orElse(0L);
        return maker.habit(Maker.Opens.class)
                .map(opens -> PrintedRows.bit(opens.channel().ordinal()))
                .orElse(Long.lowestOneBit((first & PrintedRows.SENSORS) != 0 ? first & PrintedRows.SENSORS : first));
    }

    private static long fills(List<Name> line, Map<Name, Slot> slots) {
        long fills = 0;
        for (Name name : line) {
            Slot slot = slots.get(name);
            fills |= slot == null ? 0 : PrintedRows.bit(slot.index());
        }
        return fills;
    }
}

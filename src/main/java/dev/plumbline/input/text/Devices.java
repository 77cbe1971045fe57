package dev.plumbline.input.text;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.input.Channel;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Statistics;
import dev.plumbline.support.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Keeps the readings of several devices in one stream from being blended. */
final class Devices {
    /**
     * The field that says whose each row is, and the device to read.
     *
     * @param all the devices in the stream's head
     */
    record Tag(int place, String device, List<String> all) {
        /** For the description. */
        String note() {
            return all.size() < 2 ? "" : ", sensor " + Words.quote(device) + " (of " + list(all) + ")";
        }
    }

    private static final int MOST = 32;
    private static final int LEAST_ROWS_TO_ALTERNATE = 60;

    private static final Pattern NAMES_A_DEVICE = Pattern.compile(
            ".*(frameid|topic)|(device|dev|sensor|imu|mpu|node|board)(name|id|no|num|number|index|tag|address|mac)?|"
                    + "(mac|ic)?(address|addr)|mac|instance|serial(number|no)");

    /** Also used for other things, so they are believed only if their values take turns. */
    private static final Pattern MAY_NAME_A_DEVICE =
            Pattern.compile("i|id|imui|name|unit|port|source|src|tag|channel|ch|location|position|placement|side");

    private Devices() {}

    static boolean mayName(String name) {
        return NAMES_A_DEVICE.matcher(plain(name)).matches()
                || MAY_NAME_A_DEVICE.matcher(plain(name)).matches();
    }

    private static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("\\(.*|[^a-z]", "");
    }

    /** Empty if no field names a device. Refuses several devices, unless the user or the maker chooses one. */
    static Optional<Tag> tag(List<Field> fields, Maker maker, @Nullable String wanted) {
        Optional<Tag> lone = Optional.empty();
        for (int place = 0; place < fields.size(); place++) {
            Field field = fields.get(place);
            List<String> all = mayName(field.name()) ? devices(field) : List.of();
            boolean sure = NAMES_A_DEVICE.matcher(plain(field.name())).matches();
            if (all.size() > 1 && (sure || takeTurns(field.texts(), all.size()))) {
                return Optional.of(new Tag(place, choose(all, maker, wanted), all));
            }
            if (all.size() == 1
                    && lone.isEmpty()
                    && (wanted == null ? sure : find(all, wanted).isPresent())) {
                lone = Optional.of(new Tag(place, all.get(0), all));
            }
        }
        return lone;
    }

    /** A value that hardly ever comes is damage, and one such as "gyro" says which sensor and not which device. */
    private static List<String> devices(Field field) {
        Map<String, Long> counts = field.texts().stream()
                .filter(text -> !text.isEmpty())
                .collect(Collectors.groupingBy(text -> text, LinkedHashMap::new, Collectors.counting()));
        List<String> all = counts.entrySet().stream()
                .filter(entry -> entry.getValue() >= Math.max(2, field.texts().size() / 200))
                .map(Map.Entry::getKey)
                .toList();
        boolean measures =
                counts.size() > MOST || all.stream().anyMatch(text -> text.matches("-?\\d*[.,]\\d*[1-9]\\d*"));
        return measures
                        || all.stream()
                                .anyMatch(text -> text.length() > 2
                                        && ColumnNames.sensor(text) != null
                                        && ColumnNames.meaning("x " + text)
                                                .owner()
                                                .isEmpty())
                ? List.of()
                : all;
    }

    private static boolean takeTurns(List<String> texts, int devices) {
        long changes = IntStream.range(1, texts.size())
                .filter(i -> !texts.get(i).equals(texts.get(i - 1)))
                .count();
        return devices <= 8 && changes > texts.size() / 5;
    }

    /** The one that the user named, else the only one, else the maker's primary. */
    static String choose(List<String> all, Maker maker, @Nullable String wanted) {
        if (wanted != null) {
            return find(all, wanted)
                    .orElseThrow(() -> Failure.of("--sensor " + Words.quote(wanted) + " does not pick one of "
                            + list(all) + "; give one of those"));
        }
        return all.size() == 1
                ? all.get(0)
                : maker.habit(Maker.Primary.class)
                        .map(Maker.Primary::device)
                        .filter(all::contains)
                        .orElseThrow(() -> Failure.of("it holds " + all.size() + " sensors, " + list(all)
                                + "; choose one with --sensor NAME"));
    }

    /** By its whole name, or by a part that no other has. */
    private static Optional<String> find(List<String> all, String wanted) {
        List<String> partly = all.stream()
                .filter(name -> name.toLowerCase(Locale.ROOT).contains(wanted.toLowerCase(Locale.ROOT)))
                .toList();
        return all.stream()
                .filter(wanted::equalsIgnoreCase)
                .findFirst()
                .or(() -> partly.size() == 1 ? Optional.of(partly.get(0)) : Optional.empty());
    }

    private static String list(List<String> all) {
        return all.stream().sorted().map(Words::quote).collect(Collectors.joining(", "));
    }

    /**
     * How many devices the rows come from by turns, though nothing names them. It shows as a gravity that jumps from
     * row to row and keeps coming back. Vibration does that too, but drifts against the rows and so averages out.
     */
    static OptionalInt unnamed(List<double[]> rows) {
        int ax = Channel.AX.ordinal();
        List<Vector3> forces = rows.stream()
                .limit(2000)
                .map(row -> new Vector3(row[ax], row[ax + 1], row[ax + 2]))
                .toList();
        double gravity = Statistics.median(forces.stream().mapToDouble(Vector3::norm));
        return IntStream.rangeClosed(2, 6)
                .filter(count -> forces.size() >= LEAST_ROWS_TO_ALTERNATE
                        && change(forces, 1) > 5 * change(forces, count)
                        && meanStep(forces, count).norm() > 0.1 * gravity)
                .findFirst();
    }

    private static double change(List<Vector3> forces, int lag) {
        return Statistics.median(IntStream.range(lag, forces.size())
                .mapToDouble(i -> forces.get(i).minus(forces.get(i - lag)).norm()));
    }

    /** From the first row of each turn to the second. */
    private static Vector3 meanStep(List<Vector3> forces, int count) {
        int turns = forces.size() / count;
        return IntStream.range(0, turns)
                .mapToObj(i -> forces.get(i * count + 1).minus(forces.get(i * count)))
                .reduce(Vector3.ZERO, Vector3::plus)
                .times(1.0 / turns);
    }
}

package dev.plumbline.protocol.text;

import dev.plumbline.imu.units.Unit;
import dev.plumbline.protocol.Channel;
import dev.plumbline.support.Failure;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a column's name says: which channel, and perhaps in which unit. */
final class ColumnNames {
    /**
     * @param channel null for a name that is none of them
     * @param exact whether the whole name was understood, and not only its end
     */
    record Meaning(@Nullable Channel channel, @Nullable Unit unit, boolean exact) {
        static final Meaning NONE = new Meaning(null, null, false);
    }

    private static final Map<List<Channel>, String> SENSORS = Map.of(
            Channel.ACCEL,
            "a|ac|gf|(linear|lin|total)?(acc|accl|ac+el\\w*)|beschleunigung|specificforce",
            Channel.GYRO,
            "g|gy|w|as|ω|omega|gyr|g[iy]ro\\w*|ang(ular)?(vel|velocity|rate|speed)|rot(ation)?(rate)?|drehrate",
            Channel.MAG,
            "m|h|b|mg|mag|magn|magnet\\w*|compass");
    static final Unit HECTOPASCALS = new Unit("hPa", 100);
    static final Unit KILOPASCALS = new Unit("kPa", 1000);

    /** Of two that share a name, the earlier channel has it. */
    private static final Map<Channel, String> SINGLES = new EnumMap<>(Map.of(
            Channel.T,
            "t|ts|(chip|rtc|logging|date|device|sample|elapsed|unix|epoch|headerstamp)?(time|times|timestamp|stamp)(elapsed)?|"
                    + "(seconds)?elapsed|datetime|zeit|tempo|tiempo|temps|millis|micros|nanos|uptime|epoch",
            Channel.TEMPERATURE,
            "temp|tmp|temperature|t",
            Channel.AIRSPEED,
            "(true)?airspeed|tas",
            Channel.GROUND_SPEED,
            "groundspeed|gps(v|speed)|sog",
            Channel.TRACK,
            "track|course|cog",
            Channel.VERTICAL_SPEED,
            "verticalspeed",
            Channel.LATITUDE,
            "(gps|gnss)?lat(itude)?",
            Channel.LONGITUDE,
            "(gps|gnss)?(lng|lon|long|longitude)",
            Channel.ALTITUDE,
            "altitude|(gps|gnss)alt(itude)?",
            Channel.PRESSURE,
            "(static|baro|barometric|air)?pressure"));

    /** Words that add nothing, and words that make a look-alike something else. */
    private static final Set<String> FILLER = Set.of(
            "raw", "imu", "field", "data", "rs", "s", "mpu", "icm", "sensor", "axis", "value", "body", "msg", "motion",
            "header");

    private static final Pattern OTHER_THING = Pattern.compile(
            "angle|bias|offset|filter|gravity|cov|user|std|var|mean|err|world|earth|free|integr|delta|drift|pos");

    private static final Map<String, Unit> TIME_UNITS = Map.of(
            "s|sec|secs|seconds?",
            Unit.SECONDS,
            "ms|msec|millis|milliseconds?",
            Unit.MILLISECONDS,
            "[uµμ]s|usec|micros|microseconds?",
            Unit.MICROSECONDS,
            "ns|nsec|nanos|nanoseconds?",
            Unit.NANOSECONDS);
    private static final Map<String, Unit> SPEED_UNITS = Map.of(
            "m/?p?s",
            Unit.METRES_PER_SECOND,
            "km/?h|kph",
            Unit.KILOMETRES_AN_HOUR,
            "kts?|kn|knots?",
            Unit.KNOTS,
            "mph",
            Unit.MILES_AN_HOUR,
            "cm/?s",
            new Unit("cm/s", 0.01),
            "ft/?s|fps",
            new Unit("ft/s", 0.3048));

    private static final Map<String, Unit> ANGLE_UNITS =
            Map.of("deg|degrees|°", new Unit("deg", 1), "rad", new Unit("rad", 180 / Math.PI));

    /** Spellings, after blanks, carets and underscores have gone. */
    private static final Map<Channel, Map<String, Unit>> UNITS = Map.ofEntries(
            Map.entry(Channel.T, TIME_UNITS),
            Map.entry(
                    Channel.GX,
                    Map.of(
                            "rad(ians?)?(/|p|per)?(s|sec)?(-1)?|rps",
                            Unit.RADIANS_PER_SECOND,
                            "(deg(rees?)?|°|º)(/|p|per)?(s|sec)(-1)?|dps|deg",
                            Unit.DEGREES_PER_SECOND,
                            "mdps",
                            new Unit("mdeg/s", Math.PI / 180_000))),
            Map.entry(
                    Channel.AX,
                    Map.of("m(/|p)?s(-?2|²|/s|s)", Unit.METRES_PER_SECOND2, "g|gs", Unit.G, "mg", Unit.MILLI_G)),
            Map.entry(
                    Channel.MX,
                    Map.of(
                            "[uµμ]t|microtesla",
                            Unit.MICROTESLA,
                            "g|gs|ga|gauss",
                            Unit.GAUSS,
                            "mg|mgauss",
                            Unit.MILLIGAUSS,
                            "nt",
                            new Unit("nT", 1e-3),
                            "t|tesla",
                            new Unit("T", 1e6))),
            Map.entry(Channel.TEMPERATURE, Map.of("(°|deg)?c|°|celsius", new Unit("C", 1))),
            Map.entry(Channel.AIRSPEED, SPEED_UNITS),
            Map.entry(Channel.GROUND_SPEED, SPEED_UNITS),
            Map.entry(Channel.VERTICAL_SPEED, SPEED_UNITS),
            Map.entry(Channel.TRACK, ANGLE_UNITS),
            Map.entry(Channel.LATITUDE, ANGLE_UNITS),
            Map.entry(Channel.LONGITUDE, ANGLE_UNITS),
            Map.entry(Channel.ALTITUDE, Map.of("m|met(er|re)s", new Unit("m", 1), "ft|feet", Unit.FEET)),
            Map.entry(
                    Channel.PRESSURE,
                    Map.of("pa", new Unit("Pa", 1), "hpa|mbar|mb", HECTOPASCALS, "kpa", KILOPASCALS)));

    private static final Pattern BRACKETS = Pattern.compile("[(\\[]([^)\\]]*)[)\\]]");

    private static final Pattern INDEXED = Pattern.compile("(.+)\\[([012])]");

    private ColumnNames() {}

    static Meaning meaning(String name) {
        Matcher indexed = INDEXED.matcher(name);
        if (indexed.matches()) {
            return meaning((char) ('x' + Integer.parseInt(indexed.group(2))) + " " + indexed.group(1));
        }
        Matcher brackets = BRACKETS.matcher(name);
        if (brackets.find()) {
            return meaning(
                    brackets.replaceAll(" "),
                    BRACKETS.matcher(name)
                            .results()
                            .reduce((a, b) -> b)
                            .orElseThrow()
                            .group(1),
                    true);
        }
        // The unit may trail, as in gyro_x_rad_s or TimeUS: try each place where the name can be cut.
        String spaced = name.replaceAll("(?<=[a-z])(?=[A-Z])", " ").strip();
        Meaning whole = meaning(spaced, "", true);
        for (Matcher cut = Pattern.compile("[ _./-]+").matcher(spaced); cut.find(); ) {
            Meaning meaning = meaning(spaced.substring(0, cut.start()), spaced.substring(cut.end()), false);
            if (meaning.unit != null) {
                return meaning;
            }
        }
        return whole;
    }

    private static Meaning meaning(String name, String unitText, boolean unitMayBeUnknown) {
        String lower = name.toLowerCase(Locale.ROOT);
        List<String> words = Stream.of(lower.split("[^\\p{L}]+", -1))
                .filter(word -> !word.isEmpty() && !FILLER.contains(word))
                .toList();
        String unit = unitText.toLowerCase(Locale.ROOT).replaceAll("[\\s^_*·]", "");
        String joined = String.join("", words);
        for (int from = 0;
                from < words.size()
                        && (from == 0 || !OTHER_THING.matcher(joined).find());
                from++) {
            Channel axis = axis(String.join("", words.subList(from, words.size())), from == 0);
            if (axis != null) {
                Unit stated = unit(axis.first(), unit);
                return new Meaning(axis, stated == null && joined.startsWith("gf") ? Unit.G : stated, from == 0);
            }
        }
        Unit bareTime = unit(Channel.T, lower.strip());
        if (bareTime != null || (joined.equals("secondselapsed") && unit.isEmpty())) {
            return new Meaning(Channel.T, Objects.requireNonNullElse(bareTime, Unit.SECONDS), true);
        }
        for (Channel channel : SINGLES.keySet()) {
            Unit stated = unit(channel, unit);
            // A unit that is not this channel's rules it out: T(°) is no time, and 70 °F no 70 °C.
            boolean unitFits = stated != null
                    || (unit.isEmpty() && unitMayBeUnknown)
                    || (channel == Channel.T && unit.matches(".*(hh|mm|utc|txt).*"));
            if (!joined.isEmpty() && unitFits && joined.matches(Objects.requireNonNull(SINGLES.get(channel)))) {
                return new Meaning(channel, stated, true);
            }
        }
        return joined.equals("degc") ? new Meaning(Channel.TEMPERATURE, null, true) : Meaning.NONE;
    }

    /** A one-letter sensor counts only where it is the whole name. */
    private static @Nullable Channel axis(String letters, boolean whole) {
        for (Map.Entry<List<Channel>, String> sensor : SENSORS.entrySet()) {
            for (int i = 0; i < 3 && letters.length() >= (whole ? 2 : 4); i++) {
                String axis = String.valueOf((char) ('x' + i));
                boolean last = letters.endsWith(axis)
                        && letters.substring(0, letters.length() - 1).matches(sensor.getValue());
                boolean first = letters.startsWith(axis) && letters.substring(1).matches(sensor.getValue());
                if ((last || first) && !OTHER_THING.matcher(letters).find()) {
                    return sensor.getKey().get(i);
                }
            }
        }
        return null;
    }

    private static @Nullable Unit unit(Channel first, String spelling) {
        return UNITS.getOrDefault(first, Map.of()).entrySet().stream()
                .filter(entry -> spelling.matches(entry.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(null);
    }

    /** Whether it is Apple's name for an accelerometer's axis: those read towards the ground. */
    static boolean pointsDown(String name) {
        return name.startsWith("accelerometerAcceleration");
    }

    /** The stated units, by each sensor's first channel. */
    static Map<Channel, Unit> units(Collection<Meaning> meanings) {
        Map<Channel, Unit> units = new EnumMap<>(Channel.class);
        for (Meaning meaning : meanings) {
            if (meaning.channel != null && meaning.unit != null) {
                Channel first = meaning.channel.first();
                Unit other = units.put(first, meaning.unit);
                if (other != null && !other.equals(meaning.unit) && first != Channel.T) {
                    throw Failure.of("the header gives one sensor's axes in both " + other + " and " + meaning.unit
                            + "; correct it, or use --columns and the unit flags");
                }
            }
        }
        return units;
    }
}

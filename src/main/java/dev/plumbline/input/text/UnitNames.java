package dev.plumbline.input.text;

import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How people spell units. */
final class UnitNames {

    private static final Map<String, Unit> TIME_UNITS = Map.of(
            "s|sec|secs|seconds?",
            Unit.SECONDS,
            "ms|msec|millis|milliseconds?",
            Unit.MILLISECONDS,
            "[u°]s|usec|micros|microseconds?",
            Unit.MICROSECONDS,
            "ns|nsecs?|nanosec|nanos|nanoseconds?",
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
            "mm/?s",
            new Unit("mm/s", 1e-3),
            "ft/?s|fps",
            new Unit("ft/s", 0.3048));

    private static final Map<String, Unit> ANGLE_UNITS =
            Map.of("deg|degrees|°", new Unit("deg", 1), "rad", new Unit("rad", 180 / Math.PI));

    /** Spellings, after blanks, carets, brackets and underscores have gone, and with one sign for any {@link #SYMBOL}. */
    private static final Map<Channel, Map<String, Unit>> UNITS = Map.ofEntries(
            Map.entry(Channel.T, TIME_UNITS),
            Map.entry(
                    Channel.GX,
                    Map.of(
                            "rad(ians?)?(/|p|per)?(s|sec|second)?(-1)?|rps",
                            Unit.RADIANS_PER_SECOND,
                            "(deg(rees?)?|°)(/|p|per)?(s|sec|second)(-1)?|dps|d/s|deg",
                            Unit.DEGREES_PER_SECOND,
                            "mrad/?s",
                            new Unit("mrad/s", 1e-3),
                            "rpm",
                            new Unit("rpm", Math.PI / 30),
                            "mdps|mdeg(/?s)?",
                            new Unit("mdeg/s", Math.PI / 180_000))),
            Map.entry(
                    Channel.AX,
                    Map.of("m(/|p)?s(ec)?(-?2|°|/s|s)", Unit.METRES_PER_SECOND2, "g|g'?s", Unit.G, "mg", Unit.MILLI_G)),
            Map.entry(
                    Channel.MX,
                    Map.of(
                            "[u°]t(esla)?|microtesla",
                            Unit.MICROTESLA,
                            "g|gs|ga|gauss",
                            Unit.GAUSS,
                            "mg|mgauss",
                            Unit.MILLIGAUSS,
                            "nt",
                            new Unit("nT", 1e-3),
                            "t|tesla",
                            new Unit("T", 1e6))),
            Map.entry(Channel.TEMPERATURE, Map.of("(°|deg(rees)?)?(c|celsius)|°", new Unit("C", 1))),
            Map.entry(Channel.AIRSPEED, SPEED_UNITS),
            Map.entry(Channel.GROUND_SPEED, SPEED_UNITS),
            Map.entry(Channel.VERTICAL_SPEED, SPEED_UNITS),
            Map.entry(Channel.TRACK, ANGLE_UNITS),
            Map.entry(Channel.HEADING, ANGLE_UNITS),
            Map.entry(Channel.LATITUDE, ANGLE_UNITS),
            Map.entry(Channel.LONGITUDE, ANGLE_UNITS),
            Map.entry(
                    Channel.ALTITUDE,
                    Map.of(
                            "m|met(er|re)s",
                            new Unit("m", 1),
                            "ft|feet",
                            Unit.FEET,
                            "cm",
                            new Unit("cm", 0.01),
                            "mm",
                            new Unit("mm", 1e-3))),
            Map.entry(
                    Channel.PRESSURE,
                    Map.of(
                            "pa",
                            new Unit("Pa", 1),
                            "hpa|mbar|mb",
                            new Unit("hPa", 100),
                            "kpa",
                            new Unit("kPa", 1000))));

    private static final Map<Channel, List<Map.Entry<Pattern, Unit>>> PATTERNS = UNITS.entrySet().stream()
            .collect(Collectors.toMap(
                    Map.Entry::getKey,
                    units -> units.getValue().entrySet().stream()
                            .map(unit -> Map.entry(Pattern.compile(unit.getKey()), unit.getValue()))
                            .toList()));

    /** Units of things that are printed beside the readings, and that are not converted. */
    private static final Pattern OTHERS = Pattern.compile("lsb|counts|hz|%|m?v|(°|deg)?f");

    private static final Pattern PADDING = Pattern.compile("[\\s^_*·()\\[\\]]");

    /**
     * A degree sign, a micro sign or a square, or what a wrong character set has made of it. Where it stands tells which, so
     * the patterns spell them all as a degree sign.
     */
    private static final Pattern SYMBOL = Pattern.compile("[?\\x80-\\xB6\\xB8-\\xFF\\uFFFD]+|[^\\x00-\\xFF]");

    private UnitNames() {}

    /** Null if it is no unit of that channel's quantity. */
    static @Nullable Unit of(Channel channel, String spelling) {
        String plain = plain(spelling);
        for (Map.Entry<Pattern, Unit> unit : PATTERNS.getOrDefault(channel.first(), List.of())) {
            if (unit.getKey().matcher(plain).matches()) {
                return unit.getValue();
            }
        }
        return null;
    }

    /** Whether it is a unit of anything. */
    static boolean isUnit(String spelling) {
        return OTHERS.matcher(plain(spelling)).matches()
                || PATTERNS.keySet().stream().anyMatch(channel -> of(channel, spelling) != null);
    }

    private static String plain(String spelling) {
        return PADDING.matcher(SYMBOL.matcher(spelling).replaceAll("°").toLowerCase(Locale.ROOT))
                .replaceAll("");
    }
}

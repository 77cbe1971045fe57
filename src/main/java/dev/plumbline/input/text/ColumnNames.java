package dev.plumbline.input.text;

import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import dev.plumbline.input.Columns;
import dev.plumbline.input.Scales;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the name of a column, or of a printed value, says: which channel, of which device, and in which unit. */
final class ColumnNames {
    /**
     * @param channel null for a name that is none of them
     * @param exact whether every word was understood
     * @param family the words that a sensor's axes share, such as "gyro raw"
     * @param owner the words and digits that are left over, which may name a device
     */
    record Meaning(@Nullable Channel channel, @Nullable Unit unit, boolean exact, String family, String owner) {
        static final Meaning NONE = new Meaning(null, null, false, "", "");

        Meaning ownedBy(String other) {
            return new Meaning(channel, unit, exact, family, other);
        }

        /** Whether another reading of the same sensor, if there is one, is likely to be better. */
        boolean isLesser() {
            return LESSER.matcher(family).find();
        }
    }

    /** A run of letters or of digits in a name. {@code glued} says that nothing parts it from the one before. */
    private record Word(String text, String lower, boolean glued) {
        Word(String text, boolean glued) {
            this(text, text.toLowerCase(Locale.ROOT), glued);
        }

        boolean is(Pattern pattern) {
            return pattern.matcher(lower).matches();
        }

        boolean isNumber() {
            return Character.isDigit(text.charAt(0));
        }
    }

    /** The words from {@code from} up to {@code to} name the sensor whose first channel is {@code first}. */
    private record Mention(Channel first, int from, int to, int letters) {}

    private static final int LONGEST_NAME = 120;

    private static final Map<Channel, Pattern> SENSORS = patterns(Map.of(
            Channel.AX,
            "a|ac|la|g ?f|g ?force|((linear|lin|total) ?)?(acc|accl|acce|ac+el\\p{L}*)|beschleunigung|specific ?force",
            Channel.GX,
            "g|gy|w|as|av|ω|omega|gyr|g[iy]r[oó]\\p{L}*|ang(ular)? ?(vel|velocity|rate|speed)|rot(ation)?( ?rate)?|drehrate",
            Channel.MX,
            "m|h|b|mg|mag|magn|magnet\\p{L}*|compass",
            Channel.QW,
            "q|quat|quaternion|orientation|ori"));

    /** Of two that share a name, the earlier channel has it. */
    private static final Map<Channel, Pattern> SINGLES = patterns(Map.ofEntries(
            Map.entry(
                    Channel.T,
                    "t|ts|(chip|rtc|logging|date|device|sample|elapsed|unix|epoch|headerstamp)?(time|times|timestamp|stamp)(elapsed)?|"
                            + "(seconds)?elapsed|datetime|zeit|tempo|tiempo|temps|millis|micros|nanos|uptime|epoch|tod|i?tow"),
            Map.entry(Channel.TEMPERATURE, "temp|tmp|temperature|t"),
            Map.entry(Channel.AIRSPEED, "(true)?airspeed|tas"),
            Map.entry(Channel.GROUND_SPEED, "(gps|gnss)?groundspeed|gpsv|(gps|gnss)speed|sog"),
            Map.entry(Channel.TRACK, "track|course|cog"),
            Map.entry(Channel.HEADING, "(true)?heading|headingtrue|hdt"),
            Map.entry(Channel.VERTICAL_SPEED, "verticalspeed"),
            Map.entry(Channel.LATITUDE, "(gps|gnss)?lat(itude)?"),
            Map.entry(Channel.LONGITUDE, "(gps|gnss)?(lng|lon|long|longitude)"),
            Map.entry(Channel.ALTITUDE, "altitude|(gps|gnss)alt(itude)?"),
            Map.entry(Channel.PRESSURE, "(static|baro|barometric|air)?pressure")));

    /** Words that add nothing. */
    private static final Pattern FILLER = Pattern.compile(
            "raw|imu|field|data|rs|s|mpu|icm|sensor|axis|values?|body|msg|motion|header|array|in|of|out|readings?");

    private static final String LESSER_WORDS =
            "raw|uncal\\w*|unfilt\\w*|adc|lsb|counts?|wr|high|filt|rot|rotation(?! ?rate)|orientation";
    private static final Pattern LESSER = Pattern.compile("\\b(" + LESSER_WORDS + ")\\b");

    /** Words that tell two readings of one sensor apart, and so name no device. */
    private static final Pattern VARIANT =
            Pattern.compile(LESSER_WORDS + "|cal|calib\\w*|scaled|corrected|smooth|ln|low|total");

    /** Words that make a look-alike something else. */
    private static final Pattern OTHER_THING = Pattern.compile(
            "angle|bias|offset|(?<!un)filter|gravity|cov|user|std|var|mean|err|world|earth|free|integr|delta|drift|pos|angular ?acc|"
                    + "\\b(set ?point|target|desired|cmd|min|max|peak|rms|fft|range|scale|accuracy|noise|trim|inc|vector|"
                    + "euler|jerk|global|dt|diff|relative|zone|clip\\w*|"
                    // These say that the axes come in another order.
                    + "x ?z ?y|y ?x ?z|y ?z ?x|z ?x ?y|z ?y ?x|ypr|pry|pitch (roll|yaw)|yaw (pitch|roll))\\b");

    private static final Pattern WITH_GRAVITY = Pattern.compile("(?i)(including|with)[ _]?gravity");
    private static final Pattern SINCE =
            Pattern.compile("(?i)[ _-]?(of[ _-]?(the[ _-]?)?(day|week)|since[ _-]?(midnight|boot|start))");
    private static final Pattern CHIP = Pattern.compile("(?i)[a-z]{2,4}\\d.*");
    private static final Pattern WORD = Pattern.compile("\\p{Lu}+(?!\\p{Ll})|\\p{Lu}?\\p{Ll}+|\\p{L}+|\\d+");
    private static final Pattern AXIS = Pattern.compile("[xyz]");
    private static final Pattern AXIS_AT_AN_END =
            Pattern.compile("(?<before>.*?)(?<last>[wxyz])(?:out|axis|raw)?|(?<first>[xyz])(?<after>.+)");
    private static final Pattern TIME_WORD = Pattern.compile("time|timestamp|stamp|millis|micros");
    private static final Pattern CLOCK_FORM = Pattern.compile("(?i).*(hh|mm|utc|txt).*");
    private static final Pattern BRACKETS = Pattern.compile("[(\\[]((?:[^()\\[\\]]|\\([^()]*\\))*)[)\\]]");
    private static final Pattern INDEX = Pattern.compile("\\[(\\d)]");
    private static final Pattern CUT = Pattern.compile("[ _./-]+|(?<=[a-z])(?=[A-Z])");

    /** A header is asked about many times over, and most of a short replay went on that. */
    private static final Map<String, Meaning> KNOWN = new ConcurrentHashMap<>();

    private ColumnNames() {}

    private static Map<Channel, Pattern> patterns(Map<Channel, String> spellings) {
        Map<Channel, Pattern> patterns = new EnumMap<>(Channel.class);
        spellings.forEach((channel, regex) -> patterns.put(channel, Pattern.compile(regex)));
        return patterns;
    }

    static Meaning meaning(String name) {
        if (name.length() > LONGEST_NAME) {
            return Meaning.NONE;
        }
        if (KNOWN.size() > 2 * Columns.MOST) {
            KNOWN.clear();
        }
        return KNOWN.computeIfAbsent(name, ColumnNames::workOut);
    }

    private static Meaning workOut(String name) {
        String plain = SINCE.matcher(WITH_GRAVITY.matcher(name).replaceAll(" total "))
                .replaceAll("")
                .strip();
        // An index goes to the front, so that a unit stays at the end: gyro_rad[0] is "0 gyro_rad".
        Matcher index = INDEX.matcher(plain);
        plain = index.find() ? index.group(1) + " " + index.replaceFirst("") : plain;
        Optional<String> bracketed =
                BRACKETS.matcher(plain).results().map(m -> m.group(1)).reduce((a, b) -> b);
        if (bracketed.isPresent()) {
            return meaning(
                    BRACKETS.matcher(plain).replaceAll(" "), bracketed.get().strip());
        }
        // The unit may trail, as in gyro_x_rad_s or TimeUS: try each place where the name can be cut.
        for (Matcher cut = CUT.matcher(plain); cut.find(); ) {
            String tail = plain.substring(cut.end());
            Meaning meaning = UnitNames.isUnit(tail) ? meaning(plain.substring(0, cut.start()), tail) : Meaning.NONE;
            if (meaning.unit != null && !meaning.unit.equals(Scales.UNKNOWN)) {
                return meaning;
            }
        }
        return meaning(plain, "");
    }

    /** The first channel of the sensor that a name without an axis stands for, as "Gyroscope data" does. */
    static @Nullable Channel sensor(String name) {
        Channel axis = meaning("x " + name).channel();
        return axis == null ? null : axis.first();
    }

    /** Whether the name says that it is something derived, such as an angle or a bias. */
    static boolean isOtherThing(String name) {
        return OTHER_THING.matcher(join(words(name), " ")).find();
    }

    private static Meaning meaning(String name, String unit) {
        List<Word> words = words(name);
        boolean other = OTHER_THING.matcher(join(words, " ")).find();
        Meaning axis = other ? Meaning.NONE : axis(words, unit);
        if (axis.channel != null) {
            return axis;
        }
        List<Word> telling =
                words.stream().filter(w -> !w.isNumber() && !w.is(FILLER)).toList();
        String joined = join(telling, "");
        Unit bareTime = UnitNames.of(Channel.T, name);
        if (bareTime != null || (joined.equals("secondselapsed") && unit.isEmpty())) {
            return new Meaning(Channel.T, Objects.requireNonNullElse(bareTime, Unit.SECONDS), true, "", "");
        }
        for (Map.Entry<Channel, Pattern> single : SINGLES.entrySet()) {
            Channel channel = single.getKey();
            Unit stated = UnitNames.of(channel, unit);
            // A unit that is not this channel's rules it out: T(°) is no time, and 70 °F no 70 °C.
            boolean unitFits = stated != null
                    || unit.isEmpty()
                    || (channel == Channel.T && CLOCK_FORM.matcher(unit).matches());
            boolean exact = single.getValue().matcher(joined).matches();
            if (unitFits
                    && (exact
                            || (channel == Channel.T && !other && words.stream().anyMatch(w -> w.is(TIME_WORD))))) {
                return new Meaning(channel, stated, exact, "", "");
            }
        }
        // Beside a position, a plain speed is the receiver's, in a unit that only the position can show.
        if (joined.equals("speed")) {
            return new Meaning(
                    Channel.GROUND_SPEED,
                    Objects.requireNonNullElse(UnitNames.of(Channel.GROUND_SPEED, unit), Scales.UNKNOWN),
                    false,
                    "",
                    "");
        }
        return joined.equals("degc") ? new Meaning(Channel.TEMPERATURE, null, true, "", "") : Meaning.NONE;
    }

    /** A sensor's word and an axis, in either order and among any other words. */
    private static Meaning axis(List<Word> all, String unit) {
        List<Word> words = new ArrayList<>(all);
        int at = placeOfAxis(words);
        if (at < 0) {
            return Meaning.NONE;
        }
        Word axis = words.remove(at);
        Optional<Mention> mention = mentions(words).stream().max(Comparator.comparingInt(Mention::letters));
        if (mention.isEmpty()) {
            return Meaning.NONE;
        }
        Mention sensor = mention.get();
        List<Word> family = new ArrayList<>();
        StringBuilder owner = new StringBuilder();
        boolean exact = true;
        for (int i = 0; i < words.size(); i++) {
            Word word = words.get(i);
            boolean numbered = i + 1 < words.size() && words.get(i + 1).isNumber();
            if ((i >= sensor.from && i < sensor.to)
                    || word.is(VARIANT)
                    || (word.text.length() > 2 && word.is(Objects.requireNonNull(SENSORS.get(sensor.first))))) {
                family.add(word);
            } else if (!word.is(FILLER) || numbered) {
                owner.append(word.glued || owner.isEmpty() ? "" : "_").append(word.text);
                exact &= word.isNumber() || word.is(FILLER);
            }
        }
        // Among strange words a letter or two could be anything, unless it is as plain as in left_ax or bmi160_a_x.
        boolean plain = sensor.to == at
                && (axis.glued || CHIP.matcher(owner).matches())
                && "agmwq".contains(words.get(sensor.from).lower);
        boolean quaternion = sensor.first == Channel.QW;
        int place = axis.isNumber() ? axis.lower.charAt(0) - '0' : (quaternion ? "wxyz" : "xyz").indexOf(axis.lower);
        if ((sensor.letters <= 2 && !exact && !plain)
                || (sensor.letters <= 2 && axis.isNumber() && !quaternion && axis.glued)
                || place < 0
                || place >= (quaternion ? 4 : 3)) {
            return Meaning.NONE;
        }
        Unit stated = UnitNames.of(sensor.first, unit);
        return new Meaning(
                Channel.ALL.get(sensor.first.ordinal() + place),
                stated == null && join(family, "").startsWith("gf") ? Unit.G : stated,
                exact,
                join(family, " "),
                owner.toString());
    }

    /** The one x, y or z; else a quaternion's w; else an index at either end. Negative if there is none. */
    private static int placeOfAxis(List<Word> words) {
        int[] letters = IntStream.range(0, words.size())
                .filter(i -> words.get(i).is(AXIS))
                .toArray();
        if (letters.length > 0) {
            return letters.length == 1 ? letters[0] : -1;
        }
        int[] places = IntStream.concat(
                        IntStream.range(0, words.size())
                                .filter(i -> words.get(i).lower.equals("w")),
                        IntStream.of(0, words.size() - 1)
                                .filter(i -> !words.isEmpty()
                                        && words.get(i).isNumber()
                                        && words.get(i).text.length() == 1))
                .toArray();
        return places.length == 0 ? -1 : places[0];
    }

    private static List<Mention> mentions(List<Word> words) {
        List<Mention> mentions = new ArrayList<>();
        for (int from = 0; from < words.size(); from++) {
            for (int to = from + 1; to <= Math.min(words.size(), from + 2); to++) {
                String text = join(words.subList(from, to), " ");
                Channel first = sensorSpelt(text);
                if (first != null) {
                    mentions.add(new Mention(first, from, to, text.length()));
                }
            }
        }
        return mentions;
    }

    private static @Nullable Channel sensorSpelt(String text) {
        for (Map.Entry<Channel, Pattern> sensor : SENSORS.entrySet()) {
            if (sensor.getValue().matcher(text).matches()) {
                return sensor.getKey();
            }
        }
        return null;
    }

    /** Cuts at punctuation, digits and capitals, and parts an axis from the word that it is written against. */
    private static List<Word> words(String name) {
        List<Word> words = new ArrayList<>();
        int end = -1;
        // Where an axis stands alone, no word holds another: the Gy of GyX is the gyro.
        boolean axisApart =
                WORD.matcher(name).results().anyMatch(word -> word.group().matches("[xyzXYZ]"));
        for (Matcher found = WORD.matcher(name); found.find(); end = found.end()) {
            Word word = new Word(found.group(), found.start() == end);
            Matcher parts = AXIS_AT_AN_END.matcher(word.lower);
            String previous = words.isEmpty() ? "" : words.get(words.size() - 1).lower;
            if (axisApart || !parts.matches()) {
                words.add(word);
                continue;
            }
            boolean leads = parts.group("first") != null;
            String rest = parts.group(leads ? "after" : "before");
            Word axis = new Word(parts.group(leads ? "first" : "last"), !rest.isEmpty() || word.glued);
            if (rest.isEmpty()) {
                words.add(axis);
            } else if (!word.is(FILLER) && (sensorSpelt(rest) != null || sensorSpelt(previous + " " + rest) != null)) {
                Word sensor = new Word(rest, word.glued);
                words.addAll(leads ? List.of(axis, sensor) : List.of(sensor, axis));
            } else {
                words.add(word);
            }
        }
        return words;
    }

    private static String join(List<Word> words, String between) {
        return words.stream().map(Word::lower).collect(Collectors.joining(between));
    }
}

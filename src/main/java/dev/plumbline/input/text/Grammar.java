package dev.plumbline.input.text;

import dev.plumbline.input.Channel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Names the values of one printed line from the words around them. It runs once for each shape of line.
 *
 * <ul>
 *   <li>A value is named by the label before it, and may be followed by its unit: {@code ax = 0.1 g}.
 *   <li>A sensor's name before three values gives x, y and z; a list of names gives one each: {@code a/g: 1 2 3 4 5 6}.
 *   <li>A lone axis, or no label, continues the subject last named: {@code Gyro X: 1 Y: 2}. The subject may be a heading
 *       on an earlier line, as in YAML and indented JSON.
 *   <li>Words further ahead, and the names of enclosing objects, say whose the readings are: {@code left: ax=1}.
 *   <li>A first value with no name, ahead of the readings, may be a log's time: {@code I (1520) imu: ax=1}.
 * </ul>
 */
final class Grammar {
    /**
     * What one line leaves for the next.
     *
     * @param axesUsed those of the subject that have had their values
     * @param lead the first words of the line, which are a log's prefix if the next line repeats them
     */
    record Context(String subject, String axesUsed, String owner, String lead) {
        static final Context NONE = new Context("", "", "", "");

        Context ownedBy(String other) {
            return new Context(subject, axesUsed, other, lead);
        }
    }

    /** @param repeat how many values before it on the line have the same owner and name */
    record Name(String owner, String text, int repeat) {
        ColumnNames.Meaning meaning() {
            return ColumnNames.meaning(text).ownedBy(owner);
        }
    }

    /** A name for each value; its text is empty if it has none. */
    record Parsed(List<Name> names, Context next) {}

    static final String LOG_TIME = "log time";

    private static final int LONGEST_GAP = 200;
    private static final Pattern UNIT =
            Pattern.compile("[\\s)\\]\"]*[(\\[]?((?:deg(?:rees)? (?=[CF]))?[^\\s,;|:=\\[\\](){}\"]+)[)\\]]?");
    private static final Pattern AXIS_LIST =
            Pattern.compile("(?i)[(\\[]?(?<![a-z])x[ ,/\\t]*y[ ,/\\t]*z(?![a-z])[)\\]]?( values)?|(?<=[a-z])XYZ");
    private static final Pattern AXIS = Pattern.compile("(?<![A-Za-z])([wxyzXYZW])(?:[ _-]?[aA]xis)?(?![A-Za-z])");
    private static final Pattern EDGES =
            Pattern.compile("^[\\s\"'()\\[\\]*#.<>-]+(?<![(\\[](?=.*[)\\]]))|[\\s\"'(\\[*#.<>-]+$");
    private static final Pattern DEVICE =
            Pattern.compile("(?i)(imu|mpu|sensor|device|node|board)[ _#]*(\\d\\d?|[ _][a-z])|left|right");
    private static final Pattern HAS_LETTER = Pattern.compile("\\p{L}");

    private final Maker maker;
    private final List<String> texts = new ArrayList<>();
    private final List<String> owners = new ArrayList<>();
    private final Deque<String> scopes = new ArrayDeque<>();
    private final String lastLead;
    private String subject;
    private String axesUsed;
    private String owner;
    private String lead = "";
    private boolean bareAxis;

    private Grammar(Context context, Maker maker) {
        this.maker = maker;
        subject = context.subject;
        axesUsed = context.axesUsed;
        owner = context.owner;
        lastLead = context.lead;
    }

    /** {@code gaps} has the text before each value, and lastly that after them all. */
    static Parsed parse(List<String> gaps, Context context, Maker maker) {
        // Control characters mean noise or a binary file, which is not worth parsing.
        if (gaps.stream().flatMapToInt(String::chars).anyMatch(c -> c < ' ' && c != '\t')) {
            List<Name> none = Collections.nCopies(gaps.size() - 1, new Name("", "", 0));
            return new Parsed(none, Context.NONE.ownedBy(context.owner));
        }
        return new Grammar(context, maker).parse(gaps);
    }

    private Parsed parse(List<String> gaps) {
        int count = gaps.size() - 1;
        List<String> labels = new ArrayList<>();
        List<String> units = new ArrayList<>();
        int run = 0;
        for (int i = 0; i <= count; i++) {
            String gap = gaps.get(i).length() > LONGEST_GAP && i < count
                    ? gaps.get(i).substring(gaps.get(i).length() - LONGEST_GAP)
                    : gaps.get(i).substring(0, Math.min(LONGEST_GAP, gaps.get(i).length()));
            Matcher unit = UNIT.matcher(gap);
            boolean isUnit =
                    i > 0 && unit.lookingAt() && isUnit(unit.group(1), gap.substring(unit.end()), i == count, run);
            if (i > 0) {
                units.add(isUnit ? unit.group(1) : "");
            }
            labels.add(isUnit ? gap.substring(unit.end()) : gap);
            run = hasLetter(labels.get(i)) ? 1 : run + 1;
        }
        for (int from = 0, to = 1; from < count; from = to++) {
            while (to < count && !hasLetter(labels.get(to))) {
                to++;
            }
            nameRun(parts(labels.get(from)), to - from, to == count);
        }
        takeHeading(parts(labels.get(count)));
        markLogTime();
        List<Name> names = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            String text =
                    texts.get(i) + (texts.get(i).isEmpty() || units.get(i).isEmpty() ? "" : " (" + units.get(i) + ")");
            String whose = owners.get(i);
            names.add(new Name(whose, text, (int) names.stream()
                    .filter(name -> name.text.equals(text) && name.owner.equals(whose))
                    .count()));
        }
        // Any word may own a line, but a stray one must not own all the lines after it.
        boolean lasts = DEVICE.matcher(owner).matches() || (bareAxis && axesUsed.length() < 3);
        return new Parsed(List.copyOf(names), new Context(subject, axesUsed, lasts ? owner : "", lead));
    }

    /** The g in "1 g, 2 g" is a unit, but in "a 1 2 3 g 4 5 6" and in "g: 4" it is a label. */
    private static boolean isUnit(String word, String rest, boolean last, int run) {
        boolean labels = rest.matches("\\s*([(\\[][^)\\]]*[)\\]]\\s*)?[:=].*|\\s*[(\\[]\\s*");
        boolean betweenTriples = !last && rest.isBlank() && run % 3 == 0;
        return UnitNames.isUnit(word) && !labels && !betweenTriples;
    }

    /** The label before a value is the last part. Those before it are the phrases that lead up to it. */
    private List<String> parts(String gap) {
        String text = AXIS_LIST.matcher(gap).replaceAll(" ");
        for (int brace = indexOfBrace(text); brace >= 0; brace = indexOfBrace(text)) {
            if (text.charAt(brace) == '{') {
                List<String> before = split(text.substring(0, brace));
                String name = before.isEmpty() ? "" : before.get(before.size() - 1);
                scopes.addLast(name);
                if (!name.isEmpty()) {
                    newSubject(name);
                }
            } else {
                scopes.pollLast();
                newSubject("");
            }
            text = text.substring(brace + 1);
        }
        List<String> parts = split(text);
        if (lead.isEmpty() && !parts.isEmpty()) {
            lead = parts.get(0);
        }
        return parts;
    }

    private static int indexOfBrace(String text) {
        int open = text.indexOf('{');
        int close = text.indexOf('}');
        return open < 0 || close < 0 ? Math.max(open, close) : Math.min(open, close);
    }

    private static List<String> split(String text) {
        return Stream.of(text.split("[:=|;]|->|(?<=\\w)>|(?<=[A-Z]{4})]", -1))
                .map(part -> listed(part).isEmpty() ? afterComma(part) : part)
                .map(part -> EDGES.matcher(part).replaceAll(""))
                .filter(Grammar::hasLetter)
                .toList();
    }

    private static String afterComma(String part) {
        return Stream.of(part.split(",", -1))
                .filter(Grammar::hasLetter)
                .reduce((earlier, later) -> later)
                .orElse("");
    }

    /** The names in a label such as "a/g" or "ax, ay, az"; empty if it is no such list. */
    private static List<String> listed(String label) {
        List<String> words = Stream.of(label.strip().split("\\s*[,/\\t]\\s*|\\s+(?=\\w{2}\\b)", -1))
                .filter(word -> !word.isEmpty())
                .toList();
        List<String> names = new ArrayList<>();
        for (String word : words.size() < 2 ? List.<String>of() : words) {
            if (ColumnNames.meaning(word).channel() != null) {
                names.add(word);
            } else if (ColumnNames.sensor(word) != null
                    && ColumnNames.meaning("x " + word).exact()) {
                names.addAll(axesOf(word));
            } else {
                return List.of();
            }
        }
        return names;
    }

    private static List<String> axesOf(String sensor) {
        return Stream.of("x ", "y ", "z ").map(axis -> axis + sensor).toList();
    }

    /** Names that many values, which follow one label. */
    private void nameRun(List<String> all, int count, boolean endsLine) {
        List<String> parts = new ArrayList<>(all);
        // A prefix that the line before had too says nothing of these values.
        boolean prefixed = !parts.isEmpty() && parts.get(0).equals(lastLead) && isPrefix(lastLead, parts.size());
        List<String> whose = new ArrayList<>(prefixed ? List.of(parts.remove(0)) : List.of());
        String label = parts.isEmpty() ? "" : alias(parts.remove(parts.size() - 1));
        boolean fresh = axesUsed.isEmpty();
        Matcher axis = AXIS.matcher(label);
        String rest = axis.find() ? (label.substring(0, axis.start()) + label.substring(axis.end())).strip() : label;
        boolean hasAxis = !rest.equals(label) && !(axis.group(1).equalsIgnoreCase("w") && count == 3);
        boolean unitOnly = rest.matches("[(\\[].*[)\\]]|(?i:raw|scaled)");
        bareAxis = hasAxis && rest.isEmpty();
        if (bareAxis || unitOnly) {
            // The sensor is named further back, as in "Accel: X=1" or "Gyro: (dps) 1 2 3".
            if (!parts.isEmpty()
                    && (!hasAxis || !axis.group(1).matches("(?i)[yz]") || fresh || axesUsed.length() >= 3)) {
                newSubject(parts.remove(parts.size() - 1));
            }
        } else if (!label.isEmpty() && (hasAxis || count > 1)) {
            newSubject(hasAxis ? rest : label);
        }
        List<String> names = List.of();
        if (hasAxis) {
            names = List.of(rest.isEmpty() || unitOnly ? (nextAxis(axis.group(1)) + " " + rest).strip() : label);
            axesUsed += axis.group(1).toLowerCase(Locale.ROOT);
        } else if (listed(label).size() == count) {
            names = listed(label);
        } else if (count == 3
                && axesUsed.isEmpty()
                && ColumnNames.meaning(subject).channel() == null) {
            names = axesOf(unitOnly ? subject + " " + label : subject);
            axesUsed = "xyz";
        } else if (label.isEmpty() && count == 1 && endsLine && axesUsed.length() < 3) {
            String next = "xyz".substring(axesUsed.length(), axesUsed.length() + 1);
            names = List.of(nextAxis(next));
            axesUsed += next;
        } else if (!label.isEmpty()) {
            names = List.of(label);
        }
        whose.addAll(parts);
        add(names, count, whose);
    }

    private boolean isPrefix(String words, int parts) {
        return ColumnNames.sensor(words) == null
                && ColumnNames.meaning(words).channel() == null
                && !AXIS.matcher(words).find()
                && (parts > 1 || (axesUsed.isEmpty() && ColumnNames.sensor(subject) != null));
    }

    /** An axis that has had its value cannot be of the same subject again. */
    private String nextAxis(String axis) {
        if (axesUsed.contains(axis.toLowerCase(Locale.ROOT))) {
            newSubject("");
        }
        return axis + " " + subject;
    }

    private void add(List<String> names, int count, List<String> whose) {
        for (int i = 0; i < count; i++) {
            String text = i < names.size() ? names.get(i) : "";
            ColumnNames.Meaning meaning = ColumnNames.meaning(text);
            boolean ofSensor = meaning.channel() != null && !meaning.family().isEmpty();
            if (ofSensor) {
                List<String> words = Stream.of(scopes.stream(), whose.stream(), Stream.of(meaning.owner()))
                        .flatMap(stream -> stream)
                        .filter(word ->
                                !word.isEmpty() && (word.equals(meaning.owner()) || ColumnNames.sensor(word) == null))
                        .toList();
                owner = words.isEmpty() ? owner : String.join("_", words);
            }
            // "Offsets: ax=1" is no reading.
            boolean other = ofSensor && !whose.isEmpty() && ColumnNames.isOtherThing(whose.get(whose.size() - 1));
            texts.add(other ? "" : text);
            owners.add(ofSensor ? owner : "");
            owner = other ? "" : owner;
        }
    }

    private String alias(String label) {
        return maker.habit(Maker.Alias.class)
                .filter(alias -> alias.label().equals(label))
                .map(Maker.Alias::meaning)
                .orElse(label);
    }

    private void takeHeading(List<String> parts) {
        if (!parts.isEmpty()) {
            String heading = parts.get(parts.size() - 1);
            if (DEVICE.matcher(heading).matches()) {
                owner = heading;
            } else if (!UnitNames.isUnit(heading) || ColumnNames.sensor(heading) != null) {
                newSubject(heading);
            }
        }
    }

    private void newSubject(String name) {
        subject = name;
        axesUsed = "";
    }

    private void markLogTime() {
        boolean readingsFollow = texts.stream()
                .skip(1)
                .map(text -> ColumnNames.meaning(text).channel())
                .anyMatch(
                        channel -> channel != null && (channel.first() == Channel.GX || channel.first() == Channel.AX));
        if (readingsFollow && texts.get(0).matches("(?i)|[IDV]|info|debug")) {
            texts.set(0, LOG_TIME);
        }
    }

    private static boolean hasLetter(String text) {
        return HAS_LETTER.matcher(text).find();
    }
}

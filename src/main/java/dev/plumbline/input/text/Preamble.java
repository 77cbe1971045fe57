package dev.plumbline.input.text;

import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the lines ahead of the readings state.
 *
 * @param hertz NaN if they give no rate, or several
 * @param units by each sensor's first channel
 */
record Preamble(double hertz, Map<Channel, Unit> units) {
    private static final int LONGEST_LINE = 200;
    private static final String NUMBER = "(\\d+(?:[.,]\\d+)?(?:[eE][-+]?\\d+)?)";
    private static final String IS = "[\\s:=,;\"]*";

    private static final Pattern RATE = Pattern.compile(
            "(?i)(?:(?:sampl(?:e|ing)|update|output|data|log(?:ging)?|acquisition)[ _]?(?:rate|freq(?:uency)?)|"
                    + "(?<![a-z] )(?<![a-z_])(?:fs|odr|rate|frequency))(?:[ _(\\[]*hz[)\\]]?)?" + IS + NUMBER + IS
                    + "(k?hz|sps|samples|$)");
    private static final Pattern PERIOD = Pattern.compile(
            "(?i)(?:sampl(?:e|ing)[ _]?(?:period|interval|time)|\\bdt)" + IS + NUMBER + "\\s*([muµ]?s)\\b");

    /** "Gyro sensitivity: 16.4 LSB/dps", or the other way up: "accel scale = 0.061 mg/LSB". */
    private static final Pattern SENSITIVITY = Pattern.compile(
            "(?i)\\W*([a-z]+)\\D*?" + NUMBER
                    + "\\s*(?:(?:lsb|counts?) ?(?:/|per) ?([^,;\"]+)|([^,;\"\\s]+) ?(?:/|per) ?(?:lsb|counts?|digit))[\\s,;\"]*");

    /** "Gyroscope in degrees/second", or "accel units: mg". */
    private static final Pattern UNIT =
            Pattern.compile("(?i)([a-z]+)(?:[ _](?:data|values))?(?:[ _]units?" + IS + "| in |: ?)([^\\s,;\"]+)");

    static Preamble of(List<Line> lines, Maker maker) {
        List<String> texts = lines.stream()
                .map(line -> line.text)
                .filter(text -> text.length() <= LONGEST_LINE)
                .toList();
        Map<Channel, Unit> units = new EnumMap<>(Channel.class);
        for (String text : texts) {
            UNIT.matcher(text).results().forEach(found -> {
                Channel first =
                        found.group(1).matches("(?i)time(stamp)?") ? Channel.T : ColumnNames.sensor(found.group(1));
                Unit unit = first == null ? null : UnitNames.of(first, found.group(2));
                if (unit != null) {
                    units.putIfAbsent(first, unit);
                }
            });
            takeSensitivity(text, units);
            for (Maker.Scale scale : maker.all(Maker.Scale.class)) {
                Matcher found =
                        Pattern.compile("\"?" + scale.key() + IS + NUMBER + IS).matcher(text);
                if (found.matches() && number(found.group(1)) > 0) {
                    units.put(
                            scale.first(),
                            counts(
                                    scale.first(),
                                    number(found.group(1)) * scale.unit().factor()));
                }
            }
        }
        List<Double> rates = texts.stream()
                .map(Preamble::rate)
                .filter(rate -> rate > 0 && rate < 1e6)
                .distinct()
                .toList();
        return new Preamble(rates.size() == 1 ? rates.get(0) : Double.NaN, Map.copyOf(units));
    }

    private static double rate(String text) {
        Matcher rate = RATE.matcher(text);
        Matcher period = PERIOD.matcher(text);
        if (text.matches("(?i).*(mag|baro|gps|gnss|baud|video|frame|cut.?off|bandwidth).*")) {
            return Double.NaN;
        }
        if (rate.find()) {
            return number(rate.group(1)) * (rate.group(2).equalsIgnoreCase("khz") ? 1000 : 1);
        }
        Unit unit = period.find() ? UnitNames.of(Channel.T, period.group(2)) : null;
        return unit == null ? Double.NaN : 1 / (number(period.group(1)) * unit.factor());
    }

    private static void takeSensitivity(String text, Map<Channel, Unit> units) {
        Matcher found = SENSITIVITY.matcher(text);
        Channel first = found.matches() ? ColumnNames.sensor(found.group(1)) : null;
        if (first != null) {
            boolean countsPerUnit = found.group(3) != null;
            Unit unit = UnitNames.of(first, found.group(countsPerUnit ? 3 : 4));
            double number = number(found.group(2));
            if (unit != null && number > 0) {
                units.put(first, counts(first, unit.factor() * (countsPerUnit ? 1 / number : number)));
            }
        }
    }

    /** The unit with that factor, named as the flags would name it. */
    static Unit counts(Channel first, double factor) {
        Unit per = first == Channel.GX ? Unit.DEGREES_PER_SECOND : first == Channel.AX ? Unit.G : Unit.MICROTESLA;
        return first == Channel.T ? Unit.ticks(factor) : per.counts(per.factor() / factor);
    }

    private static double number(String text) {
        return Double.parseDouble(text.replace(',', '.'));
    }
}

package dev.plumbline.imu.units;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.support.Ascii;
import dev.plumbline.support.Numbers;
import dev.plumbline.support.Words;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A unit of one quantity.
 *
 * @param name as the flags spell it
 * @param factor multiplies a reading into the product's own unit: s, rad/s, m/s², µT, m/s or m
 */
public record Unit(String name, double factor) {
    public static final Unit SECONDS = new Unit("s", 1);
    public static final Unit MILLISECONDS = new Unit("ms", 1e-3);
    public static final Unit MICROSECONDS = new Unit("us", 1e-6);
    public static final Unit NANOSECONDS = new Unit("ns", 1e-9);
    public static final Unit RADIANS_PER_SECOND = new Unit("rad/s", 1);
    public static final Unit DEGREES_PER_SECOND = new Unit("deg/s", Math.PI / 180);
    public static final Unit METRES_PER_SECOND2 = new Unit("m/s2", 1);
    public static final Unit G = new Unit("g", ImuSample.GRAVITY);
    public static final Unit MILLI_G = new Unit("mg", ImuSample.GRAVITY / 1000);
    public static final Unit MICROTESLA = new Unit("uT", 1);
    public static final Unit GAUSS = new Unit("gauss", 100);

    public static final Unit MILLIGAUSS = new Unit("mgauss", 0.1);

    public static final Unit METRES_PER_SECOND = new Unit("m/s", 1);
    public static final Unit KNOTS = new Unit("kt", 1852.0 / 3600);
    public static final Unit KILOMETRES_AN_HOUR = new Unit("km/h", 1 / 3.6);
    public static final Unit MILES_AN_HOUR = new Unit("mph", 0.44704);
    public static final Unit FEET = new Unit("ft", 0.3048);

    private static final String COUNTS = "counts:";

    public static Unit time(String text) {
        return Words.choose(List.of(SECONDS, MILLISECONDS, MICROSECONDS, NANOSECONDS), Unit::name, text);
    }

    public static Unit speed(String text) {
        String usual = text.toLowerCase(Locale.ROOT)
                .replaceFirst("^(kts|kn|knots?)$", "kt")
                .replaceFirst("^(kmh|kph)$", "km/h");
        return Words.choose(List.of(METRES_PER_SECOND, KNOTS, KILOMETRES_AN_HOUR, MILES_AN_HOUR), Unit::name, usual);
    }

    /** {@code counts:N} is N counts per degree a second. */
    public static Unit gyro(String text) {
        return parse(text, DEGREES_PER_SECOND, List.of(RADIANS_PER_SECOND, DEGREES_PER_SECOND));
    }

    /** {@code counts:N} is N counts per g. */
    public static Unit accel(String text) {
        return parse(text, G, List.of(METRES_PER_SECOND2, G, MILLI_G));
    }

    /** {@code counts:N} is N counts per µT. */
    public static Unit mag(String text) {
        return parse(text, MICROTESLA, List.of(MICROTESLA, GAUSS));
    }

    /** The unit of a sensor that gives that many counts for one of this unit. */
    public Unit counts(double count) {
        return new Unit(COUNTS + new Ascii(24).trimmed(count, 4), factor / count);
    }

    /** The unit of a clock that ticks once in that many seconds. */
    public static Unit ticks(double seconds) {
        return new Unit("ticks of " + new Ascii(32).trimmed(seconds, 9) + " s", seconds);
    }

    public boolean isCounts() {
        return name.startsWith(COUNTS);
    }

    private static Unit parse(String text, Unit countsPer, List<Unit> named) {
        if (text.matches(COUNTS + "(\\d{1,9}(\\.\\d*)?|\\.\\d+)")) {
            double count = Double.parseDouble(text.substring(COUNTS.length()));
            if (count > 0) {
                return countsPer.counts(count);
            }
        }
        try {
            return Words.choose(named, Unit::name, text);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    e.getMessage() + " or counts:N, with N counts per " + countsPer.name + " and above zero", e);
        }
    }

    @Override
    public String toString() {
        return name;
    }

    /** In m/s, from a number with one of {@link #speed}'s units or with none. The limits are in m/s. */
    public static double parseSpeed(String text, double least, double most) {
        Matcher form = Pattern.compile("(?s)(.*[\\d.])\\s*(\\p{L}\\D*)").matcher(text);
        if (!form.matches()) {
            return Numbers.within("it", text, least, most);
        }
        Unit unit = speed(form.group(2));
        return unit.factor()
                * Numbers.within("in " + unit + " it", form.group(1), least / unit.factor(), most / unit.factor());
    }
}

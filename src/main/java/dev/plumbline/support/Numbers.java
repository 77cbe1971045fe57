package dev.plumbline.support;

import dev.plumbline.imu.units.Unit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers that users type. */
public final class Numbers {
    private static final Pattern WITH_UNIT = Pattern.compile("(?s)(.*[\\d.])\\s*(\\p{L}\\D*)");

    private Numbers() {}

    /** In m/s, from a number with one of {@link Unit#speed}'s units or with none. The limits are in m/s. */
    public static double speed(String text, double least, double most) {
        Matcher form = WITH_UNIT.matcher(text);
        if (!form.matches()) {
            return within("it", text, least, most);
        }
        Unit unit = Unit.speed(form.group(2));
        return unit.factor() * within("in " + unit + " it", form.group(1), least / unit.factor(), most / unit.factor());
    }

    /** The number, or an error that gives its limits. */
    public static double within(String what, String text, double least, double most) {
        double value =
                text.matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?") ? Double.parseDouble(text) : Double.NaN;
        if (!(value >= least && value <= most)) {
            throw new IllegalArgumentException(what + " must be a number from " + new Ascii(32).trimmed(least, 6)
                    + " to " + new Ascii(32).trimmed(most, 6) + ", not " + Words.quote(text));
        }
        return value;
    }
}

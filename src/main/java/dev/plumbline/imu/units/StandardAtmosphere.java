package dev.plumbline.imu.units;

import dev.plumbline.support.Words;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The International Standard Atmosphere's two lowest layers; the upper one is carried on above its 20 km. */
public final class StandardAtmosphere {
    private static final double SEA_LEVEL_PASCALS = 101_325;
    private static final double TROPOPAUSE_PASCALS = 22_632.06;
    private static final double TROPOPAUSE_METRES = 11_000;

    /** Below the tropopause: the height at which its cooling would reach absolute zero, and pressure's exponent. */
    private static final double LAPSE_METRES = 44_330.77;

    private static final double EXPONENT = 5.255876;

    /** Above it, the climb in which pressure falls by a factor of e. */
    private static final double SCALE_METRES = 6341.62;

    // Powers are written with exp and log, as StrictMath.pow allocates.
    private StandardAtmosphere() {}

    /** Pressure altitude, m. */
    public static double altitude(double pascals) {
        return pascals > TROPOPAUSE_PASCALS
                ? -LAPSE_METRES * StrictMath.expm1(StrictMath.log(pascals / SEA_LEVEL_PASCALS) / EXPONENT)
                : TROPOPAUSE_METRES + SCALE_METRES * StrictMath.log(TROPOPAUSE_PASCALS / pascals);
    }

    /** The pressure at that altitude, below the tropopause. */
    public static double pascals(double metres) {
        return SEA_LEVEL_PASCALS * StrictMath.exp(StrictMath.log1p(-metres / LAPSE_METRES) * EXPONENT);
    }

    /** True airspeed for each unit of what an airspeed indicator shows, at that static pressure. */
    public static double trueOverEquivalent(double pascals) {
        return StrictMath.exp(StrictMath.log(SEA_LEVEL_PASCALS / pascals) * (1 - 1 / EXPONENT) / 2);
    }

    /** An altimeter setting in Pa, from hPa or inHg. Their ranges lie far apart, so the unit may be left out. */
    public static double parseSetting(String text) {
        Matcher form = Pattern.compile("(?i)(\\d{2,4}(?:\\.\\d+)?) ?(hpa|mb|mbar|inhg)?")
                .matcher(text);
        double number = form.matches() ? Double.parseDouble(form.group(1)) : Double.NaN;
        boolean inches = form.matches()
                && (form.group(2) == null ? number < 100 : form.group(2).equalsIgnoreCase("inhg"));
        double pascals = number * (inches ? 3386.389 : 100);
        if (!(pascals >= 85_000 && pascals <= 110_000)) {
            throw new IllegalArgumentException(
                    Words.quote(text) + " is no altimeter setting; give 850 to 1100 hPa, such as 1030hPa or 30.42inHg");
        }
        return pascals;
    }
}

package dev.plumbline.imu.units;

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
}

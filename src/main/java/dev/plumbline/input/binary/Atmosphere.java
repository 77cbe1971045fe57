package dev.plumbline.input.binary;

/** The standard atmosphere below 11 km, for logs that give a quantity derived from the one that is wanted. */
public final class Atmosphere {
    private static final double SEA_LEVEL_PASCALS = 101_325;
    private static final double METRES_TO_ZERO_KELVIN = 44_330.8;
    private static final double EXPONENT = 5.25588;

    private Atmosphere() {}

    public static double pascalsAt(double metres) {
        return SEA_LEVEL_PASCALS * Math.pow(1 - metres / METRES_TO_ZERO_KELVIN, EXPONENT);
    }

    /** True airspeed for each unit of equivalent airspeed, at that static pressure. */
    public static double trueOverEquivalent(double pascals) {
        return Math.pow(pascals / SEA_LEVEL_PASCALS, -(1 - 1 / EXPONENT) / 2);
    }
}

package dev.plumbline.input;

/**
 * A board as it describes itself.
 *
 * @param serial tells this board from others; 0 if it has none
 * @param chipsClock whether its time is counted from the sensor chip's own samples
 * @param compassAxesUnknown whether its compass is on a board of its own, and the user has not said how that lies
 */
public record Board(String chip, long serial, double hertz, boolean chipsClock, boolean compassAxesUnknown) {}

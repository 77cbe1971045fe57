package dev.plumbline.input;

/**
 * A board as it describes itself.
 *
 * @param serial tells this board from others; 0 if it has none
 * @param chipsClock whether its time is counted from the sensor chip's own samples
 */
public record Board(String chip, long serial, double hertz, boolean chipsClock) {}

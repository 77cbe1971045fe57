package dev.plumbline.protocol;

/**
 * A board as it describes itself.
 *
 * @param serial tells this board from others; 0 if it has none
 */
public record Board(String chip, long serial, double hertz) {}

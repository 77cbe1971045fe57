package dev.plumbline.calibration;

/**
 * How a compass calibration stands.
 *
 * @param coverage about the fitted centre; level circles fill the middle row, however the board is mounted
 * @param enough whether the readings go far enough round for a fit
 * @param advice what to do next, as a sentence
 */
public record MagGuide(Coverage coverage, boolean enough, String advice) {
    public static final String START = "Turn the board slowly every way, or keep it level and go round twice.";
}

package dev.plumbline.output;

import dev.plumbline.support.Words;
import java.util.ArrayList;
import java.util.List;

/**
 * How well the sensor is kept from shaking. Shaking above half the sample rate aliases into noise, which no filter can
 * take out afterwards, and a clipped peak leans the mean force.
 *
 * @param gyroFloor the noisiest axis's noise density, rad/s/√Hz
 * @param accelFloor the same, m/s²/√Hz
 * @param clipping whether the accelerometer keeps reaching the end of its range
 * @param hertz the sample rate
 */
public record Vibration(double gyroFloor, double accelFloor, boolean clipping, double hertz) {
    /** With fewer samples a second, shaking cannot be told from quick motion. */
    private static final double LEAST_HERTZ = 40;

    /** It walks the attitude by over 2° in a minute, which is half of what {@code ok} allows. */
    private static final double ROUGH_GYRO = Math.toRadians(0.3);

    /** A second's mean force is then over half a degree out. A chip's own is about 0.004. */
    private static final double ROUGH_ACCELEROMETER = 0.1;

    private static final String DAMP =
            "put the sensor on damping gel or foam, on a stiff part away from the engine, and keep its cable slack";

    public enum Grade {
        UNKNOWN,
        SMOOTH,
        ROUGH,
        TOO_ROUGH
    }

    public Grade grade() {
        if (!(hertz >= LEAST_HERTZ && gyroFloor + accelFloor >= 0)) {
            return Grade.UNKNOWN;
        }
        boolean shaken = accelFloor > ROUGH_ACCELEROMETER;
        if (gyroFloor > ROUGH_GYRO || (shaken && clipping)) {
            return Grade.TOO_ROUGH;
        }
        return shaken || clipping ? Grade.ROUGH : Grade.SMOOTH;
    }

    /** The verdict, its cause, and what to change. */
    public String words() {
        return switch (grade()) {
            case UNKNOWN -> Words.format("not judged: that takes a second or two at %.0f Hz or more", LEAST_HERTZ);
            case SMOOTH -> "smooth: the mount is good";
            case ROUGH -> "rough, but usable: " + cause();
            case TOO_ROUGH -> "too rough: " + cause();
        };
    }

    public String cause() {
        List<String> causes = new ArrayList<>();
        if (gyroFloor > ROUGH_GYRO) {
            double degrees = Math.toDegrees(gyroFloor);
            causes.add(Words.format(
                    "the gyro's noise floor is %.2f deg/s/rtHz, where a chip's own is about 0.01, and that alone turns the attitude by %.1f deg in a minute",
                    degrees, degrees * Math.sqrt(60)));
        }
        if (accelFloor > ROUGH_ACCELEROMETER) {
            causes.add(Words.format(
                    "the accelerometer's noise floor is %.2f m/s2/rtHz, where a chip's own is about 0.004",
                    accelFloor));
        }
        if (!causes.isEmpty()) {
            causes.add("unless it is being swung about, that is vibration which has aliased, so " + DAMP
                    + ", or switch on the chip's low-pass filter and sample faster");
        }
        if (clipping) {
            causes.add("the accelerometer is clipping, so set a wider range");
        }
        return String.join("; ", causes);
    }
}

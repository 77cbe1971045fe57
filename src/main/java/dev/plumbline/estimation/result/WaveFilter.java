package dev.plumbline.estimation.result;

import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;
import java.util.Arrays;

/**
 * The double integral of an acceleration in the band of waves, and nothing below that band.
 *
 * <p>It is s/(s + p) · 1/(s² + a₁s + a₀) · (s² + n₁s + n₀)/(s² + d₁s + d₀). Its coefficients give the least noise from an
 * MPU-6050 (5 cm) that keeps the error, phase included, within 11 % for periods of 2 to 10 s. In shorter waves all its
 * frequencies are raised together, which lets less noise and drift through.
 */
final class WaveFilter implements Stateful {
    private static final double P = 0.152;
    private static final double A1 = 0.190;
    private static final double A0 = 0.0190;
    private static final double D1 = 0.447;
    private static final double D0 = 0.165;
    private static final double N1 = 0.614;
    private static final double N0 = 0.311;

    /** The time constant of each of the lags that take the waves out of the output, s. */
    private static final double LAG_SECONDS = 4;

    double output;
    double rate;

    /** The output after one lag, two, three and four. */
    private final double[] lagged = new double[4];

    private double offset;
    private double height;
    private double speed;

    /** The height as the third factor's poles pass it, and its rate. */
    private double slow;

    private double slowRate;

    void restart() {
        output = rate = offset = height = speed = slow = slowRate = 0;
        Arrays.fill(lagged, 0);
    }

    /** Takes a step's mean, with the frequencies raised {@code k} times, {@code age} seconds after the start. */
    void advance(double acceleration, double seconds, double k, double age) {
        double change = (acceleration - offset) * seconds * Math.max(k * P, 1 / age);
        double gained = (acceleration - offset - change / 2 - k * A1 * speed - k * k * A0 * height) * seconds;
        double before = height;
        offset += change;
        // Halfway values keep the phase right at ten samples a second.
        gained /= 1 + k * A1 * seconds / 2;
        height += (speed + gained / 2) * seconds;
        speed += gained;
        double pull = k * k * D0 * ((before + height) / 2 - slow - slowRate * seconds / 2) - k * D1 * slowRate;
        pull *= seconds / (1 + k * D1 * seconds / 2);
        slow += (slowRate + pull / 2) * seconds;
        slowRate += pull;
        double last = output;
        output = height + (N1 - D1) / D0 / k * slowRate + (N0 - D0) / D0 * slow;
        rate = (output - last) / seconds;
        for (int i = 0; i < lagged.length; i++) {
            lagged[i] += seconds / LAG_SECONDS * ((i == 0 ? output : lagged[i - 1]) - lagged[i]);
        }
    }

    /** The output's level: soon, with a little of the waves left in it. */
    double level() {
        return lagged[1];
    }

    /** The share of a wave that is left in {@link #level}, by the square of its frequency. */
    static double leak(double frequencySquared) {
        return 1 / (1 + LAG_SECONDS * LAG_SECONDS * Math.max(0.25, frequencySquared));
    }

    /** Later, with none. */
    double pureLevel() {
        return lagged[3];
    }

    /**
     * The real part of the factor that undoes the filter's error at {@code w} rad/s, when it is not raised. That factor is
     * (1 + p/s)(1 + a₁/s + a₀/s²)(s² + d₁s + d₀)/(s² + n₁s + n₀) at s = jw.
     */
    static double inverseReal(double w) {
        return polesReal(w) * ratioReal(w) - polesImaginary(w) * ratioImaginary(w);
    }

    static double inverseImaginary(double w) {
        return polesReal(w) * ratioImaginary(w) + polesImaginary(w) * ratioReal(w);
    }

    private static double polesReal(double w) {
        return 1 - (A0 + P * A1) / (w * w);
    }

    private static double polesImaginary(double w) {
        return -(A1 + P * (1 - A0 / (w * w))) / w;
    }

    private static double ratioReal(double w) {
        return ((D0 - w * w) * (N0 - w * w) + D1 * N1 * w * w) / zerosSquared(w);
    }

    private static double ratioImaginary(double w) {
        return w * (D1 * (N0 - w * w) - N1 * (D0 - w * w)) / zerosSquared(w);
    }

    private static double zerosSquared(double w) {
        return (N0 - w * w) * (N0 - w * w) + N1 * N1 * w * w;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.values("lagged", lagged);
        output = state.value("output", output);
        rate = state.value("rate", rate);
        offset = state.value("offset", offset);
        height = state.value("height", height);
        speed = state.value("speed", speed);
        slow = state.value("slow", slow);
        slowRate = state.value("slow rate", slowRate);
    }
}

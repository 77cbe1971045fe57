package dev.plumbline.estimation.instruments;

import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * Heave from the upward acceleration: its double integral in the band of waves, and nothing below that band.
 *
 * <p>The filter is s/(s + p) · 1/(s² + a₁s + a₀) · (s² + n₁s + n₀)/(s² + d₁s + d₀). Its coefficients give the least noise
 * from an MPU-6050 (5 cm) that keeps the error, phase included, within 11 % for periods of 2 to 10 s. In shorter waves
 * all its frequencies are raised together, which lets less noise and drift through. What error it leaves at the waves'
 * own mean frequency is then taken out.
 */
final class Heave implements Stateful {
    private static final double P = 0.152;
    private static final double A1 = 0.190;
    private static final double A0 = 0.0190;
    private static final double D1 = 0.447;
    private static final double D0 = 0.165;
    private static final double N1 = 0.614;
    private static final double N0 = 0.311;

    /** Waves of this mean frequency, in rad/s, have the filter as it stands; it is raised by at most the factor below. */
    private static final double USUAL_FREQUENCY = 0.8;

    private static final double MOST_RAISED = 2.5;

    /** Of a 10 s wave, rad/s. Undoing the filter for slower ones would magnify drift. */
    private static final double LOWEST_FREQUENCY = 0.6;

    private static final double MEMORY_SECONDS = 30;

    /** By then the filter has forgotten its start. */
    private static final double SETTLING_SECONDS = 50;

    /** A level that lies this share of the waves' RMS off zero, and this many metres more, is drift. */
    private static final double MOST_DRIFT_SHARE = 0.3;

    private static final double MOST_DRIFT = 0.06;

    /** The time constant of each of the two lags that take the waves out to show that level, s. */
    private static final double DRIFT_SECONDS = 5;

    /** After a drift, the filter rings for about this long, s. */
    private static final double RINGING_SECONDS = 15;

    private double offset;
    private double height;
    private double speed;

    /** The height as the third factor's poles pass it, and its rate. */
    private double slow;

    private double slowRate;
    private double raised = MOST_RAISED;
    private double heave;
    private double rate;
    private double gain = 1;

    /** In seconds. */
    private double lead;

    private double heaveSquared;
    private double speedSquared;
    private double lagged;
    private double drift;
    private double age;
    private double sinceDrift;

    void restart() {
        offset = height = speed = slow = slowRate = heave = heaveSquared = speedSquared = lagged = drift = age = 0;
        sinceDrift = RINGING_SECONDS;
        raised = MOST_RAISED;
    }

    /** Takes the mean upward acceleration of a step. */
    void advance(double acceleration, double seconds) {
        age += seconds;
        double k = raised;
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
        double last = heave;
        heave = height + (N1 - D1) / D0 / k * slowRate + (N0 - D0) / D0 * slow;
        rate = (heave - last) / seconds;
        watch(seconds);
    }

    /** Follows the waves' size and frequency, and any drift. */
    private void watch(double seconds) {
        double share = seconds / Math.min(MEMORY_SECONDS, seconds + age / 4);
        double wave = heave - drift;
        heaveSquared += share * (wave * wave - heaveSquared);
        speedSquared += share * (rate * rate - speedSquared);
        if (age > SETTLING_SECONDS / 3) {
            double frequency = Math.sqrt(speedSquared / (heaveSquared + 1e-12));
            raised += share * (Math.max(1, Math.min(MOST_RAISED, frequency / USUAL_FREQUENCY)) - raised);
            invertAt(Math.max(LOWEST_FREQUENCY, frequency / raised));
        }
        lagged += seconds / DRIFT_SECONDS * (heave - lagged);
        drift += seconds / DRIFT_SECONDS * (lagged - drift);
        boolean drifts = Math.abs(drift) > MOST_DRIFT + MOST_DRIFT_SHARE * Math.sqrt(heaveSquared);
        sinceDrift = drifts ? 0 : sinceDrift + seconds;
    }

    /** Finds the gain and the lead that undo the filter's error at that frequency, as a share of how far it is raised. */
    private void invertAt(double w) {
        double squared = w * w;
        // The inverse is (1 + p/s)(1 + a₁/s + a₀/s²)(s² + d₁s + d₀)/(s² + n₁s + n₀), at s = jw.
        double re = 1 - A0 / squared - P * A1 / squared;
        double im = -(A1 + P * (1 - A0 / squared)) / w;
        double size = (N0 - squared) * (N0 - squared) + N1 * N1 * squared;
        double ratioRe = ((D0 - squared) * (N0 - squared) + D1 * N1 * squared) / size;
        double ratioIm = w * (D1 * (N0 - squared) - N1 * (D0 - squared)) / size;
        gain = re * ratioRe - im * ratioIm;
        lead = (re * ratioIm + im * ratioRe) / (w * raised);
    }

    /** In metres, upwards, that many seconds after the last step; NaN until it has settled. */
    double metres(double ahead) {
        return age > SETTLING_SECONDS && sinceDrift >= RINGING_SECONDS ? gain * heave + rate * (lead + ahead) : Double.NaN;
    }

    @Override
    public void transfer(StateTransfer state) {
        offset = state.value("offset", offset);
        height = state.value("height", height);
        speed = state.value("speed", speed);
        slow = state.value("slow", slow);
        slowRate = state.value("slow rate", slowRate);
        raised = state.value("raised", raised);
        heave = state.value("heave", heave);
        heaveSquared = state.value("heave squared", heaveSquared);
        speedSquared = state.value("speed squared", speedSquared);
        lagged = state.value("lagged", lagged);
        drift = state.value("drift", drift);
        rate = state.value("rate", rate);
        gain = state.value("gain", gain);
        lead = state.value("lead", lead);
        age = state.value("age", age);
        sinceDrift = state.value("since drift", sinceDrift);
    }
}

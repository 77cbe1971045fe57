package dev.plumbline.estimation.adaptive;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.SensorModel;
import java.util.Arrays;

/**
 * How wrong the sensor is expected to be, and how fast that changes.
 *
 * <p>Wide priors cost accuracy on a good sensor, and narrow ones on a cheap one. So they start narrow, and widen when
 * the sensor shows that nobody calibrated it: by its gyro offset, by the size that it gives gravity, or by the errors
 * that have been learned so far.
 */
final class SensorErrors {
    /** Standard deviations for a calibrated sensor, and for a chip as bought. */
    private static final double GOOD_GYRO_SCALE = 0.003;

    private static final double GOOD_GYRO_SKEW = 0.003;
    private static final double GOOD_ACCEL_BIAS = 0.012;
    private static final double GOOD_ACCEL_SCALE = 0.002;
    private static final double STOCK_GYRO_SCALE = 0.015;
    private static final double STOCK_GYRO_SKEW = 0.006;
    private static final double STOCK_ACCEL_BIAS = 0.25;
    private static final double STOCK_ACCEL_SCALE = 0.015;
    private static final double STOCK_GYRO_BIAS = 0.1;

    /** Before any rest. */
    static final double GYRO_BIAS = 0.07;

    /** At 50 m/s this much bias about the vertical passes for two degrees of bank. */
    private static final double OPEN_BIAS = Math.toRadians(0.4);

    /** Evidence from none at the first figure to full at twice the second. */
    private static final double GOOD_OFFSET = Math.toRadians(1);

    private static final double GOOD_GRAVITY_ERROR = 0.15;
    private static final double GOOD_LEARNED = 2;

    /** Per √s. */
    private static final double GYRO_BIAS_WALK = 2e-5;

    private static final double GUESS_WALK = 2e-3;
    private static final double ACCEL_BIAS_WALK = 2e-4;
    private static final double GAIN_WALK = 1e-5;

    /** An MPU-6050's typical drift of gyro bias, rad/s per °C. */
    private static final double GYRO_BIAS_PER_DEGREE = Math.toRadians(0.04);

    private static final double TEMPERATURE_SECONDS = 10;
    private static final double SAVE_SECONDS = 10;
    private static final double MOST_GAIN_ERROR = 0.15;
    private static final double MOST_ACCEL_BIAS = 2;

    /** How far the bias moves from one start to the next, mostly with temperature. */
    private static final double RECALLED_BIAS = Math.toRadians(0.35);

    private final Inertial inertial;
    private final Kalman kalman;
    private final SensorModel known;

    /** From 0 for calibrated to 1 for as bought. It only rises. */
    private double stock;

    private boolean rested;

    private final double[] newer = new double[Inertial.EXTRA - Inertial.GYRO_BIAS];
    private final double[] older = new double[newer.length];
    private double sinceSaved;

    private double temperature = Double.NaN;
    private double accountedTemperature;

    SensorErrors(Inertial inertial, SensorModel known) {
        this.known = known;
        this.inertial = inertial;
        kalman = inertial.kalman;
        kalman.loosen(Inertial.GYRO_BIAS, 3, GYRO_BIAS * GYRO_BIAS);
        widenToPriors();
    }

    private void widenToPriors() {
        widen(1, GOOD_GYRO_SCALE, GOOD_GYRO_SKEW, GOOD_ACCEL_BIAS, GOOD_ACCEL_SCALE);
        widen(
                1,
                known.gyroScale(),
                known.gyroScale() * STOCK_GYRO_SKEW / STOCK_GYRO_SCALE,
                known.accelBias(),
                known.accelScale());
    }

    /** Starts from the bias of an earlier run. */
    void recall(Vector3 bias) {
        kalman.write(Inertial.GYRO_BIAS, Vec3.of(bias));
        kalman.forget(Inertial.GYRO_BIAS, 3, RECALLED_BIAS * RECALLED_BIAS);
        rested = true;
        keep();
    }

    /** Takes back what was learned lately, since a misfit is noticed only some time after it begins. */
    void takeBack() {
        System.arraycopy(older, 0, kalman.x, Inertial.GYRO_BIAS, older.length);
        System.arraycopy(older, 0, newer, 0, older.length);
    }

    /** What has been learned is sound, and will not be taken back. */
    void keep() {
        System.arraycopy(kalman.x, Inertial.GYRO_BIAS, older, 0, older.length);
        takeBack();
    }

    /** Drops all that was learned beyond the gyro's bias. */
    void unlearn() {
        Arrays.fill(kalman.x, Inertial.GYRO_GAIN, Inertial.EXTRA, 0);
        kalman.forget(Inertial.GYRO_GAIN, Inertial.EXTRA - Inertial.GYRO_GAIN, 0);
        widenToPriors();
        widen(stock, STOCK_GYRO_SCALE, STOCK_GYRO_SKEW, STOCK_ACCEL_BIAS, STOCK_ACCEL_SCALE);
        keep();
    }

    /** Whether what was learned is beyond any real chip, and so must be the motion in disguise. */
    boolean isAbsurd() {
        return surelySquared(Inertial.GYRO_GAIN, 9) > MOST_GAIN_ERROR * MOST_GAIN_ERROR
                || surelySquared(Inertial.ACCEL_GAIN, 3) > MOST_GAIN_ERROR * MOST_GAIN_ERROR
                || surelySquared(Inertial.ACCEL_BIAS, 3) > MOST_ACCEL_BIAS * MOST_ACCEL_BIAS;
    }

    /** Whether the gyro's bias is still so uncertain that its effects would be mistaken for other errors. */
    boolean isBiasOpen() {
        return !rested && inertial.verticalBiasRow().rowVariance() > OPEN_BIAS * OPEN_BIAS;
    }

    /** From 0 for a sensor that seems calibrated to 1 for one as bought. */
    double stockShare() {
        return stock;
    }

    boolean hasRested() {
        return rested;
    }

    /** The gyro's bias is not what it was taken for. */
    void reopenBias(double sigma) {
        kalman.loosen(Inertial.GYRO_BIAS, 3, sigma * sigma);
        rested = false;
    }

    /** The sensor is at rest, so the accelerometer should read exactly 1 g. */
    void noteRest(Vec3 rawForce) {
        rested = true;
        suspect(Math.abs(rawForce.norm() - Inertial.G) / GOOD_GRAVITY_ERROR);
    }

    /** A bias that was only guessed in motion stays open, the more so the worse the motion fits. */
    void age(double strain) {
        Epoch epoch = inertial.epoch;
        double biasVariance = GYRO_BIAS_WALK * GYRO_BIAS_WALK * epoch.seconds;
        biasVariance += rested ? 0 : GUESS_WALK * GUESS_WALK * Math.min(1, strain * strain) * epoch.seconds;
        if (!Double.isNaN(epoch.temperature)) {
            if (Double.isNaN(temperature)) {
                temperature = accountedTemperature = epoch.temperature;
            }
            temperature += epoch.share(TEMPERATURE_SECONDS) * (epoch.temperature - temperature);
            if (Math.abs(temperature - accountedTemperature) > 0.25) {
                biasVariance +=
                        GYRO_BIAS_PER_DEGREE * GYRO_BIAS_PER_DEGREE * Math.abs(temperature - accountedTemperature);
                accountedTemperature = temperature;
            }
        }
        kalman.loosen(Inertial.GYRO_BIAS, 3, biasVariance);
        kalman.loosen(Inertial.ACCEL_BIAS, 3, ACCEL_BIAS_WALK * ACCEL_BIAS_WALK * epoch.seconds);
        kalman.loosen(Inertial.GYRO_GAIN, 9, GAIN_WALK * GAIN_WALK * epoch.seconds);
        sinceSaved += epoch.seconds;
        if (sinceSaved > SAVE_SECONDS) {
            sinceSaved = 0;
            System.arraycopy(newer, 0, older, 0, older.length);
            System.arraycopy(kalman.x, Inertial.GYRO_BIAS, newer, 0, older.length);
        }
        if (stock < 1) {
            suspect(Math.sqrt(surelySquared(Inertial.GYRO_BIAS, 3)) / GOOD_OFFSET);
            suspect(Math.sqrt(surelySquared(Inertial.GYRO_GAIN, 9) / 9) / GOOD_GYRO_SCALE / GOOD_LEARNED);
            suspect(Math.sqrt(surelySquared(Inertial.ACCEL_GAIN, 3) / 3) / GOOD_ACCEL_SCALE / GOOD_LEARNED);
        }
    }

    /** The sum of squares of some learned errors, less what their own uncertainty could explain. */
    private double surelySquared(int first, int count) {
        double sum = 0;
        for (int i = first; i < first + count; i++) {
            sum += Math.max(0, kalman.x[i] * kalman.x[i] - 4 * kalman.variance(i));
        }
        return sum;
    }

    /** Takes an error as a multiple of the most that a calibrated sensor would show. */
    private void suspect(double excess) {
        double now = Math.max(0, Math.min(1, excess - 1));
        if (now * now > stock) {
            widen(now * now - stock, STOCK_GYRO_SCALE, STOCK_GYRO_SKEW, STOCK_ACCEL_BIAS, STOCK_ACCEL_SCALE);
            kalman.loosen(Inertial.GYRO_BIAS, 3, rested ? 0 : (now * now - stock) * STOCK_GYRO_BIAS * STOCK_GYRO_BIAS);
            stock = now * now;
        }
    }

    private void widen(double share, double gyroScale, double gyroSkew, double accelBias, double accelScale) {
        for (int i = 0; i < 9; i++) {
            double sigma = i % 4 == 0 ? gyroScale : gyroSkew;
            kalman.loosen(Inertial.GYRO_GAIN + i, 1, share * sigma * sigma);
        }
        kalman.loosen(Inertial.ACCEL_BIAS, 3, share * accelBias * accelBias);
        kalman.loosen(Inertial.ACCEL_GAIN, 3, share * accelScale * accelScale);
    }
}

package dev.plumbline.calibration;

import dev.plumbline.estimation.Attitude;
import dev.plumbline.estimation.Estimator;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Learned;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.imu.sensor.Corrector;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Up, in the sensor's axes, as the estimator finds it. The force will not do: in a circle it leans inwards. */
final class TrueUp {
    private static final double LEAST_TURN = Math.toRadians(300);
    private static final double LEAST_RATE = Math.toRadians(1);

    private final Readings readings;
    private final Corrector corrector;
    private final Estimator estimator = Estimator.create(EstimatorSettings.defaults()
            .withMounting(new Mounting(Quaternion.IDENTITY))
            .withMagnetometer(false));
    private final ImuSample sample = new ImuSample();
    private int next;

    /** The gyro's bias as the first rest showed it; later the estimator may take a circle's lean for bias. */
    private @Nullable Vector3 bias;

    /** Since then, while turning: the gyro's rotation vector, and the part of it that lay along the estimator's up. */
    private Vector3 turned = Vector3.ZERO;

    private Vector3 turnedAboutUp = Vector3.ZERO;

    TrueUp(Readings readings, Calibration known) {
        this.readings = readings;
        corrector = new Corrector(known);
    }

    /** Of that row, which must come after the last one asked for. Empty while the attitude is not usable. */
    Optional<Vector3> at(int row) {
        Attitude attitude = update();
        while (next <= row) {
            attitude = update();
        }
        return attitude.status().isUsable() ? Optional.of(up(attitude)) : Optional.empty();
    }

    private Attitude update() {
        Vector3 rate = readings.gyro(next);
        Vector3 force = readings.accel(next);
        corrector.correct(sample.at(readings.time(next))
                .gyro(rate.x(), rate.y(), rate.z())
                .accel(force.x(), force.y(), force.z())
                .temperature(readings.temperature(next)));
        double seconds = next == 0 ? 0 : readings.time(next) - readings.time(next - 1);
        next++;
        Attitude attitude = estimator.update(sample);
        if (bias == null) {
            bias = estimator.learned().map(Learned::gyroBias).orElse(null);
        } else {
            Vector3 turn = new Vector3(sample.gx(), sample.gy(), sample.gz())
                    .minus(bias)
                    .times(seconds);
            Vector3 up = up(attitude);
            if (Math.abs(turn.dot(up)) > LEAST_RATE * seconds) {
                turned = turned.plus(turn);
                turnedAboutUp = turnedAboutUp.plus(up.times(turn.dot(up)));
            }
        }
        return attitude;
    }

    private static Vector3 up(Attitude attitude) {
        return attitude.quaternion().inverse().rotate(Vector3.Z.times(-1));
    }

    /** Of a whole circle: the estimator's mean up, and the axis that it was turned about. */
    record Vertical(Vector3 estimated, Vector3 axis) {}

    /**
     * A vehicle circles about the vertical, so the gyro shows up better than an accelerometer with an unknown offset can.
     * Empty unless the rows so far have had a rest and then a circle. {@code rough} tells up from down.
     */
    Optional<Vertical> ofCircles(Vector3 rough) {
        double sign = Math.signum(turned.dot(rough));
        return turnedAboutUp.norm() > LEAST_TURN
                ? Optional.of(new Vertical(
                        turnedAboutUp.unit().times(sign), turned.unit().times(sign)))
                : Optional.empty();
    }
}

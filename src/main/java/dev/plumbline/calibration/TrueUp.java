package dev.plumbline.calibration;

import dev.plumbline.estimation.Attitude;
import dev.plumbline.estimation.Estimator;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.correction.Calibration;
import dev.plumbline.imu.correction.Corrector;
import java.util.Optional;

/** Up, in the sensor's axes, as the estimator finds it. The force will not do: in a circle it leans inwards. */
final class TrueUp {
    private final Readings readings;
    private final Corrector corrector;
    private final Estimator estimator = Estimator.create(EstimatorSettings.defaults()
            .withMounting(new Mounting(Quaternion.IDENTITY))
            .withMagnetometer(false));
    private final ImuSample sample = new ImuSample();
    private int next;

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
        return attitude.status().isUsable()
                ? Optional.of(attitude.quaternion().inverse().rotate(Vector3.Z.times(-1)))
                : Optional.empty();
    }

    private Attitude update() {
        Vector3 rate = readings.gyro(next);
        Vector3 force = readings.accel(next);
        corrector.correct(sample.at(readings.time(next))
                .gyro(rate.x(), rate.y(), rate.z())
                .accel(force.x(), force.y(), force.z())
                .temperature(readings.temperature(next)));
        next++;
        return estimator.update(sample);
    }
}

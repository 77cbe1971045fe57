package dev.plumbline.imu.sensor;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;
import java.util.Objects;

/** Applies a calibration to samples in place, without allocating. */
public final class Corrector implements Stateful {
    /** A thermometer's noise would otherwise go straight into the gyro. */
    private static final double TEMPERATURE_SHARE = 0.02;

    private final Calibration calibration;
    private final Affine gyro;
    private final Vec3 value = new Vec3();
    private double temperature = Double.NaN;

    public Corrector(Calibration calibration) {
        this.calibration = calibration;
        gyro = Objects.requireNonNullElse(calibration.gyro(), Affine.NONE);
    }

    /** A corrector for that calibration, which goes on from this one's temperature. */
    public Corrector with(Calibration other) {
        Corrector next = new Corrector(other);
        next.temperature = temperature;
        return next;
    }

    /** What it now takes off a gyro that reads zero. */
    public Vector3 gyroOffset() {
        value.clear();
        takeOffWarming();
        apply(gyro);
        return value.scale(-1).toVector();
    }

    public void correct(ImuSample s) {
        if (Double.isFinite(s.temperature())) {
            temperature = Double.isNaN(temperature)
                    ? s.temperature()
                    : temperature + TEMPERATURE_SHARE * (s.temperature() - temperature);
        }
        if (calibration.gyro() != null || calibration.warming() != null) {
            value.set(s.gx(), s.gy(), s.gz());
            takeOffWarming();
            apply(gyro);
            s.correctedGyro(value.x, value.y, value.z);
        }
        if (calibration.accel() != null) {
            value.set(s.ax(), s.ay(), s.az());
            apply(calibration.accel());
            s.correctedAccel(value.x, value.y, value.z);
        }
        if (calibration.mag() != null
                && s.hasMag()
                && value.set(s.mx(), s.my(), s.mz()).normSquared() > 0) {
            apply(calibration.mag());
            s.mag(value.x, value.y, value.z);
        }
    }

    /** A measured offset is moved along the slope. Without one at a known temperature, the whole line is used. */
    private void takeOffWarming() {
        Calibration.Warming warming = calibration.warming();
        if (warming == null || Double.isNaN(temperature)) {
            return;
        }
        boolean anchored = !Double.isNaN(calibration.gyroTemperature());
        add(
                warming.slope(),
                (anchored ? warming.above(calibration.gyroTemperature()) : 0) - warming.above(temperature));
        if (!anchored) {
            add(warming.bias(), -1);
            add(gyro.offset(), 1);
        }
    }

    private void add(Vector3 v, double factor) {
        value.set(value.x + factor * v.x(), value.y + factor * v.y(), value.z + factor * v.z());
    }

    private void apply(Affine affine) {
        add(affine.offset(), -1);
        value.set(dot(affine.x()), dot(affine.y()), dot(affine.z()));
    }

    private double dot(Vector3 row) {
        return row.x() * value.x + row.y() * value.y + row.z() * value.z;
    }

    @Override
    public void transfer(StateTransfer state) {
        temperature = state.value("temperature", temperature);
    }
}

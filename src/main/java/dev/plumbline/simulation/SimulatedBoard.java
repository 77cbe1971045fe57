package dev.plumbline.simulation;

import dev.plumbline.geometry.Angle;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.imu.event.EventSink;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.sensor.Chip;
import java.util.Random;

/** A board lying face up with x forward on a moving vehicle, read at a steady rate. The same seed reads the same. */
public final class SimulatedBoard {
    /** The Earth's field at a middle northern latitude with no declination, north-east-down, µT. */
    public static final Vector3 FIELD = new Vector3(20, 0, 44);

    private static final Quaternion SENSOR_FROM_FRD =
            Mounting.FLU.frdFromSensor().inverse();
    private static final double GYRO_RANGE = Math.toRadians(2000);
    private static final double ACCEL_RANGE = 16 * ImuSample.GRAVITY;
    private static final double BIAS_WALK = 2e-5;
    private static final double MAG_NOISE = 0.6;
    private static final double MAG_HERTZ = 100;
    private static final double AIRSPEED_HERTZ = 10;
    private static final double GNSS_HERTZ = 5;
    private static final double GNSS_DELAY = 0.2;

    /** A piston engine's shake at its firing frequency, as amplitudes in m/s² and rad/s. */
    private static final double SHAKE_HERTZ = 43.3;

    private static final Vector3 SHAKE_FORCE = new Vector3(1.5, 2, 3);
    private static final Vector3 SHAKE_RATE = new Vector3(0.05, 0.04, 0.03);

    /** Each reading is the mean of this many parts of its step. */
    private static final int PARTS = 4;

    private final Trajectory trajectory;
    private final SimulatedChip simulated;
    private final double hertz;
    private final Random random;
    private final ImuSample sample = new ImuSample();
    private final AirData air = new AirData();
    private final GnssFix fix = new GnssFix();
    private Vector3 biasDrift = Vector3.ZERO;
    private long index = -1;

    public SimulatedBoard(Trajectory trajectory, SimulatedChip simulated, double hertz, long seed) {
        this.trajectory = trajectory;
        this.simulated = simulated;
        this.hertz = hertz;
        this.random = new Random(seed);
    }

    public Chip chip() {
        return simulated.chip();
    }

    public double hertz() {
        return hertz;
    }

    /** The true attitude at the time of the last sample. */
    public Quaternion truth() {
        return trajectory.attitude(time(index));
    }

    /** The next sample, which the call after it overwrites. */
    public ImuSample next() {
        double t = time(++index);
        sample.at(t);
        readInertial(t);
        sample.temperature(32 - 7 * Math.exp(-t / 200) + 0.05 * random.nextGaussian());
        if (chip().hasCompass() && isDue(MAG_HERTZ)) {
            Vector3 field = SENSOR_FROM_FRD.rotate(truth().inverse().rotate(FIELD));
            Vector3 mag = simulated.mag().apply(field).plus(noise(MAG_NOISE));
            sample.mag(mag.x(), mag.y(), mag.z());
        }
        air.clear();
        fix.at(t);
        if (isDue(AIRSPEED_HERTZ)) {
            air.set(t, Math.abs(trajectory.airspeed(t) + 0.3 * random.nextGaussian()));
        }
        if (trajectory.hasGnss() && isDue(GNSS_HERTZ)) {
            Vector3 velocity = trajectory.velocity(t - GNSS_DELAY).plus(noise(0.05));
            fix.groundSpeed(Math.hypot(velocity.x(), velocity.y()));
            fix.track(Angle.ofRadians(Math.atan2(velocity.y(), velocity.x())).radians());
        }
        return sample;
    }

    /** Hands over what the vehicle's receiver and pitot measured with the last sample, if anything. */
    public void deliverEvents(EventSink sink) {
        if (fix.hasVelocity()) {
            sink.accept(fix);
        }
        if (!Double.isNaN(air.airspeed())) {
            sink.accept(air);
        }
    }

    private void readInertial(double t) {
        double part = 1 / hertz / PARTS;
        Vector3 rate = Vector3.ZERO;
        Vector3 force = Vector3.ZERO;
        Quaternion before = trajectory.attitude(t - PARTS * part);
        for (int i = PARTS - 1; i >= 0; i--) {
            double end = t - i * part;
            Quaternion after = trajectory.attitude(end);
            Vector3 gained = trajectory
                    .velocity(end)
                    .minus(trajectory.velocity(end - part))
                    .minus(Vector3.Z.times(ImuSample.GRAVITY * part));
            rate = rate.plus(before.inverse().times(after).toRotationVector().times(hertz));
            force = force.plus(before.slerp(after, 0.5).inverse().rotate(gained).times(hertz));
            before = after;
        }
        double omega = 2 * Math.PI * SHAKE_HERTZ;
        double shake = trajectory.engine(t) * (Math.cos(omega * (t - 1 / hertz)) - Math.cos(omega * t)) * hertz / omega;
        biasDrift = biasDrift.plus(noise(BIAS_WALK / Math.sqrt(hertz)));
        Vector3 gyro = simulated
                .gyro()
                .apply(SENSOR_FROM_FRD.rotate(rate.plus(SHAKE_RATE.times(shake))))
                .plus(biasDrift)
                .plus(noise(chip().gyroNoise() * Math.sqrt(hertz)));
        Vector3 accel = simulated
                .accel()
                .apply(SENSOR_FROM_FRD.rotate(force.plus(SHAKE_FORCE.times(shake))))
                .plus(noise(chip().accelNoise() * Math.sqrt(hertz)));
        sample.gyro(clip(gyro.x(), GYRO_RANGE), clip(gyro.y(), GYRO_RANGE), clip(gyro.z(), GYRO_RANGE));
        sample.accel(clip(accel.x(), ACCEL_RANGE), clip(accel.y(), ACCEL_RANGE), clip(accel.z(), ACCEL_RANGE));
    }

    /** Whole microseconds, as a board's clock would give. */
    private double time(long count) {
        return Math.rint(count * 1e6 / hertz) / 1e6;
    }

    private boolean isDue(double readingHertz) {
        return Math.floor(index * readingHertz / hertz) != Math.floor((index - 1) * readingHertz / hertz);
    }

    private Vector3 noise(double sigma) {
        return new Vector3(random.nextGaussian(), random.nextGaussian(), random.nextGaussian()).times(sigma);
    }

    private static double clip(double value, double range) {
        return Math.max(-range, Math.min(range, value));
    }
}

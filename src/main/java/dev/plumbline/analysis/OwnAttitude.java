package dev.plumbline.analysis;

import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.event.Event;
import dev.plumbline.imu.event.LoggedAttitude;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.imu.units.UnbrokenClock;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.input.SampleSink;
import dev.plumbline.support.Failure;
import java.util.List;

/** Gathers the attitude that a log's own device worked out, from a pipeline's tap, and makes a reference of it. */
public final class OwnAttitude implements SampleSink {
    private final Calibration calibration;
    private final Track logged = new Track();
    private final ConventionFinder finder = new ConventionFinder();
    private final UnbrokenClock clock = new UnbrokenClock();
    private final LoggedAttitude waiting = new LoggedAttitude();
    private Mounting mounting = Mounting.FLU;
    private boolean isWaiting;
    private boolean stated = true;

    /** The calibration is the estimate's, whose levelling is part of the mounting. */
    public OwnAttitude(Calibration calibration) {
        this.calibration = calibration;
    }

    @Override
    public void onPlan(ReadingPlan plan) {
        mounting = calibration.mounting(plan.mounting());
    }

    @Override
    public void accept(Event event) {
        if (event instanceof LoggedAttitude attitude) {
            double size = attitude.rotation.dot(attitude.rotation);
            if (size > 0 && Double.isFinite(size)) {
                waiting.copyFrom(attitude).rotation.normalize();
                isWaiting = true;
            }
        }
    }

    @Override
    public void onSample(ImuSample sample) {
        double now = clock.follow(sample.time());
        finder.turn(sample);
        if (!isWaiting) {
            return;
        }
        isWaiting = false;
        stated &= waiting.northEastDown;
        logged.add(waiting.time() < sample.time() ? now - (sample.time() - waiting.time()) : now, waiting.rotation);
        if (!stated) {
            finder.judge(waiting.rotation, sample);
        }
    }

    public boolean isPresent() {
        return logged.size() > 0;
    }

    /** The turn from the sensor's axes to the vehicle's, as the estimator has it. */
    Mounting mounting() {
        return mounting;
    }

    /** Call once, after the last sample: what was gathered is turned into the vehicle's axes where it lies. */
    public Reference reference() {
        if (!isPresent()) {
            throw Failure.of("it carries no attitude of its own; give a table of attitudes as the reference");
        }
        List<Convention> best = stated ? List.of(Convention.NORTH_EAST_DOWN) : finder.best();
        if (best.isEmpty()) {
            throw Failure.of("its own attitude fits no convention: with z up or down, either way round and the scalar"
                    + " first or last, none makes the accelerometer point up and turns as the gyro does; check the"
                    + " units with 'plumbline inspect', and that the quaternion is in the sensor's axes");
        }
        Convention convention = best.get(0);
        Quat sensorFromFrd = Quat.of(mounting.frdFromSensor().inverse());
        Quat raw = new Quat();
        Quat read = new Quat();
        for (int row = 0; row < logged.size(); row++) {
            logged.set(row, convention.read(logged.get(row, raw), read).multiply(sensorFromFrd));
        }
        String how = stated
                ? "which it states to be north-east-down"
                : "which agrees with the sensors as " + convention.words()
                        + (best.size() > 1
                                ? " (it moves too little to rule out "
                                        + best.get(1).words() + ")"
                                : "")
                        + "; its north is not known, so heading is fitted";
        return new Reference(logged, true, stated, "the log's own attitude, " + how);
    }
}

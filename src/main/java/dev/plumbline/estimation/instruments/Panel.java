package dev.plumbline.estimation.instruments;

import dev.plumbline.estimation.Motion;
import dev.plumbline.estimation.core.Estimate;
import dev.plumbline.estimation.core.Instruments;
import dev.plumbline.estimation.strapdown.Reading;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.imu.event.EventSink;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.event.Pressure;
import dev.plumbline.imu.units.StandardAtmosphere;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** Fills an estimate's {@link Instruments} from the events and the upward acceleration. It allocates nothing. */
public final class Panel implements EventSink, Stateful {
    /** The filters take the acceleration in steps of at least this many seconds. */
    private static final double STEP_SECONDS = 0.019;

    /** No vehicle that carries such a board goes faster, m/s, and no barometer of this class reads beyond these, Pa. */
    private static final double MOST_SPEED = 1000;

    private static final double LEAST_PRESSURE = 500;
    private static final double MOST_PRESSURE = 130_000;

    /** Over about this long, in seconds, the waves average out of a boat's attitude. */
    private static final double HEEL_SECONDS = 5;

    private final Estimate estimate;
    private final Instruments shown;
    private final boolean boat;
    private final boolean guessed;
    private final FreshFix fix;
    private final Variometer barometric = new Variometer(0.4, 0.1);
    private final Variometer satellite = new Variometer(1.2, 1);
    private final Heave heave = new Heave();
    private double airspeedAt;
    private double pressureAt;

    /** Of the step so far: its length, and the upward speed that was gained in it. */
    private double seconds;

    private double gained;

    /** What the estimator took off the accelerometer at the last step, and what its changes of mind add up to, upwards. */
    private final Vec3 correction = new Vec3();

    private double rethought;
    private final Vec3 meanDown = new Vec3();
    private final Vec3 down = new Vec3();
    private final Vec3 vector = new Vec3();

    public Panel(Estimate estimate, Motion motion) {
        this.estimate = estimate;
        shown = estimate.instruments;
        fix = new FreshFix(shown.fix);
        boat = motion == Motion.BOAT;
        guessed = motion == Motion.AUTO;
    }

    @Override
    public void onFix(GnssFix newer) {
        fix.take(newer, newer.time());
        if (newer.hasAltitude()) {
            satellite.measure(newer.altitude(), ahead(newer.time()));
        }
    }

    @Override
    public void onAirData(AirData air) {
        if (Math.abs(air.airspeed()) < MOST_SPEED) {
            shown.airspeed = Math.max(0, air.airspeed());
            airspeedAt = air.time();
        }
    }

    @Override
    public void onPressure(Pressure reading) {
        if (reading.pascals() > LEAST_PRESSURE && reading.pascals() < MOST_PRESSURE) {
            shown.pressure = reading.pascals();
            shown.pressureAltitude = StandardAtmosphere.altitude(reading.pascals());
            pressureAt = reading.time();
            barometric.measure(shown.pressureAltitude, ahead(reading.time()));
        }
    }

    /** From the end of the last step to an event, which comes before its sample. */
    private double ahead(double time) {
        return time - estimate.time + seconds;
    }

    /** Call once the estimate is of this reading. {@code bridged} is whether the gyro carried it there from the last. */
    public void update(Reading reading, boolean bridged) {
        double now = reading.time;
        if (!bridged) {
            fix.restartAt(now);
        }
        fix.expire(now);
        if (!(now >= airspeedAt && now - airspeedAt <= Instruments.FRESH_SECONDS)) {
            shown.airspeed = Double.NaN;
        }
        if (!(now >= pressureAt && now - pressureAt <= Instruments.FRESH_SECONDS)) {
            shown.pressure = shown.pressureAltitude = Double.NaN;
        }
        if (bridged && estimate.status().isUsable()) {
            integrate(reading);
        } else {
            barometric.stop();
            satellite.stop();
            heave.restart();
            meanDown.clear();
            seconds = gained = 0;
            shown.climb = shown.heave = Double.NaN;
        }
        if (!barometric.isRunning() || Double.isNaN(barometric.climb())) {
            shown.climb = shown.fix.hasVerticalSpeed() ? shown.fix.verticalSpeed() : satellite.climb();
        }
    }

    private void integrate(Reading reading) {
        Quat q = estimate.nedFromBody;
        down.set(2 * (q.x * q.z - q.w * q.y), 2 * (q.y * q.z + q.w * q.x), 1 - 2 * (q.x * q.x + q.y * q.y));
        seconds += reading.seconds;
        gained -= (down.dot(estimate.force) + ImuSample.GRAVITY) * reading.seconds;
        if (seconds >= STEP_SECONDS) {
            // When the estimator changes its mind about the accelerometer, the boat has not moved.
            vector.set(reading.force).subtract(estimate.force);
            rethought += meanDown.dot(vector) - meanDown.dot(correction);
            correction.set(vector);
            meanDown.follow(down, meanDown.normSquared() == 0 ? 1 : Math.min(1, seconds / HEEL_SECONDS));
            double acceleration = gained / seconds - rethought;
            barometric.advance(acceleration, seconds);
            satellite.advance(acceleration, seconds);
            heave.advance(acceleration, seconds);
            seconds = gained = 0;
            shown.climb = barometric.climb();
        }
        shown.heave = boat || (guessed && estimate.motion == Motion.BOAT) ? heave.metres(seconds) : Double.NaN;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("fix", fix);
        state.part("barometric", barometric);
        state.part("satellite", satellite);
        state.part("heave", heave);
        state.part("correction", correction);
        state.part("mean down", meanDown);
        airspeedAt = state.value("airspeed at", airspeedAt);
        pressureAt = state.value("pressure at", pressureAt);
        seconds = state.value("seconds", seconds);
        gained = state.value("gained", gained);
        rethought = state.value("rethought", rethought);
    }
}

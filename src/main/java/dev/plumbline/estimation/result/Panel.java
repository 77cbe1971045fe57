package dev.plumbline.estimation.result;

import dev.plumbline.estimation.Motion;
import dev.plumbline.estimation.constants.Physics;
import dev.plumbline.estimation.strapdown.Reading;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.imu.event.Event;
import dev.plumbline.imu.event.EventSink;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.event.Pressure;
import dev.plumbline.imu.units.StandardAtmosphere;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** Fills an estimate's {@link Instruments} from the events and the upward acceleration. It allocates nothing. */
public final class Panel implements EventSink, Stateful {
    /** The filters take the acceleration in steps of at least this many seconds. */
    private static final double STEP_SECONDS = 0.039;

    private static final double LEAST_PRESSURE = 500;
    private static final double MOST_PRESSURE = 130_000;

    /** A longer step, in seconds, cannot follow a wave. */
    private static final double LONGEST_WAVE_STEP = 0.5;

    private final Estimate estimate;
    private final Instruments shown;
    private final boolean boat;

    /** A boat takes a while to be recognised, and its heave to settle, so they do so together. */
    private final boolean mayFloat;

    private final FreshFix fix;
    private final Variometer barometric = new Variometer(0.4, 0.1);
    private final Variometer satellite = new Variometer(1.2, 1);
    private final Lift lift = new Lift();
    private final Heave heave = new Heave();
    private double airspeedAt;
    private double pressureAt;

    private boolean heaving;

    /** Of the step so far: its length, and the integrals of the rate, the corrected force and the raw force. */
    private double seconds;

    private final Vec3 rate = new Vec3();
    private final Vec3 force = new Vec3();
    private final Vec3 raw = new Vec3();
    private final Vec3 down = new Vec3();

    public Panel(Estimate estimate, Motion motion) {
        this.estimate = estimate;
        shown = estimate.instruments;
        fix = new FreshFix(shown.fix);
        boat = motion == Motion.BOAT;
        mayFloat = boat || motion == Motion.AUTO;
    }

    @Override
    public void accept(Event event) {
        if (event instanceof GnssFix newer) {
            onFix(newer);
        } else if (event instanceof AirData air) {
            onAirData(air);
        } else if (event instanceof Pressure reading) {
            onPressure(reading);
        }
    }

    private void onFix(GnssFix newer) {
        fix.take(newer, newer.time());
        if (newer.hasAltitude()) {
            satellite.measure(newer.altitude(), ahead(newer.time()));
        }
    }

    private void onAirData(AirData air) {
        if (Math.abs(air.airspeed()) < Physics.MOST_SPEED) {
            shown.airspeed = Math.max(0, air.airspeed());
            airspeedAt = air.time();
        }
    }

    private void onPressure(Pressure reading) {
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
            heaving = false;
            beginStep();
            shown.climb = shown.heave = Double.NaN;
        }
        if (!barometric.isRunning() || Double.isNaN(barometric.climb())) {
            shown.climb = shown.fix.hasVerticalSpeed() ? shown.fix.verticalSpeed() : satellite.climb();
        }
    }

    private void integrate(Reading reading) {
        seconds += reading.seconds;
        rate.addScaled(estimate.rate, reading.seconds);
        force.addScaled(estimate.force, reading.seconds);
        raw.addScaled(reading.force, reading.seconds);
        if (seconds >= STEP_SECONDS) {
            step();
            beginStep();
        }
        shown.heave = heaving && (boat || estimate.motion == Motion.BOAT) ? heave.metres(seconds) : Double.NaN;
    }

    private void step() {
        if (!mayFloat && !barometric.isRunning() && !satellite.isRunning()) {
            return;
        }
        down.set(0, 0, 1).rotateBack(estimate.nedFromBody);
        double acceleration = -down.dot(force) / seconds - ImuSample.GRAVITY;
        barometric.advance(acceleration, seconds);
        satellite.advance(acceleration, seconds);
        shown.climb = barometric.climb();
        if (!heaving) {
            lift.restart(down);
            heave.restart();
        }
        heaving = mayFloat && seconds < LONGEST_WAVE_STEP;
        if (heaving) {
            heave.advance(lift.advance(rate.scale(1 / seconds), raw.scale(1 / seconds), seconds), lift.up, seconds);
        }
    }

    private void beginStep() {
        seconds = 0;
        rate.clear();
        force.clear();
        raw.clear();
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("fix", fix);
        state.part("barometric", barometric);
        state.part("satellite", satellite);
        state.part("heave", heave);
        state.part("lift", lift);
        state.part("rate", rate);
        state.part("force", force);
        state.part("raw", raw);
        airspeedAt = state.value("airspeed at", airspeedAt);
        pressureAt = state.value("pressure at", pressureAt);
        seconds = state.value("seconds", seconds);
        heaving = state.value("heaving", heaving);
    }
}

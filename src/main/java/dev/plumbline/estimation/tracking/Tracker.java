package dev.plumbline.estimation.tracking;

import dev.plumbline.estimation.Estimator;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Learned;
import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.constants.FittedModel;
import dev.plumbline.estimation.constants.Physics;
import dev.plumbline.estimation.heading.EarthField;
import dev.plumbline.estimation.heading.LocalField;
import dev.plumbline.estimation.integrity.ClockWatch;
import dev.plumbline.estimation.integrity.SensorWatch;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.estimation.result.Panel;
import dev.plumbline.estimation.strapdown.Reading;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.imu.event.Event;
import dev.plumbline.imu.event.EventSink;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.event.ScalarEvent;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;
import java.util.Optional;

/** The estimator around a filter: it mounts each sample, times it, watches it, and moves the needles. */
public final class Tracker implements EventSink, Stateful {
    private static final double NEEDLE_SECONDS = 0.3;
    private static final double VIBRATION_SECONDS = 1;

    private final AttitudeFilter filter;
    private final Reading reading;
    private final SensorWatch watch;
    private final Estimate estimate = new Estimate();
    private final Recalibration recalibration;
    private final ClockWatch clock = new ClockWatch();
    private final HeadingDatum datum = new HeadingDatum();
    private final LevelTrim trim = new LevelTrim();
    private boolean realigning;
    private final Panel panel;
    private final LocalField local;
    private final Vec3 lastChange = new Vec3();
    private final GnssFix fix = new GnssFix();

    /** The tilt that an accelerometer too far off to be learned may pass for, rad. */
    private final double leastTiltSigma;

    public Tracker(EstimatorSettings settings) {
        this(
                settings,
                switch (settings.filter()) {
                    case ADAPTIVE -> new AdaptiveFilter(settings, AdaptiveFilter.Witness.NONE);
                    case CLASSIC -> new ClassicFilter(settings);
                });
    }

    public Tracker(EstimatorSettings settings, AttitudeFilter filter) {
        this.filter = filter;
        reading = new Reading(settings);
        recalibration = new Recalibration(Quat.of(settings.mounting().frdFromSensor()));
        leastTiltSigma = (settings.sensor().accelBias() - FittedModel.MOST_LEARNABLE_OFFSET) / ImuSample.GRAVITY;
        watch = new SensorWatch(settings.noiseless(), estimate.bias);
        panel = new Panel(estimate, settings.motion());
        local = new LocalField(settings);
        if (local.field.isKnown()) {
            filter.expectField(local.field);
        }
    }

    public EarthField earthField() {
        return local.field;
    }

    /** Whether the last sample itself was clipped; the reason outlasts that. */
    public boolean isGyroClipped() {
        return watch.isGyroClipped();
    }

    public boolean isAccelClipped() {
        return watch.isAccelClipped();
    }

    /** Call before the first sample. */
    public void recall(Learned learned) {
        filter.recall(learned);
    }

    public Optional<Learned> learned() {
        return recalibration.convert(estimate).learned();
    }

    /** See {@link Estimate#travelling}. */
    public boolean isTravelling() {
        return estimate.travelling;
    }

    /** Carries on with that mounting, and with samples that have that much more taken off the gyro, in its own axes. */
    public void recalibrate(Mounting mounting, Vector3 moreGyroOffset) {
        recalibration.change(Quat.of(mounting.frdFromSensor()), Vec3.of(moreGyroOffset));
    }

    /** The mounting was found from that force, in the sensor's axes, which is to go on reading level. */
    public void holdLevel(Vector3 force) {
        trim.hold(recalibration.fromSensor(Vec3.of(force)));
    }

    /** The turn that this now takes, from the reported axes to the filter's. */
    public Quaternion levelTrim() {
        return trim.turn.toQuaternion();
    }

    /** See {@link Estimator#reset}. */
    public void realign() {
        realigning = true;
    }

    /** See {@link Estimator#setHeadingDegrees}. Only a library's user does either, so no recording keeps them. */
    public void setHeading(double radians) {
        datum.set(radians);
    }

    public void trustCompass() {
        filter.trustCompass();
    }

    /** Each of the samples' seconds lasts this many true ones. The estimate's time stays the sample's own. */
    public void scaleTime(double scale) {
        estimate.clockScale = scale;
    }

    /** The module reports a still gyro as exact zeros, so that a whole reading may well repeat. */
    public void expectZeroedGyro() {
        watch.expectZeroedGyro();
    }

    /** The input knows its ranges and marks each sample that reaches them, so nothing else is clipping. */
    public void trustClipMarks() {
        watch.trustClipMarks();
    }

    @Override
    public void accept(Event event) {
        panel.accept(event);
        if (event instanceof GnssFix given) {
            acceptFix(given);
        } else if (event instanceof ScalarEvent given && isBelievable(given) && isCurrent(given.time())) {
            filter.accept(given);
        }
    }

    /** The filter gets no fix without a believable speed; any other part that is beyond belief is taken as missing. */
    private void acceptFix(GnssFix given) {
        if (local.follow(given)) {
            filter.expectField(local.field);
        }
        if (Math.abs(given.groundSpeed()) < Physics.MOST_SPEED && isCurrent(given.time())) {
            filter.accept(fix.time(given.time())
                    .groundSpeed(Math.abs(given.groundSpeed()))
                    .track(within(given.track(), 4 * Math.PI))
                    .verticalSpeed(within(given.verticalSpeed(), Physics.MOST_SPEED))
                    .variation(within(given.variation(), Math.PI)));
        }
    }

    private static boolean isBelievable(ScalarEvent event) {
        return event instanceof AirData air
                ? Math.abs(air.airspeed()) < Physics.MOST_SPEED
                : Double.isFinite(event.value());
    }

    /** Whether an event is near enough to the last sample for the gyro to carry it there. */
    private boolean isCurrent(double time) {
        return time == estimate.time || SensorWatch.isBridged(Math.abs(time - estimate.time));
    }

    private static double within(double value, double most) {
        return Math.abs(value) <= most ? value : Double.NaN;
    }

    /** See {@link Estimator#update}. */
    public Estimate update(ImuSample sample) {
        advance(sample);
        return recalibration.convert(estimate);
    }

    private void advance(ImuSample sample) {
        double step = (sample.time() - estimate.time) * estimate.clockScale;
        if (!sample.isPlausible() || !Double.isFinite(sample.time())) {
            estimate.flag(Reason.NO_DATA, true);
            return;
        }
        if (step == 0) {
            estimate.flag(Reason.BAD_CLOCK, clock.repeat());
            return;
        }
        boolean broken = clock.advance(step) || realigning;
        realigning = false;
        reading.set(sample, SensorWatch.isBridged(step) && !broken ? step : 0);
        recalibration.undo(reading);
        SensorWatch.Next next = watch.watch(sample, reading);
        boolean bridged = next == SensorWatch.Next.ADVANCE;
        if (bridged) {
            if (watch.missedTurn + watch.missedSpeed > 0) {
                filter.addMissed(watch.missedTurn, watch.missedSpeed);
            }
            filter.advance(reading);
        } else {
            if (next == SensorWatch.Next.ALIGN_AND_FORGET) {
                filter.forgetLately();
            }
            filter.align(reading);
        }
        describe(bridged);
    }

    private void describe(boolean bridged) {
        estimate.time = reading.time;
        estimate.reasonBits = 0;
        filter.describe(estimate);
        trim.apply(filter, estimate);
        datum.apply(estimate);
        watch.describe(estimate);
        estimate.flag(Reason.BAD_CLOCK, clock.isLeaping());
        if (estimate.tiltSigma < leastTiltSigma) {
            estimate.tiltSigma = leastTiltSigma;
        }
        estimate.judgeTilt();
        if (reading.hasField) {
            estimate.field.set(reading.field);
        }
        if (!Double.isNaN(reading.temperature)) {
            estimate.temperature = reading.temperature;
        }
        moveNeedles(bridged ? reading.seconds : Double.POSITIVE_INFINITY);
        panel.update(reading, bridged);
    }

    private void moveNeedles(double step) {
        double share = step < NEEDLE_SECONDS ? step * (1 / NEEDLE_SECONDS) : 1;
        estimate.dampedRate.follow(estimate.rate, share);
        estimate.dampedForce.follow(estimate.force, share);
        if (step < VIBRATION_SECONDS) {
            // The second difference ignores smooth motion; white noise comes out of it six times as strong.
            double shake = reading.forceChange.distanceSquared(lastChange) * (1.0 / 6);
            estimate.vibrationSquared += step / VIBRATION_SECONDS * (shake - estimate.vibrationSquared);
            lastChange.set(reading.forceChange);
        }
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("filter", filter);
        state.part("reading", reading);
        state.part("watch", watch);
        state.part("estimate", estimate);
        state.part("recalibration", recalibration);
        state.part("trim", trim);
        state.part("clock", clock);
        state.part("panel", panel);
        state.part("local", local);
        state.part("last change", lastChange);
    }
}

package dev.plumbline.estimation.core;

import dev.plumbline.estimation.Estimator;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.adaptive.AdaptiveFilter;
import dev.plumbline.estimation.classic.ClassicFilter;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.imu.event.EventSink;
import dev.plumbline.imu.event.GnssFix;
import java.util.Optional;

/** The estimator around a filter: it mounts each sample, times it, watches it, and settles the status. */
public final class Tracker implements Estimator, EventSink {

    /** After a longer break nothing is known of the attitude. */
    private static final double LONGEST_BRIDGED_SECONDS = 2;

    /** How fast a turn or a push may begin unseen, even from rest: rad/s², m/s³. */
    private static final double UNSEEN_TURN = 0.3;

    private static final double UNSEEN_PUSH = 3;

    private static final double NEEDLE_SECONDS = 0.3;
    private static final double VIBRATION_SECONDS = 1;

    private final AttitudeFilter filter;
    private final Reading reading;
    private final SensorWatch watch;
    private final Estimate estimate = new Estimate();
    private final StepWatch steps = new StepWatch();
    private final Vec3 lastChange = new Vec3();
    private final GnssFix fix = new GnssFix();
    private final AirData air = new AirData();

    public Tracker(EstimatorSettings settings) {
        this(
                settings,
                switch (settings.filter()) {
                    case ADAPTIVE -> new AdaptiveFilter(settings);
                    case CLASSIC -> new ClassicFilter(settings);
                });
    }

    public Tracker(EstimatorSettings settings, AttitudeFilter filter) {
        this.filter = filter;
        reading = new Reading(settings);
        watch = new SensorWatch(settings.noiseless(), estimate.bias);
    }

    /** Whether the last sample itself was clipped; the reason outlasts that. */
    public boolean isGyroClipped() {
        return watch.gyroClipped;
    }

    public boolean isAccelClipped() {
        return watch.accelClipped;
    }

    /** Call before the first sample. */
    public void recall(Learned learned) {
        filter.recall(learned);
    }

    public Optional<Learned> learned() {
        return Learned.from(estimate);
    }

    /** Each of the samples' seconds lasts this many true ones. The estimate's time stays the sample's own. */
    public void scaleTime(double scale) {
        estimate.clockScale = scale;
    }

    /** The module reports a still gyro as exact zeros, so that a whole reading may well repeat. */
    public void expectZeroedGyro() {
        watch.stuck.expectZeroedGyro();
    }

    @Override
    public void onFix(GnssFix value) {
        fix.copyFrom(value);
    }

    @Override
    public void onAirData(AirData value) {
        air.copyFrom(value);
    }

    @Override
    public Estimate update(ImuSample sample) {
        double step = (sample.time() - estimate.time) * estimate.clockScale;
        if (!sample.isPlausible() || !Double.isFinite(sample.time())) {
            estimate.flag(Reason.NO_DATA, true);
            return estimate;
        }
        if (step == 0) {
            return estimate;
        }
        boolean bridged = step > 0 && step <= LONGEST_BRIDGED_SECONDS;
        boolean showedGravity = watch.showsGravity;
        double stuckBefore = watch.stuck.stuckSeconds();
        reading.set(sample, bridged ? step : 0);
        if (Math.abs(fix.groundSpeed()) < 1000) {
            reading.groundSpeed = fix.groundSpeed();
            reading.track = fix.track();
            reading.variation = fix.variation();
        }
        if (Math.abs(air.airspeed()) < 1000) {
            reading.airspeed = air.airspeed();
        }
        fix.at(Double.NaN);
        air.at(Double.NaN);
        watch.watch(sample, reading);
        double stuckSeconds = watch.stuck.stuckSeconds() > 0 ? 0 : stuckBefore;
        if (!bridged || stuckSeconds > LONGEST_BRIDGED_SECONDS || (!showedGravity && watch.showsGravity)) {
            filter.align(reading);
            bridged = false;
        } else {
            doubtWhatWasMissed(stuckSeconds);
            filter.advance(reading);
        }
        describe(bridged);
        return estimate;
    }

    private void doubtWhatWasMissed(double stuckSeconds) {
        double step = reading.seconds;
        if (steps.isGap(step, stuckSeconds > 0)) {
            double blind = step + stuckSeconds;
            double turn = Math.sqrt(reading.rateChangeSquared) + UNSEEN_TURN * blind;
            double push = reading.forceChange.norm() + UNSEEN_PUSH * blind;
            filter.doubt(turn * blind / 2, push * blind / 2);
        } else if (watch.wildJump > 0) {
            filter.doubt(watch.wildJump * step, 0);
        }
        // How far past its range a sensor went is unknown; a flick or a knock easily doubles it.
        if (watch.gyroClipped) {
            filter.doubt(reading.rate.norm() * step, 0);
        }
        if (watch.accelClipped) {
            filter.doubt(0, reading.force.norm() * step);
        }
    }

    private void describe(boolean bridged) {
        estimate.time = reading.time;
        estimate.reasonBits = 0;
        filter.describe(estimate);
        watch.describe(estimate);
        steps.describe(estimate);
        estimate.judgeTilt();
        if (reading.hasField) {
            estimate.field.set(reading.field);
        }
        if (!Double.isNaN(reading.temperature)) {
            estimate.temperature = reading.temperature;
        }
        moveNeedles(bridged ? reading.seconds : Double.POSITIVE_INFINITY);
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
}

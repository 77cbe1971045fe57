package dev.plumbline.estimation.core;

import dev.plumbline.estimation.Estimator;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.adaptive.AdaptiveFilter;
import dev.plumbline.estimation.classic.ClassicFilter;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;

/** The estimator around a filter: it mounts each sample, times it, watches it, and settles the status. */
public final class Tracker implements Estimator {
    /** A step this many times the usual one, and at least this long, is a gap. */
    private static final double GAP_IN_STEPS = 3.5;

    private static final double SHORTEST_GAP_SECONDS = 0.05;
    private static final double GAP_REASON_SECONDS = 1;

    /** Batches that come less often than corrections do are as bad as gaps. */
    private static final double LONGEST_BATCH_SECONDS = 0.1;

    /** The usual step is a mean over about twenty. */
    private static final double STEP_SHARE = 0.05;

    /** After a longer break nothing is known of the attitude. */
    private static final double LONGEST_BRIDGED_SECONDS = 2;

    /** Slower than about 8 Hz, the gyro misses too much. */
    private static final double SLOWEST_STEP = 0.125;

    /** How fast a turn or a push may begin unseen, even from rest: rad/s², m/s³. */
    private static final double UNSEEN_TURN = 0.3;

    private static final double UNSEEN_PUSH = 3;

    private static final double NEEDLE_SECONDS = 0.3;
    private static final double VIBRATION_SECONDS = 1;

    private final AttitudeFilter filter;
    private final Reading reading;
    private final SensorWatch watch;
    private final Estimate estimate = new Estimate();
    private final Vec3 lastRate = new Vec3();
    private final Vec3 lastForce = new Vec3();
    private final Vec3 lastChange = new Vec3();
    private final Vec3 change = new Vec3();
    private double usualStep;

    /** The time that the samples of this batch stand for, beyond what their stamps say. */
    private double batched;

    private double sinceGap = GAP_REASON_SECONDS;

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
        watch = new SensorWatch(settings.noiseless());
    }

    /** Whether the last sample itself was clipped; the reason outlasts that. */
    public boolean isGyroClipped() {
        return watch.gyroClippedNow();
    }

    public boolean isAccelClipped() {
        return watch.accelClippedNow();
    }

    /** Call before the first sample. */
    public void recall(Learned learned) {
        filter.recall(learned);
    }

    /** Each of the samples' seconds lasts this many true ones. The estimate's time stays the sample's own. */
    public void scaleTime(double scale) {
        estimate.clockScale = scale;
    }

    /** The module reports a still gyro as exact zeros, so that a whole reading may well repeat. */
    public void expectZeroedGyro() {
        watch.expectZeroedGyro();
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
        boolean wasBlind = !watch.showsGravity();
        double stuckSeconds = watch.isStuck() ? watch.frozenSeconds() : 0;
        reading.set(sample, bridged ? step : 0);
        watch.watch(sample, reading);
        if (watch.isStuck()) {
            stuckSeconds = 0;
        }
        if (!bridged || stuckSeconds > LONGEST_BRIDGED_SECONDS || (wasBlind && watch.showsGravity())) {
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
        sinceGap += step;
        boolean gap = usualStep > 0 && step - batched > Math.max(SHORTEST_GAP_SECONDS, GAP_IN_STEPS * usualStep);
        if (gap || stuckSeconds > 0) {
            double blind = step + stuckSeconds;
            double turn = Math.sqrt(reading.rate.distanceSquared(lastRate)) + UNSEEN_TURN * blind;
            double push = Math.sqrt(reading.force.distanceSquared(lastForce)) + UNSEEN_PUSH * blind;
            filter.doubt(turn * blind / 2, push * blind / 2);
            sinceGap = 0;
        } else if (watch.wildJump() > 0) {
            filter.doubt(watch.wildJump() * step, 0);
        }
        // How far past its range a sensor went is unknown; a flick or a knock easily doubles it.
        if (watch.gyroClippedNow()) {
            filter.doubt(reading.rate.norm() * step, 0);
        }
        if (watch.accelClippedNow()) {
            filter.doubt(0, reading.force.norm() * step);
        }
        learnStep(step);
    }

    /** Samples that are stamped in batches come too soon, and the long step to the next batch makes up for it. */
    private void learnStep(double step) {
        boolean early = step * GAP_IN_STEPS < usualStep;
        batched = early ? Math.min(LONGEST_BATCH_SECONDS, batched + usualStep - step) : 0;
        double counted = Math.min(step, Math.max(LONGEST_BATCH_SECONDS, GAP_IN_STEPS * usualStep));
        usualStep = usualStep == 0 ? step : usualStep + STEP_SHARE * (counted - usualStep);
    }

    private void describe(boolean bridged) {
        estimate.time = reading.time;
        estimate.reasonBits = 0;
        filter.describe(estimate);
        watch.describe(estimate);
        estimate.flag(Reason.GAP, sinceGap < GAP_REASON_SECONDS);
        estimate.flag(Reason.LOW_RATE, usualStep > SLOWEST_STEP);
        estimate.judgeTilt();
        if (reading.hasField) {
            estimate.field.set(reading.field);
        }
        if (!Double.isNaN(reading.temperature)) {
            estimate.temperature = reading.temperature;
        }
        double step = reading.seconds;
        double share = bridged ? Math.min(1, step / NEEDLE_SECONDS) : 1;
        estimate.dampedRate.follow(estimate.rate, share);
        estimate.dampedForce.follow(estimate.force, share);
        if (bridged) {
            // The second difference ignores smooth motion; white noise comes out of it six times as strong.
            double shake = change.set(reading.force).subtract(lastForce).distanceSquared(lastChange) / 6;
            estimate.vibrationSquared += Math.min(1, step / VIBRATION_SECONDS) * (shake - estimate.vibrationSquared);
            lastChange.set(change);
        }
        lastRate.set(reading.rate);
        lastForce.set(reading.force);
    }
}

package dev.plumbline.estimation.integrity;

import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.core.Estimate;
import dev.plumbline.estimation.strapdown.Reading;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * Judges the raw readings, whatever the filter: stuck, clipped, corrupt, missing, or not showing gravity. It also says
 * how much motion may have been missed meanwhile.
 */
public final class SensorWatch implements Stateful {
    /** After a longer break nothing is known of the attitude. */
    private static final double LONGEST_BRIDGED_SECONDS = 2;

    /** How fast a turn or a push may begin unseen, even from rest: rad/s², m/s³. */
    private static final double UNSEEN_TURN = 0.3;

    private static final double UNSEEN_PUSH = 3;

    /** The estimate of a peak that was cut off is good to this share of itself. */
    private static final double CLIP_ERROR = 0.5;

    /** A jump between samples is corrupt beyond this, in rad/s, plus four times the largest jump of the last second. */
    private static final double LEAST_JUMP = 3;

    /** Nothing that carries such a board averages outside 0.25 to 5 g for this long, a parabolic flight included. */
    private static final double GRAVITY_SECONDS = 20;

    /** Variances of what this sample missed: rad², (m/s)². */
    public double missedTurn;

    public double missedSpeed;

    private final boolean noiseless;
    private final StuckWatch stuck;
    private final StepWatch steps = new StepWatch();
    private final SensorClips gyroClips;
    private final SensorClips accelClips;
    private boolean showsGravity;
    private double usualJump;
    private double meanForce;
    private double watchedSeconds;

    /** A sensor with no noise may repeat itself and jump, so only its own marks of clipping count. */
    public SensorWatch(boolean noiseless, Vec3 gyroBias) {
        this.noiseless = noiseless;
        stuck = new StuckWatch(gyroBias);
        // A little under the smallest ranges that chips offer, 125°/s and 2 g.
        gyroClips = new SensorClips(noiseless ? Double.POSITIVE_INFINITY : Math.toRadians(100));
        accelClips = new SensorClips(noiseless ? Double.POSITIVE_INFINITY : 1.4 * ImuSample.GRAVITY);
    }

    /** Whether the gyro can carry the attitude across a step that long. */
    public static boolean isBridged(double step) {
        return step > 0 && step <= LONGEST_BRIDGED_SECONDS;
    }

    /** Watches a sample and its reading, whose step is 0 after a break. Returns whether the attitude survives it. */
    public boolean watch(ImuSample s, Reading reading) {
        double seconds = reading.seconds;
        boolean showedGravity = showsGravity;
        double stuckBefore = stuck.stuckSeconds();
        boolean held = reading.rateChangeSquared == 0 && reading.forceChange.normSquared() == 0;
        gyroClips.watch(s.gx(), s.gy(), s.gz(), seconds, s.gyroClipped(), held);
        accelClips.watch(s.ax(), s.ay(), s.az(), seconds, s.accelClipped(), held);
        missedTurn = CLIP_ERROR * CLIP_ERROR * gyroClips.newlyLostSquared;
        missedSpeed = CLIP_ERROR * CLIP_ERROR * accelClips.newlyLostSquared;
        if (!noiseless) {
            stuck.watch(reading);
            watchJump(reading);
        }
        watchGravity(reading.force.norm(), seconds);
        double blind = stuck.stuckSeconds() > 0 ? 0 : stuckBefore;
        if (seconds == 0 || blind > LONGEST_BRIDGED_SECONDS || (showsGravity && !showedGravity)) {
            return false;
        }
        if (steps.isGap(seconds, blind > 0)) {
            blind += seconds;
            double turn = (Math.sqrt(reading.rateChangeSquared) + UNSEEN_TURN * blind) * blind / 2;
            double push = (reading.forceChange.norm() + UNSEEN_PUSH * blind) * blind / 2;
            missedTurn += turn * turn;
            missedSpeed += push * push;
        }
        return true;
    }

    /** Adds to the reading any peak that clipping cut off just before it. */
    public void restorePeaks(Reading reading) {
        if (gyroClips.lostSquared + accelClips.lostSquared > 0) {
            reading.add(gyroClips.restored, accelClips.restored);
        }
    }

    private void watchJump(Reading reading) {
        double jump = reading.seconds == 0 ? 0 : Math.sqrt(reading.rateChangeSquared);
        if (jump > LEAST_JUMP + 4 * usualJump) {
            missedTurn += reading.rateChangeSquared * reading.seconds * reading.seconds;
        }
        usualJump /= 1 + reading.seconds;
        usualJump = jump > usualJump ? jump : usualJump;
    }

    private void watchGravity(double force, double seconds) {
        double g = force / ImuSample.GRAVITY;
        watchedSeconds += watchedSeconds < GRAVITY_SECONDS ? seconds : 0;
        double share = seconds >= watchedSeconds ? 1 : seconds / watchedSeconds;
        meanForce += share * ((g < 10 ? g : 10) - meanForce);
        showsGravity = meanForce > 0.25 && meanForce < 5;
    }

    /** Whether the last sample itself was clipped; the reason outlasts that. */
    public boolean isGyroClipped() {
        return gyroClips.clipped;
    }

    public boolean isAccelClipped() {
        return accelClips.clipped;
    }

    /** The module reports a still gyro as exact zeros, so that a whole reading may well repeat. */
    public void expectZeroedGyro() {
        stuck.expectZeroedGyro();
    }

    public void describe(Estimate estimate) {
        estimate.flag(Reason.STUCK, stuck.stuckSeconds() > 0);
        estimate.flag(Reason.NO_GRAVITY, !showsGravity);
        estimate.flag(Reason.GYRO_CLIPPED, gyroClips.isRecent());
        estimate.flag(Reason.ACCEL_CLIPPED, accelClips.isRecent());
        steps.describe(estimate);
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("stuck", stuck);
        state.part("steps", steps);
        state.part("gyro clips", gyroClips);
        state.part("accel clips", accelClips);
        showsGravity = state.value("shows gravity", showsGravity);
        usualJump = state.value("usual jump", usualJump);
        meanForce = state.value("mean force", meanForce);
        watchedSeconds = state.value("watched seconds", watchedSeconds);
    }
}

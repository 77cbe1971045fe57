package dev.plumbline.estimation.integrity;

import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.constants.Physics;
import dev.plumbline.estimation.constants.Policy;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.estimation.strapdown.Reading;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * Stands between the sensor and the filter. It has the readings judged, mends what can be mended, and says how much
 * motion may have been missed: in a gap, under a clipped peak, or while an axis had failed.
 */
public final class SensorWatch implements Stateful {
    /** What is to be done with a sample. */
    public enum Next {
        /** Go on from the sample before. */
        ADVANCE,
        /** The attitude is lost: start again from this one. */
        ALIGN,
        /** The same, after a fault that may have been learned from before it was found. */
        ALIGN_AND_FORGET
    }

    /** Variances of what this sample missed: rad², (m/s)². */
    public double missedTurn;

    public double missedSpeed;

    private final boolean noiseless;
    private final Health health;
    private final GravityWatch gravity = new GravityWatch();
    private final StepWatch steps = new StepWatch();
    private final Sensor gyro;
    private final Sensor accelerometer;
    private boolean rangeDeclared;

    /** For how long the readings have been of no use, and whether that leaves the attitude unknown. */
    private double blindSeconds;

    private boolean lost;

    /** A sensor with no noise may repeat itself and jump, so only its own marks of clipping count. */
    public SensorWatch(boolean noiseless, Vec3 gyroBias) {
        this.noiseless = noiseless;
        rangeDeclared = noiseless;
        health = new Health(gyroBias);
        gyro = new Sensor(health.axes, 0, Physics.UNSEEN_TURN);
        accelerometer = new Sensor(health.axes, 3, Physics.UNSEEN_PUSH);
    }

    /** Whether the gyro can carry the attitude across a step that long. */
    public static boolean isBridged(double step) {
        return step > 0 && step <= Policy.LONGEST_BRIDGED_SECONDS;
    }

    /** Watches a sample and mends its reading, whose step is 0 after a break. */
    public Next watch(ImuSample s, Reading reading) {
        double seconds = reading.seconds;
        boolean studied = health.watch(s, reading, gravity.mayHaveJumped(reading));
        int failed = noiseless ? 0 : health.failed();
        if (studied && failed == 0) {
            gravity.watch(reading, health.span, health.axes);
        }
        boolean repeats = reading.rateChangeSquared == 0 && reading.forceChange.normSquared() == 0;
        boolean gap = seconds > 0 && steps.isGap(seconds, failed == 0 && blindSeconds > 0);
        double leaping = noiseless ? 0 : health.leapingSeconds;
        missedTurn = gyro.watchClipping(seconds, s.gyroClipped(), rangeDeclared, repeats, leaping > 0 || failed != 0);
        missedSpeed = accelerometer.watchClipping(
                seconds, s.accelClipped(), rangeDeclared, repeats, leaping > 0 || failed != 0);
        if (studied) {
            missedTurn += gyro.mend(failed, leaping, seconds, health.span, gap);
            missedSpeed += accelerometer.mend(failed, leaping, seconds, health.span, gap);
        }
        if (gyro.isMended() || accelerometer.isMended()) {
            reading.add(gyro.mending, accelerometer.mending);
        }

        // What garbles the gyro garbles the compass beside it.
        reading.hasField &= leaping == 0;
        reading.blind = failed != 0 || gravity.wrongRange || !gravity.showsGravity;
        if (reading.blind) {
            blindSeconds += seconds;
            lost |= blindSeconds > Policy.LONGEST_BRIDGED_SECONDS
                    || seconds == 0
                    || failed == 0
                    || gyro.missed() > Policy.MOST_MISSED_TURN;
            return seconds == 0 ? Next.ALIGN : Next.ADVANCE;
        }
        Next next = lost ? Next.ALIGN_AND_FORGET : seconds == 0 ? Next.ALIGN : Next.ADVANCE;
        blindSeconds = 0;
        lost = false;
        return next;
    }

    /** Whether the last sample itself was clipped; the reason outlasts that. */
    public boolean isGyroClipped() {
        return gyro.clipped;
    }

    public boolean isAccelClipped() {
        return accelerometer.clipped;
    }

    /** The module reports a still gyro as exact zeros, so that a whole reading may well repeat. */
    public void expectZeroedGyro() {
        health.expectZeroedGyro();
    }

    /** The input knows its ranges and marks each sample that reaches them, so nothing else is clipping. */
    public void trustClipMarks() {
        rangeDeclared = true;
    }

    public void describe(Estimate estimate) {
        if (!noiseless) {
            health.describe(estimate);
        }
        estimate.flag(Reason.NO_GRAVITY, !gravity.showsGravity);
        estimate.flag(Reason.WRONG_RANGE, gravity.wrongRange);
        estimate.flag(Reason.GYRO_CLIPPED, gyro.wasLatelyClipped());
        estimate.flag(Reason.ACCEL_CLIPPED, accelerometer.wasLatelyClipped());
        if (gyro.clipped) {
            // The peak is restored only once it has ended, and until then may be rising still.
            estimate.tiltSigma = Math.min(Math.PI, estimate.tiltSigma + Physics.OPEN_PEAK * gyro.cutOff());
        }
        steps.describe(estimate);
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("health", health);
        state.part("gravity", gravity);
        state.part("steps", steps);
        state.part("gyro", gyro);
        state.part("accelerometer", accelerometer);
        blindSeconds = state.value("blind seconds", blindSeconds);
        rangeDeclared = state.value("range declared", rangeDeclared);
        lost = state.value("lost", lost);
    }
}

package dev.plumbline.estimation.integrity;

import dev.plumbline.estimation.constants.FittedHealth;
import dev.plumbline.estimation.constants.Policy;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * Mends the three axes of the gyro or of the accelerometer, and says how wrong their integral may still be.
 *
 * <p>A peak that was clipped is restored. An axis that has failed is replaced by its recent mean, and what it added
 * before it was found out is taken back.
 */
final class Sensor implements Stateful {
    /** Of this sample itself; the reason outlasts it. */
    boolean clipped;

    /** What to add to this sample, in the sensor's axes. */
    final Vec3 mending = new Vec3();

    private final Axis[] axes;
    private final int first;
    private final double unseen;

    /** For each axis: its mean, and the variance about that; and what it has added to it since it was last sound. */
    private final double[] mean = new double[3];

    private final double[] swing = new double[3];
    private final double[] added = new double[3];
    private final double[] addedSeconds = new double[3];
    private final double[] mend = new double[3];

    private double sinceClipped = Policy.CLIP_REASON_SECONDS;
    private double cutOffSquared;

    /** How long the present failure has lasted, and the variance that it has cost so far. */
    private double failedSeconds;

    private double failedVariance;
    private double watchedSeconds;

    /** The sensor is three of those axes. Its reading may begin to change unseen at that rate. */
    Sensor(Axis[] all, int first, double unseen) {
        axes = new Axis[] {all[first], all[first + 1], all[first + 2]};
        this.first = first;
        this.unseen = unseen;
    }

    /**
     * {@code marked} is the input's own word that the sensor is clipped, which is the last word if {@code declared}.
     * {@code repeats} says that the whole reading does, and {@code spoilt} that it is no evidence of the range. Sets {@link #mending}, and returns the variance of what was newly cut off.
     */
    double watchClipping(double seconds, boolean marked, boolean declared, boolean repeats, boolean spoilt) {
        if (!marked && !isAlert(declared)) {
            mend[0] = mend[1] = mend[2] = cutOffSquared = 0;
            mending.clear();
            clipped = false;
            sinceClipped += seconds;
            return 0;
        }
        double most = marked
                ? Math.max(Math.abs(axes[0].value), Math.max(Math.abs(axes[1].value), Math.abs(axes[2].value)))
                : -1;
        double before = cutOffSquared;
        cutOffSquared = 0;
        clipped = false;
        for (int i = 0; i < 3; i++) {
            Axis axis = axes[i];
            if (Math.abs(axis.value) == most || axis.clip.isAlert(axis.value, declared)) {
                axis.clip.watch(axis, seconds, Math.abs(axis.value) == most, declared, repeats);
            }
            clipped |= axis.clip.clipped;
            cutOffSquared += axis.clip.lost * axis.clip.lost;
            mend[i] = spoilt || failedSeconds > 0 ? 0 : axis.clip.restored;
        }
        sinceClipped = clipped || cutOffSquared > 0 ? 0 : sinceClipped + seconds;
        mending.set(mend[0], mend[1], mend[2]);
        return cutOffSquared > before ? square(FittedHealth.CLIP_ERROR) * (cutOffSquared - before) : 0;
    }

    private boolean isAlert(boolean declared) {
        return axes[0].clip.isAlert(axes[0].value, declared)
                || axes[1].clip.isAlert(axes[1].value, declared)
                || axes[2].clip.isAlert(axes[2].value, declared);
    }

    /** Mends the failed axes too, and returns the variance of what they, or a gap, missed. See {@link Health#span}. */
    double mend(int failedAxes, double leapingSeconds, double seconds, double span, boolean gap) {
        double variance = 0;
        double failedSwing = 0;
        double since = 0;
        watchedSeconds += watchedSeconds < FittedHealth.RECENT_MEAN_SECONDS ? span : 0;
        double share = span >= watchedSeconds ? 1 : span / watchedSeconds;
        for (int i = 0; i < 3; i++) {
            Axis axis = axes[i];
            double off = axis.value - mean[i];
            if ((failedAxes >> (first + i) & 1) != 0) {
                mend[i] = -off - (seconds > 0 ? added[i] / seconds : 0);
                failedSwing += swing[i];
                since = Math.max(since, addedSeconds[i] + seconds);
                added[i] = addedSeconds[i] = 0;
                continue;
            }
            if (leapingSeconds == 0 && axis.heldSamples == 1) {
                added[i] = addedSeconds[i] = 0;
            }
            added[i] += off * span;
            addedSeconds[i] += span;
            if (axis.wild) {
                variance += axis.change * axis.change * seconds * seconds * (first == 0 ? 1 : 0);
            } else if (leapingSeconds == 0 && axis.evidence == 0) {
                mean[i] += share * off;
                swing[i] += share * ((1 - share) * off * off - swing[i]);
            }
            // A freeze may end before it has been found.
            variance += failedSeconds > 0 ? 0 : square(axis.thawed);
            if (gap) {
                double missed = Math.abs(axis.change) * seconds / 2;
                variance += missed * missed;
            }
        }
        mending.set(mend[0], mend[1], mend[2]);
        if (gap) {
            variance += square(unseen * seconds * seconds / 2);
        }
        double before = failedVariance;
        failedSeconds = since > 0 ? Math.max(failedSeconds + seconds, since) : 0;
        failedVariance = since > 0 ? square(failedSeconds) * (failedSwing + square(unseen * failedSeconds / 2)) : 0;
        return failedVariance > 0 ? Math.max(0, failedVariance - before) : variance;
    }

    private static double square(double value) {
        return value * value;
    }

    boolean isMended() {
        return mending.x != 0 || mending.y != 0 || mending.z != 0;
    }

    /** The standard deviation of what the present failure has missed. */
    double missed() {
        return Math.sqrt(failedVariance);
    }

    /** What clipping is thought to have cut off its integral in this spell. */
    double cutOff() {
        return Math.sqrt(cutOffSquared);
    }

    boolean wasLatelyClipped() {
        return sinceClipped < Policy.CLIP_REASON_SECONDS;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.values("mean", mean);
        state.values("swing", swing);
        state.values("added", added);
        state.values("added seconds", addedSeconds);
        sinceClipped = state.value("since clipped", sinceClipped);
        cutOffSquared = state.value("cut off squared", cutOffSquared);
        failedSeconds = state.value("failed seconds", failedSeconds);
        failedVariance = state.value("failed variance", failedVariance);
        watchedSeconds = state.value("watched seconds", watchedSeconds);
    }
}

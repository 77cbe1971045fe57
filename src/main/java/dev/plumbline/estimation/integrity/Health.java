package dev.plumbline.estimation.integrity;

import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.constants.DataSheet;
import dev.plumbline.estimation.constants.FittedHealth;
import dev.plumbline.estimation.constants.Policy;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.estimation.strapdown.Reading;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Which of the six axes have failed. Axes are the sensor's own, numbered gx, gy, gz, ax, ay, az, and a set of them is
 * the bits of an int.
 *
 * <p>A dead, stuck or railed axis holds its value. So does a live one whose noise is below its count. The two differ in
 * whether it should have moved: by what its neighbours on the chip show, or by what it showed itself a moment before.
 * Each sample that it holds adds the improbability of that to its evidence. No finding outlasts its cause.
 */
final class Health implements Stateful {
    static final int GYRO = 0b000111;
    static final int ACCELEROMETER = 0b111000;
    static final int ALL = GYRO | ACCELEROMETER;

    private static final List<Reason> NAMES = List.of(
            Reason.GX_FAILED, Reason.GY_FAILED, Reason.GZ_FAILED, Reason.AX_FAILED, Reason.AY_FAILED, Reason.AZ_FAILED);

    /** So many exact zeros on all three axes are no chance. */
    private static final int ZEROS = 4;

    /** So many axes that keep leaping are garbled; and they are sound after this many calm samples. */
    private static final int LEAPING_AXES = 3;

    private static final int CALM_SAMPLES = 3;

    final Axis[] axes = IntStream.range(0, 6)
            .mapToObj(i -> new Axis(i < 3 ? Scale.GYRO : Scale.ACCELEROMETER))
            .toArray(Axis[]::new);

    /** The axes that hold a value when they should not. */
    int stuck;

    /** The readings leap about as no motion makes them, as when their bytes are swapped. */
    boolean garbled;

    /** For how long they have leapt, s. */
    double leapingSeconds;

    /** The time that its last stock-taking covered, s. */
    double span;

    private double unstudied;
    private final Vec3 bias;
    private final UnseenTurn unseenTurn = new UnseenTurn();
    private boolean zeroesGyro;
    private int calmSamples;

    /** Of this spell of leaps: how many more of its second differences were larger than the first than were smaller. */
    private double whiteness;

    /** Takes the gyro's bias in the vehicle's axes, which its owner keeps up to date. */
    Health(Vec3 bias) {
        this.bias = bias;
    }

    /** The module reports a still gyro as exact zeros. */
    void expectZeroedGyro() {
        zeroesGyro = true;
    }

    int failed() {
        return garbled ? ALL : stuck;
    }

    /** Looks at every sample for leaps. Returns whether it also took stock, as it does every so often and in trouble. */
    boolean watch(ImuSample sample, Reading reading, boolean urgent) {
        int leaping = 0;
        for (int i = 0; i < axes.length; i++) {
            axes[i].add(sample.uncorrected(i), reading.seconds);
            leaping |= axes[i].leapt ? 1 << i : 0;
        }
        boolean leaps = leaping != 0 || leapingSeconds > 0;
        if (leaps) {
            watchLeaps(leaping, reading.seconds);
        }
        unstudied = reading.seconds > 0 ? unstudied + reading.seconds : 0;
        if (unstudied > 0 && unstudied < Policy.STUDY_SECONDS && !leaps && !urgent && stuck == 0) {
            return false;
        }
        span = unstudied;
        unstudied = 0;
        study(reading);
        return true;
    }

    private void study(Reading reading) {
        int held = 0;
        for (int i = 0; i < axes.length; i++) {
            axes[i].study(span);
            held |= axes[i].heldSamples > 1 ? 1 << i : 0;
            if (span > 0) {
                axes[i].getUsedTo(span, leapingSeconds > 0);
            }
        }
        stuck = held == 0 ? 0 : findStuck(held, reading);
        if (unseenTurn.watch(reading.force, span, (held & GYRO) == GYRO && isAtBias(reading))) {
            stuck |= GYRO;
        }
        if (isAsleep() && (reading.seconds == 0 || (held & ACCELEROMETER) == ACCELEROMETER)) {
            stuck |= (held & GYRO) == GYRO || reading.seconds == 0 ? ALL : ACCELEROMETER;
        }
    }

    private boolean isAsleep() {
        return Math.abs(axes[5].value) < DataSheet.DEAD_FORCE
                && Math.abs(axes[4].value) + Math.abs(axes[3].value) < DataSheet.DEAD_FORCE;
    }

    /**
     * A knock makes as many axes leap, but it dies away at once. A crash lasts, but its ringing is smooth from one
     * sample to the next, where garbage is white noise, whose second differences are three times its first in power.
     */
    private void watchLeaps(int leaping, double seconds) {
        int count = Integer.bitCount(leaping);
        boolean leaps = garbled ? count >= LEAPING_AXES - 1 : count >= LEAPING_AXES && leaping > GYRO;
        calmSamples = leaps ? 0 : calmSamples + 1;
        if (!leaps && (leapingSeconds == 0 || calmSamples >= CALM_SAMPLES)) {
            leapingSeconds = whiteness = 0;
            garbled = false;
            return;
        }
        leapingSeconds += seconds;
        for (Axis axis : axes) {
            whiteness += Math.signum(Math.abs(axis.bend) - Math.abs(axis.change));
        }
        garbled |= leaps && leapingSeconds > Policy.GARBLED_SECONDS && whiteness >= 0;
    }

    private int findStuck(int held, Reading reading) {
        int zeros = Math.min(axes[0].heldSamples, Math.min(axes[1].heldSamples, axes[2].heldSamples));
        zeroesGyro |= zeros >= ZEROS && isZeroed(0) && isZeroed(1) && isZeroed(2) && axes[5].heldSamples < zeros;
        double longest = 0;
        for (int i = 0; i < axes.length; i++) {
            if ((held >> i & 1) != 0) {
                weigh(i, reading);
                longest = Math.max(longest, axes[i].heldSeconds);
            }
        }
        if (longest < Policy.HELD_SECONDS) {
            return 0;
        }
        int found = 0;
        double repeated = Double.POSITIVE_INFINITY;
        boolean everChanged = zeroesGyro;
        for (int i = 0; i < axes.length; i++) {
            Axis axis = axes[i];
            boolean suspect = axis.evidence > 0 || (i < 3 && !isAtBias(reading));
            if (suspect && axis.heldSeconds >= Policy.HELD_SECONDS && pooled(axis) >= Policy.FAILED_NATS) {
                found |= 1 << i;
            }
            repeated = Math.min(repeated, axis.repeatedSeconds);
            everChanged |= axis.hasChanged();
        }
        return repeated >= (everChanged ? Policy.QUIET_SECONDS : Policy.HELD_SECONDS) && axes[0].heldSamples > 3
                ? ALL
                : found;
    }

    /** Axes that froze at the same moment have one cause, and so share their evidence. */
    private double pooled(Axis axis) {
        double sum = 0;
        for (Axis other : axes) {
            sum += Math.abs(other.heldSamples - axis.heldSamples) <= 2 + axis.heldSamples / 4 ? other.evidence : 0;
        }
        return sum;
    }

    /** Whether a gyro's axis has sunk to exactly zero from a rate that a module takes for none. */
    private boolean isZeroed(int i) {
        return axes[i].value == 0 && Math.abs(axes[i].valueBefore) < DataSheet.DEAD_BAND;
    }

    private boolean isAtBias(Reading reading) {
        double near = FittedHealth.AT_BIAS
                + (axes[0].hasChanged() ? Math.min(axes[0].count, DataSheet.DEAD_BAND / 2) : DataSheet.DEAD_BAND / 2);
        return reading.rate.distanceSquared(bias) < 3 * near * near || reading.rate.normSquared() == 0;
    }

    private void weigh(int i, Reading reading) {
        Axis axis = axes[i];
        boolean clipped = axis.clip.isOnTop() && !axis.jumpedThere && axis.heldSeconds < Policy.QUIET_SECONDS;
        if (clipped || (i < 3 && zeroesGyro && isZeroed(i))) {
            axis.evidence = 0;
            return;
        }
        Axis next = axes[i / 3 * 3 + (i + 1) % 3];
        Axis last = axes[i / 3 * 3 + (i + 2) % 3];
        double window = (axis.isExact() ? 1 : 2) * (axis.hasChanged() ? axis.count : Math.min(next.count, last.count));
        double own = axis.scale.ownNoise * axis.scale.ownNoise;
        double nats = 0;
        if (next.change != 0 || last.change != 0) {
            double shown = Math.min(next.scatter, last.scatter);
            nats = surprise(
                    FittedHealth.NEIGHBOUR_NOISE_SHARE * FittedHealth.NEIGHBOUR_NOISE_SHARE * Math.min(shown, own)
                            + FittedHealth.NEIGHBOUR_SHAKE_SHARE * FittedHealth.NEIGHBOUR_SHAKE_SHARE * shown,
                    window);
        }
        if (axis.hasChanged()) {
            // What may have come to rest keeps only the chip's own noise, and that may well stay within two counts.
            boolean mayRest = i >= 3 || isAtBias(reading);
            double before = !mayRest ? axis.scatterBefore : axis.isExact() ? Math.min(axis.scatterBefore, own) : 0;
            if (Math.min(next.heldSamples, last.heldSamples) < axis.heldSamples - 2) {
                // What a live neighbour has lost too was motion, not noise.
                before = Math.min(before, Math.max(next.scatter, last.scatter));
            }
            double readings = Math.min(1, span / axis.usualRepeat);
            nats = Math.max(
                    nats,
                    readings
                            * surprise(FittedHealth.PAST_NOISE_SHARE * FittedHealth.PAST_NOISE_SHARE * before, window));
        }
        axis.evidence = Math.max(
                0, Math.min(2 * Policy.FAILED_NATS, axis.evidence + (nats > 0 ? nats : -Policy.FORGOTTEN_NATS * span)));
    }

    /** How unlikely noise of that variance is to fall within a window that wide, in nats. */
    private static double surprise(double variance, double window) {
        double ratio = 2 * Math.PI * variance / (window * window);
        return ratio > 1 ? Math.min(Policy.MOST_NATS_A_READING, StrictMath.log(ratio) / 2) : 0;
    }

    void describe(Estimate estimate) {
        estimate.flag(Reason.GARBLED, garbled);
        if (stuck != 0) {
            estimate.flag(Reason.STUCK, true);
            for (int i = 0; i < axes.length; i++) {
                estimate.flag(NAMES.get(i), stuck != ALL && (stuck >> i & 1) != 0);
            }
        }
    }

    @Override
    public void transfer(StateTransfer state) {
        for (Axis axis : axes) {
            state.part("axis", axis);
        }
        state.part("unseen turn", unseenTurn);
        stuck = state.value("stuck", stuck);
        garbled = state.value("garbled", garbled);
        leapingSeconds = state.value("leaping seconds", leapingSeconds);
        zeroesGyro = state.value("zeroes gyro", zeroesGyro);
        unstudied = state.value("unstudied", unstudied);
        whiteness = state.value("whiteness", whiteness);
        calmSamples = state.value("calm samples", calmSamples);
    }
}

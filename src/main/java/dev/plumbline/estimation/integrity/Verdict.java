package dev.plumbline.estimation.integrity;

import dev.plumbline.estimation.Aid;
import dev.plumbline.estimation.Outcome;
import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.aiding.Aids;
import dev.plumbline.estimation.bank.Bank;
import dev.plumbline.estimation.bank.Member;
import dev.plumbline.estimation.constants.Policy;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.estimation.strapdown.Epoch;
import dev.plumbline.estimation.strapdown.Strapdown;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * Turns the bank's uncertainty, and what became of each measurement, into reasons. {@link SensorWatch} gives those of
 * the sensor. The status follows from the reasons alone, in {@link Estimate#status}.
 */
public final class Verdict implements Stateful {
    private final GyroCheck gyroCheck = new GyroCheck();

    /** What changes only once an epoch. */
    private final Estimate settled;

    private double alignmentSeconds;

    /** A turn was missed, and tilt has not been found again since. A force that leans is then no fault of the gyro's. */
    private boolean unlevelled;

    public Verdict(Estimate settled) {
        this.settled = settled;
    }

    public void restart() {
        alignmentSeconds = 0;
        settled.aligned = false;
        settled.tiltSigma = Math.PI;
        settled.reasonBits = settled.outcomeBits = 0;
        gyroCheck.restart();
    }

    /** Once a step. */
    public void watch(Strapdown strapdown) {
        alignmentSeconds += strapdown.stepSeconds;
        unlevelled |= strapdown.epoch.missedTurn > Policy.ALIGNED_TILT * Policy.ALIGNED_TILT;
        if (strapdown.epoch.blind || unlevelled) {
            gyroCheck.forget();
        } else if (settled.aligned) {
            gyroCheck.watch(strapdown);
        }
    }

    /** Once an epoch, after the bank has weighed it. */
    public void judge(Bank bank, Aids aids, Epoch epoch) {
        Member leader = bank.leader();
        boolean atRest = leader.rest.isNow();
        boolean misfit = leader.misfits();
        settled.tiltSigma = Math.min(Math.PI, Math.sqrt(bank.mixture.tiltVariance));
        settled.aligned |= (settled.tiltSigma < Policy.ALIGNED_TILT && leader.isProven())
                || alignmentSeconds > Policy.LONGEST_ALIGNMENT_SECONDS;
        unlevelled &= settled.tiltSigma > Policy.ALIGNED_TILT / 2;
        settled.reasonBits = 0;
        if (!atRest) {
            gyroCheck.describe(settled);
        }
        settled.flag(Reason.MODEL_MISFIT, misfit);
        settled.flag(Reason.GNSS_LOST, aids.gnss.isLost());
        settled.flag(Reason.AIRSPEED_LOST, aids.airspeed.feed.isLost());
        settled.report(Aid.MOTION_MODEL, misfit ? Outcome.REJECTED : Outcome.FUSED);
        settled.report(Aid.REST, atRest ? Outcome.FUSED : epoch.isSteady() ? Outcome.REJECTED : Outcome.ABSENT);
        settled.report(Aid.GNSS, aids.gnss.outcome());
        settled.report(Aid.AIRSPEED, aids.airspeed.feed.outcome());
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("gyro check", gyroCheck);
        unlevelled = state.value("unlevelled", unlevelled);
        alignmentSeconds = state.value("alignment seconds", alignmentSeconds);
    }
}

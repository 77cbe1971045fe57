package dev.plumbline.estimation.integrity;

import dev.plumbline.estimation.Aid;
import dev.plumbline.estimation.Outcome;
import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.aiding.Aids;
import dev.plumbline.estimation.aiding.RestAid;
import dev.plumbline.estimation.bank.Bank;
import dev.plumbline.estimation.bank.Member;
import dev.plumbline.estimation.core.Estimate;
import dev.plumbline.estimation.strapdown.Epoch;
import dev.plumbline.estimation.strapdown.Strapdown;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * Turns the bank's uncertainty, and what became of each measurement, into reasons. The status follows from the reasons
 * alone, in {@link Estimate#status}.
 */
public final class Verdict implements Stateful {
    /** Alignment ends once tilt is known to this, in rad, or else after this long, when the reasons say the rest. */
    private static final double ALIGNED_TILT = 0.1;

    private static final double LONGEST_ALIGNMENT_SECONDS = 10;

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
        unlevelled |= strapdown.epoch.missedTurn > ALIGNED_TILT * ALIGNED_TILT;
        if (strapdown.epoch.frozen || unlevelled) {
            gyroCheck.forget();
        } else if (settled.aligned) {
            gyroCheck.watch(strapdown);
        }
    }

    /** Once an epoch, after the bank has weighed it. */
    public void judge(Bank bank, Aids aids, Epoch epoch) {
        Member leader = bank.leader();
        boolean atRest = leader.isAtRest();
        boolean misfit = leader.strain() > Bank.MOST_STRAIN;
        settled.tiltSigma = Math.min(Math.PI, Math.sqrt(bank.mixture.tiltVariance));
        settled.aligned |=
                (settled.tiltSigma < ALIGNED_TILT && leader.isProven()) || alignmentSeconds > LONGEST_ALIGNMENT_SECONDS;
        unlevelled &= settled.tiltSigma > ALIGNED_TILT / 2;
        settled.reasonBits = 0;
        if (!atRest) {
            gyroCheck.describe(settled);
        }
        settled.flag(Reason.MODEL_MISFIT, misfit);
        settled.flag(Reason.GNSS_LOST, aids.gnss.isLost());
        settled.flag(Reason.AIRSPEED_LOST, aids.airspeed.feed.isLost());
        settled.report(Aid.MOTION_MODEL, misfit ? Outcome.REJECTED : Outcome.FUSED);
        settled.report(Aid.REST, atRest ? Outcome.FUSED : RestAid.isSteady(epoch) ? Outcome.REJECTED : Outcome.ABSENT);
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

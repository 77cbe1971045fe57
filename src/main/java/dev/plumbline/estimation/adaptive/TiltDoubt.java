package dev.plumbline.estimation.adaptive;

import dev.plumbline.estimation.core.Estimate;

/** How far tilt may be wrong: what the covariance says, and what its history shows that it cannot see. */
final class TiltDoubt {
    /** Long enough for a first rest to be recognised. */
    private static final double ALIGN_SECONDS = 1.2;

    private static final double ALIGNED_TILT = Math.toRadians(8);
    /** Under a model that does not fit, the covariance means little: errors of this size are usual. */
    private static final double MISFIT_TILT = Math.toRadians(6);
    /** Going wrong twice in this time shows that the gyro bias is not what it was taken for. */
    private static final double RELAPSE_SECONDS = 40;
    /** After such a relapse, the solution must hold for this long before it is believed. */
    private static final double PROVING_SECONDS = 15;
    /** How long a bias that was guessed in flight stays suspect. */
    private static final double GUESS_SECONDS = 120;
    /** Sensors and their time stamps differ by about this, in seconds, which is an angle while turning. */
    private static final double TIMING_SIGMA = 0.002;

    private final Inertial inertial;
    private double sinceAlign;
    private double sinceStart;
    private double sinceRecovery = RELAPSE_SECONDS;
    private boolean relapsed;

    TiltDoubt(Inertial inertial) {
        this.inertial = inertial;
    }

    void noteAlign() {
        sinceAlign = 0;
    }

    void noteStart() {
        sinceStart = 0;
    }

    /** The solution has gone wrong. Returns whether it had lately done so before. */
    boolean noteRecovery() {
        relapsed = sinceRecovery < RELAPSE_SECONDS;
        sinceRecovery = 0;
        return relapsed;
    }

    void pass(double seconds) {
        sinceAlign += seconds;
        sinceStart += seconds;
        sinceRecovery += seconds;
    }

    /** {@code guessing} says that a vehicle's gyro bias has been borne out neither by rest nor by GNSS. */
    void describe(Estimate verdict, boolean misfit, boolean guessing) {
        double timing = TIMING_SIGMA * TIMING_SIGMA * inertial.meanRate.normSquared();
        double hidden = guessing && sinceStart <= GUESS_SECONDS ? hiddenBank() : 0;
        double sigma = Math.min(Math.PI, Math.sqrt(inertial.tiltVariance() + timing + hidden * hidden));
        boolean unproven = relapsed && sinceRecovery < PROVING_SECONDS;
        verdict.tiltSigma = Math.max(sigma, misfit || unproven ? MISFIT_TILT : 0);
        verdict.aligned |= sinceAlign >= ALIGN_SECONDS && verdict.tiltSigma < ALIGNED_TILT;
    }

    /**
     * A guessed bias can settle on the wrong side of a turn, which no covariance shows. So at first the bank that the
     * guess stands for is all in doubt.
     */
    private double hiddenBank() {
        double bank = inertial.gyroBias.norm() * Math.abs(inertial.bodyVelocity(0)) / Inertial.G;
        return bank * (1 - sinceStart / GUESS_SECONDS) / 4;
    }
}

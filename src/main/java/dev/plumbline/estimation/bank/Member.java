package dev.plumbline.estimation.bank;

import dev.plumbline.estimation.aiding.Aids;
import dev.plumbline.estimation.aiding.Measurement;
import dev.plumbline.estimation.filter.Fit;
import dev.plumbline.estimation.filter.NavigationFilter;
import dev.plumbline.estimation.strapdown.Epoch;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;
import java.util.stream.Stream;

/** One explanation of the data: a filter, the regime that it assumes, and how well it has done. */
public final class Member implements Stateful {
    /** The motion model's test ratio is averaged over this long, s. One wild epoch counts as no more than this. */
    private static final double STRAIN_SECONDS = 5;

    private static final double MOST_STRAIN = 25;

    /** The test ratio that true rest exceeds in its first epoch once in thirty times. */
    private static final double MOST_FIRST_RATIO = 9;

    /** A change of rate that bumps do not cause, rad/s. */
    private static final double BRISK = 0.35;

    /** So much motion between two rests, in s, shows that they were not one steady turn. */
    private static final double CONFIRMING_SECONDS = 5;

    /** How long a false force's tilt outlasts it, s. */
    private static final double SHAKE_SECONDS = 40;

    /** In m/s. */
    static final double RUNNING = 5;

    public final NavigationFilter filter;

    /** One for each of {@link Aids#all}, of the last epoch. */
    public final Fit[] fits;

    Regime regime = Regime.CRUISE;
    boolean active;

    /** The log-likelihood of all the data so far, with the costs of its changes of regime, in nats. */
    double score;

    /** The part of the score that is only lent, to a young family that was founded on rest. */
    double headStart;

    /** How far it was ahead of the one it is measured against, an epoch ago. Mostly negative. */
    double lastLead;

    /** Seconds: since it was copied from another; since its bias was last thrown open; and of rest since then. */
    double age;

    double biasAge;
    double restSeconds;

    /** Seconds of motion since its first rest; and whether a later rest, or GNSS, has borne that one's bias out. */
    private double motionSeconds;

    boolean confirmed;

    /** Seconds since it was started in motion. Infinite once rest or a measured speed has anchored its tilt. */
    double sinceMovingStart;

    /** The recent mean of the motion model's test ratio: about 3 at most while the model fits. */
    double strain;

    /** The recent mean square of the force that it has put down to aliasing, (m/s²)². */
    double shake;

    private final Aids aids;

    Member(NavigationFilter filter, Aids aids) {
        this.filter = filter;
        this.aids = aids;
        fits = Stream.generate(Fit::new).limit(aids.all.size()).toArray(Fit[]::new);
    }

    public Regime regime() {
        return regime;
    }

    public double strain() {
        return strain;
    }

    /** Whether it has been weighed at all since it was founded. */
    public boolean isProven() {
        return biasAge > 0;
    }

    /** Rest has so large a head start that it must bear out one epoch before it counts. */
    boolean counts() {
        return active && (isProven() || !regime.atRest());
    }

    public boolean isAtRest() {
        return regime.atRest() && !filter.isUnderWay();
    }

    public boolean hasRested() {
        return restSeconds > 0;
    }

    public boolean isConfirmed() {
        return confirmed;
    }

    /** Whether it takes itself to be going faster than anyone runs. */
    public boolean isTravelling() {
        return filter.speedSquared() > RUNNING * RUNNING;
    }

    /** Takes over the other's whole past, at that cost. */
    Member copyFrom(Member other, double cost) {
        filter.copyFrom(other.filter);
        for (int i = 0; i < fits.length; i++) {
            fits[i].clear().outcome = other.fits[i].outcome;
        }
        regime = other.regime;
        active = true;
        score = other.score - cost;
        headStart = other.headStart;
        lastLead = -cost;
        age = 0;
        biasAge = other.biasAge;
        restSeconds = other.restSeconds;
        motionSeconds = other.motionSeconds;
        confirmed = other.confirmed;
        sinceMovingStart = other.sinceMovingStart;
        strain = other.strain;
        shake = other.shake;
        return this;
    }

    /** Crosses the epoch, fuses each measurement, and adds their likelihoods to the score. */
    void advance(Epoch epoch) {
        boolean atRest = regime.atRest();
        filter.predict(epoch, regime);
        for (int i = 0; i < fits.length; i++) {
            Measurement measurement = aids.all.get(i);
            Fit fit = fits[i].clear();
            if (!epoch.frozen) {
                measurement.fuse(filter, epoch, regime, fit);
                score += fit.logLikelihood();
            }
            if (measurement == aids.motion) {
                active = counts() || fit.testRatio < MOST_FIRST_RATIO;
                strain += (Math.min(fit.testRatio, MOST_STRAIN) - strain)
                        * epoch.seconds
                        / (STRAIN_SECONDS + epoch.seconds);
            }
        }
        filter.correct(epoch.seconds);
        motionSeconds = hasRested() ? motionSeconds + (atRest ? 0 : epoch.seconds) : 0;
        confirmed = hasRested()
                && (confirmed || (motionSeconds > CONFIRMING_SECONDS && (atRest || aids.gnss.feed.isInUse())));
        shake += (regime.accelShake() * regime.accelShake() - shake) * epoch.seconds / SHAKE_SECONDS;
        age += epoch.seconds;
        biasAge += epoch.seconds;
        restSeconds += atRest ? epoch.seconds : 0;
        sinceMovingStart += atRest || aids.knowsSpeed() ? Double.POSITIVE_INFINITY : epoch.seconds;
        // Absurd readings can overflow a filter.
        active &= Double.isFinite(score + filter.attitude.w + filter.tiltVariance());
    }

    /**
     * It is no longer at rest, so it loses what a brief rest was lent, and that rest confirms nothing. But a lull ends in
     * bumps: if that epoch turns briskly, the board has been picked up.
     */
    void repay(Epoch epoch) {
        double briskness = (epoch.rate.distanceSquared(epoch.previousRate) + epoch.rateVariance) / (BRISK * BRISK);
        score -= headStart / (1 + briskness * briskness);
        restSeconds = headStart > 0 ? Math.max(0, restSeconds - biasAge) : restSeconds;
        headStart = 0;
    }

    /** Notes its lead over another's score, and returns whether that grew by so much in the last epoch. */
    boolean isGaining(Member rival, double nats) {
        double before = lastLead;
        lastLead = score - rival.score;
        return active && lastLead > before + nats;
    }

    @Override
    public void transfer(StateTransfer state) {
        active = state.value("active", active);
        if (active) {
            state.part("filter", filter);
            regime = state.value("regime", regime);
            score = state.value("score", score);
            headStart = state.value("head start", headStart);
            lastLead = state.value("last lead", lastLead);
            age = state.value("age", age);
            biasAge = state.value("bias age", biasAge);
            restSeconds = state.value("rest seconds", restSeconds);
            motionSeconds = state.value("motion seconds", motionSeconds);
            confirmed = state.value("confirmed", confirmed);
            sinceMovingStart = state.value("since moving start", sinceMovingStart);
            shake = state.value("shake", shake);
            strain = state.value("strain", strain);
        }
    }
}

package dev.plumbline.estimation.bank;

import dev.plumbline.estimation.aiding.Aids;
import dev.plumbline.estimation.aiding.Measurement;
import dev.plumbline.estimation.constants.FittedBank;
import dev.plumbline.estimation.constants.Physics;
import dev.plumbline.estimation.filter.ChipLimits;
import dev.plumbline.estimation.filter.Innovations;
import dev.plumbline.estimation.filter.NavigationFilter;
import dev.plumbline.estimation.strapdown.Epoch;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;
import java.util.stream.Stream;

/** One explanation of the data: a filter, the regime that it assumes, and how well it has done. */
public final class Member implements Stateful {
    public final NavigationFilter filter;
    public final Rest rest;

    /** One for each of {@link Aids#all}, of the last epoch. */
    public final Innovations[] fits;

    final UnseenTilt unseen;
    Regime regime = Regime.CRUISE;
    boolean active;

    /** The log-likelihood of all the data so far, with the costs of its changes of regime, in nats. */
    double score;

    /** How far it was ahead of the one it is measured against, an epoch ago. Mostly negative. */
    double lastLead;

    /** Seconds since it was copied from another, and since its bias was last thrown open. */
    double age;

    double biasAge;

    /** The recent mean of the motion model's test ratio: about 3 at most while the model fits. */
    double meanTestRatio;

    /** How far what it has learned of the sensor and the wind is beyond their limits; see {@link ChipLimits}. */
    double excessSquared;

    /** Whether the last epoch's readings were so near its prediction that no looser one could have scored more. */
    boolean unsurprised;

    final Aids aids;

    Member(NavigationFilter filter, Aids aids) {
        this.filter = filter;
        this.aids = aids;
        fits = Stream.generate(Innovations::new).limit(aids.all.size()).toArray(Innovations[]::new);
        rest = new Rest(this);
        unseen = new UnseenTilt(this, aids);
    }

    public Regime regime() {
        return regime;
    }

    /** Whether it has lately failed to explain the motion. */
    public boolean misfits() {
        return meanTestRatio > FittedBank.MISFIT_RATIO;
    }

    /** Whether it has been weighed at all since it was founded. */
    public boolean isProven() {
        return biasAge > 0;
    }

    /** Rest has so large a head start that it must bear out one epoch before it counts. */
    boolean counts() {
        return active && (isProven() || !regime.atRest());
    }

    /** Absurd readings can overflow a filter. */
    boolean isFinite() {
        return Double.isFinite(score + filter.attitude.w) && filter.kalman.isFinite();
    }

    /** Whether it takes itself to be going faster than anyone runs. */
    public boolean isTravelling() {
        return filter.speedSquared() > Physics.RUNNING_SPEED * Physics.RUNNING_SPEED;
    }

    /** The score without what is only provisional. */
    double ownScore() {
        return score - rest.provisional;
    }

    /** Takes over the other's whole past, at that cost. */
    Member copyFrom(Member other, double cost) {
        filter.copyFrom(other.filter);
        rest.copyFrom(other.rest);
        unseen.copyFrom(other.unseen);
        for (int i = 0; i < fits.length; i++) {
            fits[i].clear().outcome = other.fits[i].outcome;
        }
        regime = other.regime;
        active = true;
        score = other.score - cost;
        lastLead = -cost;
        age = 0;
        biasAge = other.biasAge;
        meanTestRatio = other.meanTestRatio;
        excessSquared = other.excessSquared;
        unsurprised = other.unsurprised;
        return this;
    }

    /** The same, and then changes to that regime. */
    void changeFrom(Member other, Regime next, double cost, Epoch epoch) {
        copyFrom(other, cost).regime = next;
        rest.change(epoch, next.atRest());
    }

    /** Crosses the epoch, fuses each measurement, and adds their likelihoods to the score. */
    void advance(Epoch epoch) {
        filter.predict(epoch, regime);
        double testRatio = 0;
        for (int i = 0; i < fits.length; i++) {
            Measurement measurement = aids.all.get(i);
            Innovations fit = fits[i].clear();
            if (!epoch.blind) {
                measurement.fuse(filter, epoch, regime, fit);
                score += fit.logLikelihood();
                testRatio += fit.testRatio;
            }
            if (measurement == aids.motion) {
                active = counts() || fit.testRatio < FittedBank.MOST_FIRST_RATIO;
                double share = epoch.seconds / (FittedBank.RATIO_SECONDS + epoch.seconds);
                meanTestRatio += share * (Math.min(fit.testRatio, FittedBank.WILDEST_RATIO) - meanTestRatio);
            }
        }
        // A Gaussian is likeliest when its variance is the innovation's square. Below that, widening it only loses.
        unsurprised = !epoch.blind && testRatio < 1;
        filter.correct(epoch.seconds);
        excessSquared = ChipLimits.excessSquared(filter.kalman) + aids.gnss.excessWindSquared(filter);
        score -= FittedBank.EXCESS_COST * excessSquared * epoch.seconds;
        rest.advance(epoch, aids.gnss.feed.isInUse());
        unseen.advance(epoch);
        age += epoch.seconds;
        biasAge += epoch.seconds;
        active &= isFinite();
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
            state.part("rest", rest);
            state.part("unseen", unseen);
            regime = state.value("regime", regime);
            score = state.value("score", score);
            lastLead = state.value("last lead", lastLead);
            age = state.value("age", age);
            biasAge = state.value("bias age", biasAge);
            meanTestRatio = state.value("mean test ratio", meanTestRatio);
            excessSquared = state.value("excess squared", excessSquared);
            unsurprised = state.value("unsurprised", unsurprised);
        }
    }
}

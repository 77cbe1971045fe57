package dev.plumbline.estimation.tracking;

import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Learned;
import dev.plumbline.estimation.aiding.Aids;
import dev.plumbline.estimation.bank.Bank;
import dev.plumbline.estimation.bank.Member;
import dev.plumbline.estimation.bank.Mixture;
import dev.plumbline.estimation.constants.DataSheet;
import dev.plumbline.estimation.constants.Policy;
import dev.plumbline.estimation.filter.Journal;
import dev.plumbline.estimation.filter.SensorGrade;
import dev.plumbline.estimation.heading.AxesMotion;
import dev.plumbline.estimation.heading.Compass;
import dev.plumbline.estimation.heading.EarthField;
import dev.plumbline.estimation.heading.Heading;
import dev.plumbline.estimation.heading.HeadingAid;
import dev.plumbline.estimation.integrity.Verdict;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.estimation.strapdown.Epoch;
import dev.plumbline.estimation.strapdown.Levelling;
import dev.plumbline.estimation.strapdown.Reading;
import dev.plumbline.estimation.strapdown.Strapdown;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.event.Event;
import dev.plumbline.support.StateTransfer;

/**
 * The default estimator. It works at three rates: each sample turns the attitude; each step, a tenth of a second, feeds
 * the compass; and each epoch, a second, is weighed by the bank, whose answer corrects the attitude.
 */
public final class AdaptiveFilter implements AttitudeFilter {
    private final Strapdown strapdown = new Strapdown();
    private final Aids aids;
    private final Bank bank;
    private final AxesMotion axes = new AxesMotion(strapdown);
    private final HeadingAid headingAid = new HeadingAid(strapdown, axes);
    private final Compass compass;
    private final Heading heading;
    private final VehicleGuess vehicle = new VehicleGuess();

    /** What changes only once a step or an epoch. */
    private final Estimate settled = new Estimate();

    private final Verdict verdict = new Verdict(settled);
    private final Witness witness;

    /** The reported attitude at the end of the last step, and what it still lags the corrected one by. */
    private final Quat reported = new Quat();

    private final Quat lag = new Quat();

    private final Levelling levelling = new Levelling();
    private final Quat change = new Quat();
    private final Quat shown = new Quat();

    /** The turn since the last epoch, and what each radian of it and all of it add to the variance about an axis. */
    private final Vec3 turned = new Vec3();

    private double variancePerTurn;
    private double turnedVariance;
    private boolean started;
    private boolean described;

    /** Sees the inside of the filter, so that it can be smoothed. */
    public interface Witness {
        Witness NONE = new Witness() {};

        /** For one of the bank's filters. */
        default Journal newJournal() {
            return Journal.NONE;
        }

        default Journal newCompassJournal() {
            return Journal.NONE;
        }

        /** The dead-reckoned attitude is about to be corrected. The journal is the leader's. */
        default void onEpoch(double time, Quat reckoned, Quat corrected, Journal leader) {}

        default void onRestart() {}
    }

    public AdaptiveFilter(EstimatorSettings settings, Witness witness) {
        this.witness = witness;
        aids = new Aids(settings.motion());
        bank = new Bank(settings, aids, witness::newJournal);
        compass = new Compass(strapdown, axes, witness::newCompassJournal);
        heading = new Heading(compass, headingAid, aids.gnss, settings.declination());
    }

    public Heading heading() {
        return heading;
    }

    /** Of the compass's leading filter. */
    public Journal compassJournal() {
        return compass.journal();
    }

    public Bank bank() {
        return bank;
    }

    /** Writes the attitude in the bank's own axes, before heading is applied. */
    public Quat solution(Quat out) {
        return out.setProduct(strapdown.attitude, strapdown.turn);
    }

    @Override
    public void recall(Learned learned) {
        bank.recall(
                strapdown.correction.gyroBias.set(Vec3.of(learned.gyroBias())),
                learned.biasSigma(),
                learned.confirmed());
        compass.recall(learned.hardIron(), learned.hardIronSigma());
    }

    @Override
    public void trustCompass() {
        compass.trustCompass();
    }

    @Override
    public void expectField(EarthField field) {
        heading.expectField(field);
    }

    @Override
    public void accept(Event event) {
        aids.accept(event);
        heading.accept(event);
    }

    @Override
    public void align(Reading reading) {
        strapdown.restart(reading);
        if (started) {
            levelling.relevel(strapdown.attitude, strapdown.force);
        } else {
            levelling.level(strapdown.attitude, strapdown.force);
        }
        started = true;
        bank.restart();
        aids.restart();
        compass.restart();
        headingAid.restart();
        verdict.restart();
        witness.onRestart();
        lag.set(1, 0, 0, 0);
        report();
    }

    @Override
    public void forgetLately() {
        bank.forgetLately();
    }

    @Override
    public void correctForce(Vec3 force) {
        Vec3 gain = strapdown.correction.accelGain;
        force.subtract(bank.mixture.accelBias).set(force.x * gain.x, force.y * gain.y, force.z * gain.z);
    }

    @Override
    public void addMissed(double turnVariance, double speedVariance) {
        strapdown.epoch.missedTurn += turnVariance;
        strapdown.epoch.missedSpeed += speedVariance;
        compass.addMissedTurn(turnVariance);
        headingAid.addMissedTurn(turnVariance);
    }

    @Override
    public void advance(Reading reading) {
        boolean stepIsDue = strapdown.add(reading);
        if (reading.hasField && !hasLostTilt()) {
            compass.add(reading.field);
        }
        if (stepIsDue) {
            step(reading);
        }
    }

    /** A field cannot then be placed in the world, and the error would be taken for iron. North is found afresh after. */
    private boolean hasLostTilt() {
        double variance = settled.tiltSigma * settled.tiltSigma + 2 * strapdown.epoch.missedTurn;
        return settled.aligned && variance > Policy.UNKNOWN_TILT * Policy.UNKNOWN_TILT;
    }

    private void step(Reading reading) {
        strapdown.finishStep();
        turned.addScaled(strapdown.stepRate, strapdown.stepSeconds);
        verdict.watch(strapdown);
        compass.correct();
        headingAid.correct();
        lag.set(1 + lag.w, lag.x, lag.y, lag.z).normalize();
        if (strapdown.closeEpoch(bank.isStarted() ? Policy.EPOCH_SECONDS : Policy.FIRST_EPOCH_SECONDS, reading.time)) {
            shown.setProduct(lag, strapdown.attitude);
            weigh();
            strapdown.correct(reading);
        }
        turnedVariance = (variancePerTurn * turned.normSquared()
                        + DataSheet.CHIP_LAG_SECONDS * DataSheet.CHIP_LAG_SECONDS * strapdown.stepRate.normSquared())
                / 2;
        report();
    }

    private void weigh() {
        Epoch epoch = strapdown.epoch;
        boolean wasAligned = settled.aligned;
        boolean hadLostTilt = hasLostTilt();
        if (!bank.hasEverStarted()) {
            // Heading starts at zero, whatever an unknown bias has turned it by.
            levelling.level(strapdown.attitude, epoch.force);
        }
        bank.advance(epoch, strapdown.attitude);
        Member leader = bank.leader();
        aids.endEpoch(epoch.seconds);
        turned.clear();
        if (!bank.isStarted()) {
            verdict.restart();
            strapdown.reset(strapdown.attitude, change);
            return;
        }
        Mixture mixture = bank.mixture;
        variancePerTurn = leader.filter.tiltVariancePerTurn();
        verdict.judge(bank, aids, epoch);
        settled.motion = vehicle.watch(leader, epoch, aids.airspeed.isFlying());
        double biasVariance = leader.filter.kalman.variance(leader.filter.verticalBias());
        boolean measured = leader.rest.hasHappened() || aids.gnss.feed.isInUse();
        settled.biasSigma = measured ? Math.sqrt(biasVariance) : Double.POSITIVE_INFINITY;
        settled.biasConfirmed = leader.rest.isConfirmed();
        settled.travelling = leader.isTravelling();
        witness.onEpoch(epoch.time, strapdown.attitude, mixture.attitude, leader.filter.kalman.journal());
        leader.filter.writeCorrection(strapdown.correction);
        strapdown.correction.gyroBias.set(mixture.gyroBias);
        strapdown.reset(mixture.attitude, change);
        heading.noteBank(mixture.headingVariance);
        axes.follow(change, mixture.tiltVariance, biasVariance, leader.rest.isNow());
        compass.followAxes();
        headingAid.followAxes();
        if (settled.aligned && leader.filter.grade == SensorGrade.STOCK) {
            compass.expectStockBoard();
        }
        if (!wasAligned || hadLostTilt) {
            compass.restart();
            headingAid.restart();
        }
        ease(wasAligned);
    }

    /** Makes the reported attitude carry on from where it was, unless the correction is too large to keep back. */
    private void ease(boolean wasAligned) {
        lag.set(strapdown.attitude).invert().premultiply(shown);
        if (!wasAligned || !(lag.w > 1 - Policy.MOST_EASED * Policy.MOST_EASED / 8)) {
            lag.set(1, 0, 0, 0);
        }
        lag.set(1 + lag.w, lag.x, lag.y, lag.z).normalize();
    }

    private void report() {
        heading.choose();
        reported.setProduct(lag, strapdown.attitude).premultiply(heading.fromSolution);
        described = false;
    }

    @Override
    public void describe(Estimate estimate) {
        estimate.nedFromBody.setProduct(reported, strapdown.turn);
        estimate.rate.set(strapdown.rate);
        estimate.force.set(strapdown.force);
        double missed = strapdown.epoch.missedTurn + turnedVariance;
        estimate.tiltSigma = missed == 0
                ? settled.tiltSigma
                : Math.min(Math.PI, Math.sqrt(settled.tiltSigma * settled.tiltSigma + 2 * missed));
        if (!described) {
            described = true;
            estimate.bias.set(strapdown.correction.gyroBias);
            estimate.biasSigma = settled.biasSigma;
            estimate.biasConfirmed = settled.biasConfirmed;
            estimate.travelling = settled.travelling;
            estimate.aligned = settled.aligned;
            estimate.motion = settled.motion;
            estimate.outcomeBits = settled.outcomeBits;
            estimate.gyroFloorSquared = strapdown.epoch.gyroNoise.worstSquared();
            estimate.accelFloorSquared = strapdown.epoch.accelNoise.worstSquared();
            heading.describe(estimate);
        }
        estimate.reasonBits = settled.reasonBits | heading.reasonBits(settled.aligned);
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("strapdown", strapdown);
        state.part("aids", aids);
        state.part("bank", bank);
        state.part("axes", axes);
        state.part("heading aid", headingAid);
        state.part("compass", compass);
        state.part("heading", heading);
        state.part("vehicle", vehicle);
        state.part("settled", settled);
        state.part("verdict", verdict);
        state.part("reported", reported);
        state.part("lag", lag);
        state.part("turned", turned);
        variancePerTurn = state.value("variance per turn", variancePerTurn);
        turnedVariance = state.value("turned variance", turnedVariance);
        started = state.value("started", started);
        described = state.value("described", described);
    }
}

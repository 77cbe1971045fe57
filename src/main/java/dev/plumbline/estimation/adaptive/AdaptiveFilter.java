package dev.plumbline.estimation.adaptive;

import dev.plumbline.estimation.Aid;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Motion;
import dev.plumbline.estimation.Outcome;
import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.core.AttitudeFilter;
import dev.plumbline.estimation.core.Estimate;
import dev.plumbline.estimation.core.Learned;
import dev.plumbline.estimation.core.Levelling;
import dev.plumbline.estimation.core.Reading;
import dev.plumbline.geometry.mutable.Vec3;
import org.jspecify.annotations.Nullable;

/** The default estimator: integrates every sample, and corrects once an epoch with each part in turn. */
public final class AdaptiveFilter implements AttitudeFilter {
    private static final double EPOCH_SECONDS = 0.1;
    /** Free motion that fits its model leaves nothing to decide in a hurry, and corrections are most of the cost. */
    private static final double EASY_EPOCH_SECONDS = 0.2;

    private static final double EASY_TILT = Math.toRadians(2);

    /** What one reading in motion says of tilt, and a second of rest, radians. */
    private static final double MOVING_TILT = 0.4;

    private static final double RESTING_TILT = 0.035;

    /** A gyro that is not learning its errors drifts: rad/√s. */
    private static final double MISFIT_NOISE = 3e-3;

    /** What a wrong aid may have done before it was refused: to tilt, and to velocity in m/s. */
    private static final double MISLED_TILT = Math.toRadians(3);

    private static final double MISLED_SPEED = 3;

    /** The lean of the force when speed changes by a third of a metre a second, each second. */
    private static final double SPEEDING_LEAN = Math.toRadians(2);

    /** The first sign that the motion may not fit its model. */
    private static final double FIRST_STRAIN = 0.25;

    private final boolean free;
    private final boolean flies;
    private final boolean mayEase;
    private final Inertial inertial;
    private final SensorErrors errors;
    private final MotionModel model;
    private final RestAid rest;
    private final @Nullable AirspeedAid airspeed;
    private final GnssAid gnss;
    private final Compass compass;
    private final Heading heading;
    private final FitMonitor fit;
    private final BiasDrift drift;
    private final GyroCheck gyroCheck;
    private final MissedMotion missed;
    private final TiltDoubt doubt;
    private final Situation situation = new Situation();
    private final Levelling levelling = new Levelling();
    private final Vec3 vector = new Vec3();

    /** What changes only once an epoch. */
    private final Estimate verdict = new Estimate();

    private double epochSeconds = EPOCH_SECONDS;
    private boolean described;
    private boolean started;
    private boolean firstAlignment = true;

    public AdaptiveFilter(EstimatorSettings settings) {
        this(settings, Journal.NONE, Journal.NONE);
    }

    /** The first three states are the attitude error for the one journal, and the magnetic field for the other. */
    public AdaptiveFilter(EstimatorSettings settings, Journal solutionJournal, Journal compassJournal) {
        Motion motion = settings.motion();
        free = motion == Motion.FREE;
        flies = motion == Motion.AIRCRAFT;
        // A smoother's result is held from one correction to the next, so it wants them all.
        mayEase = free && solutionJournal.equals(Journal.NONE);
        int modelStates = free ? 0 : VehicleMotion.STATES;
        int aidState = Inertial.EXTRA + modelStates;
        inertial = new Inertial(modelStates + (motion == Motion.AIRCRAFT ? 2 : 1), settings.sensor(), solutionJournal);
        errors = new SensorErrors(inertial, settings.sensor());
        model = switch (motion) {
            case FREE -> new FreeMotion(inertial);
            case AIRCRAFT -> new VehicleMotion(inertial, true, settings.cruiseSpeed());
            case GROUND -> new VehicleMotion(inertial, false, settings.cruiseSpeed());
        };
        rest = new RestAid(inertial, errors, !free);
        gnss = new GnssAid(inertial, motion, aidState);
        airspeed = motion == Motion.AIRCRAFT ? new AirspeedAid(inertial, aidState + 1) : null;
        compass = new Compass(inertial, compassJournal);
        heading = new Heading(inertial, compass, gnss, settings.declination());
        fit = new FitMonitor(inertial, free);
        drift = new BiasDrift(inertial);
        gyroCheck = new GyroCheck(inertial);
        missed = new MissedMotion(inertial);
        doubt = new TiltDoubt(inertial);
    }

    public Heading heading() {
        return heading;
    }

    @Override
    public void recall(Learned learned) {
        errors.recall(learned.gyroBias());
        inertial.fold();
        compass.recall(learned.hardIron());
    }

    @Override
    public void align(Reading reading) {
        firstAlignment = !started;
        started = true;
        doubt.noteAlign();
        verdict.aligned = false;
        rest.restart();
        inertial.correct(reading.rate, reading.force);
        startFrom(inertial.force, false, firstAlignment ? 0 : Math.PI * Math.PI);
        conclude();
    }

    /** Levels the solution on a force in body axes, and starts everything that depends on it afresh. */
    private void startFrom(Vec3 force, boolean atRest, double headingVariance) {
        if (firstAlignment && !verdict.aligned) {
            levelling.level(inertial.attitude, force);
        } else {
            levelling.relevel(inertial.attitude, force);
        }
        inertial.restart(atRest ? RESTING_TILT : MOVING_TILT, headingVariance);
        model.restart(atRest);
        doubt.noteStart();
        missed.restart();
        fit.restart();
        gyroCheck.restart();
        drift.restart();
        gnss.restart();
        compass.restart();
        if (airspeed != null) {
            airspeed.feed.restart();
        }
    }

    @Override
    public void doubt(double radians, double metresPerSecond) {
        missed.add(radians, metresPerSecond);
    }

    @Override
    public void advance(Reading reading) {
        inertial.integrate(reading);
        heading.noteVariation(reading.variation);
        if (reading.hasField) {
            compass.add(reading.field);
        }
        // Half a step early, so that an epoch is the same number of steps despite rounding.
        if (inertial.epoch.seconds + reading.seconds / 2 >= epochSeconds) {
            doubt.pass(inertial.epoch.seconds);
            correct(reading.frozen);
            conclude();
            inertial.correct(reading.rate, reading.force);
        }
    }

    private void correct(boolean frozen) {
        inertial.predict();
        errors.age(free && !situation.learning ? 0 : model.strain(false));
        boolean hopeless = missed.count();
        judgeFit();
        if (frozen) {
            gyroCheck.acquit();
        }
        inertial.kalman.learn(true);
        boolean foundBias = rest.correct(frozen, isMoving(), fit.hasSeenVehicle());
        inertial.kalman.learn((situation.learning || (!free && !errors.hasRested())) && !frozen);
        if (flies && errors.isBiasOpen()) {
            inertial.kalman.holdFrom(Inertial.GYRO_GAIN);
        }
        if (free && situation.learning && !situation.speedKnown && model.strain(false) > FIRST_STRAIN) {
            rest.retryProbation();
        }
        situation.atRest = rest.outcome() == Outcome.FUSED;
        if (foundBias || hopeless || (fit.blamesSolution() && !frozen) || errors.isAbsurd()) {
            recover(foundBias, hopeless);
        } else {
            fuse();
        }
    }

    private void judgeFit() {
        fit.watch(model.strain(fit.isLoaded()), situation.atRest, rest.outcome() != Outcome.ABSENT);
        if (free) {
            // An aircraft can lean a force of 1 g, and its own model shows up a wrong gyro.
            gyroCheck.watch(fit.gravity());
        }
        situation.agitation = fit.agitation();
        if (fit.isMisfit() && fit.allowsLearning() != situation.learning && (free || errors.hasRested())) {
            errors.takeBack();
        }
        situation.misfit = fit.isMisfit();
        situation.loaded = fit.isLoaded();
        situation.biasFromRest = errors.hasRested();
        situation.learning = fit.allowsLearning();
        if (situation.misfit) {
            inertial.loosenAttitude(MISFIT_NOISE * MISFIT_NOISE * inertial.epoch.seconds);
        }
    }

    /** Takes each aid and then the motion model, and folds what they found into the solution. */
    private void fuse() {
        drift.begin();
        boolean hasAirspeed = false;
        if (airspeed != null) {
            airspeed.correct(situation);
            hasAirspeed = airspeed.feed.isInUse();
        }
        compass.correct(situation.atRest);
        boolean wasRefuted = gnss.isRefuted();
        double swing = gnss.correct(hasAirspeed, situation.atRest);
        if (gnss.isRefuted() && !wasRefuted) {
            disown();
        }
        situation.velocityKnown = gnss.knowsNorth() && gnss.feed.isInUse();
        situation.speedKnown = hasAirspeed || gnss.feed.isInUse();
        model.correct(situation);
        // A change of speed hardly loads the accelerometer, and an input that overstates it looks just like drift.
        boolean changingSpeed = situation.speedKnown && fit.lean() > SPEEDING_LEAN;
        drift.watch(situation.learning && fit.isUnloaded() && !changingSpeed);
        compass.follow(swing + inertial.fold());
        inertial.kalman.endEpoch();
        inertial.epoch.clear();
    }

    /** An aid has turned out to be wrong, and was so for a while before it showed. */
    private void disown() {
        if (errors.hasRested()) {
            errors.takeBack();
        }
        inertial.loosenAttitude(MISLED_TILT * MISLED_TILT);
        inertial.kalman.loosen(Inertial.VELOCITY, 2, MISLED_SPEED * MISLED_SPEED);
        drift.restart();
    }

    private boolean isMoving() {
        if (gnss.showsMotion() || (airspeed != null && airspeed.showsMotion())) {
            return true;
        }
        return !gnss.isBelieved() && model.isUnderWay();
    }

    private void recover(boolean foundBias, boolean hopeless) {
        double headingVariance = firstAlignment && !verdict.aligned ? 0 : inertial.kalman.variance(Inertial.TURN + 2);
        if (foundBias) {
            errors.keep();
            inertial.correct(rest.steadiness().rate, rest.steadiness().force);
            vector.set(inertial.force);
        } else if (hopeless) {
            vector.set(inertial.epoch.worldForce).rotateBack(inertial.attitude);
        } else {
            vector.set(fit.force()).rotateBack(inertial.attitude);
            headingVariance += fit.lean() * fit.lean();
            // In a vehicle the free model goes wrong with the best of gyros.
            boolean excused = free && fit.hasSeenVehicle() && !situation.speedKnown;
            boolean relapsed = doubt.noteRecovery();
            if (!excused && (rest.endProbation() || !errors.hasRested() || relapsed)) {
                errors.reopenBias(SensorErrors.GYRO_BIAS);
            }
            errors.unlearn();
        }
        startFrom(vector, foundBias, headingVariance);
    }

    private void conclude() {
        described = false;
        heading.choose(errors.stockShare());
        verdict.reasonBits = 0;
        heading.describe(verdict);
        verdict.biasSigma =
                errors.hasRested() ? Math.sqrt(inertial.verticalBiasRow().rowVariance()) : Double.POSITIVE_INFINITY;
        // With neither rest nor a speed, a car's speed and its gyro's bias can run away together, whatever the
        // covariance.
        boolean adrift = !free && !flies && !errors.hasRested() && !situation.speedKnown;
        doubt.describe(verdict, fit.isMisfit() || adrift, !free && !errors.hasRested() && !situation.velocityKnown);
        verdict.tiltSigma = Math.min(Math.PI, Math.max(verdict.tiltSigma, rest.disputedTilt()));
        if (!situation.atRest) {
            gyroCheck.describe(verdict);
        }
        verdict.flag(Reason.MODEL_MISFIT, fit.isMisfit());
        verdict.flag(Reason.GNSS_LOST, gnss.feed.isLost() || gnss.isDistrusted());
        verdict.report(Aid.MOTION_MODEL, fit.isMisfit() ? Outcome.REJECTED : Outcome.FUSED);
        verdict.report(Aid.REST, rest.outcome());
        verdict.report(Aid.GNSS, gnss.feed.outcome());
        verdict.report(Aid.MAGNETOMETER, compass.isDisturbed() ? Outcome.REJECTED : compass.feed.outcome());
        if (airspeed != null) {
            verdict.flag(Reason.AIRSPEED_LOST, airspeed.feed.isLost());
            verdict.report(Aid.AIRSPEED, airspeed.feed.outcome());
        }
        epochSeconds = mayEase && isEasy() ? EASY_EPOCH_SECONDS : EPOCH_SECONDS;
    }

    /** Nothing of the compass may count here, or it would touch tilt. */
    private boolean isEasy() {
        return verdict.aligned
                && verdict.tiltSigma < EASY_TILT
                && situation.learning
                && !situation.speedKnown
                && model.strain(false) < FIRST_STRAIN;
    }

    @Override
    public void describe(Estimate estimate) {
        estimate.nedFromBody.setProduct(heading.fromSolution, inertial.attitude);
        estimate.rate.set(inertial.rate);
        estimate.force.set(inertial.force);
        estimate.reasonBits = verdict.reasonBits;
        estimate.tiltSigma = verdict.tiltSigma + missed.uncounted();
        if (!described) {
            described = true;
            estimate.bias.set(inertial.gyroBias);
            estimate.biasSigma = verdict.biasSigma;
            estimate.hardIron.set(compass.hardIron());
            estimate.aligned = verdict.aligned;
            estimate.outcomeBits = verdict.outcomeBits;
            estimate.headingSigma = verdict.headingSigma;
            estimate.headingReference = verdict.headingReference;
            estimate.declination = verdict.declination;
        }
    }
}

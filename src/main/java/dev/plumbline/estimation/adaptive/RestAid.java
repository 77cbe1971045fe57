package dev.plumbline.estimation.adaptive;

import dev.plumbline.estimation.Outcome;
import dev.plumbline.geometry.mutable.Vec3;

/**
 * At rest the gyro reads its bias.
 *
 * <p>Steady readings count as rest only if nothing shows motion and they agree with what is known of the bias. On a
 * cold start nothing is known, so a steady turn passes; the bias about the vertical then stays on probation until a
 * rest in another pose bears it out.
 */
final class RestAid {
    private static final double SETTLE_SECONDS = 1;

    /** A hand is never quite still, so after motion the readings must be steady for longer. */
    private static final double RESETTLE_SECONDS = 1.5;

    /** Light bumps leave a vehicle quiet for a second or two, but not for this long. */
    private static final double PROOF_SECONDS = 5;

    /** What a quiet second under way may hide: the rate that steadiness tolerates, and the tilt that comes of it. */
    private static final double LULL_RATE = Math.toRadians(0.7);

    private static final double LULL_TILT = Math.toRadians(2);

    /** The datasheets allow ±20°/s on each axis. */
    private static final double MOST_BIAS = Math.toRadians(23);

    /** And the accelerometer to read this much over 1 g, in m/s². A turn at 27° of bank loads it more. */
    private static final double MOST_EXCESS = 1.2;

    private static final double KNOWN_BIAS = Math.toRadians(1);

    /** How far the bias may have crept unnoticed. A standard-rate turn is six times this. */
    private static final double BIAS_MARGIN = Math.toRadians(0.5);

    private static final double NOISE = 3e-4;

    /** Cosines of tilt: at 15° gravity begins to see a bias that was about the vertical, and at 30° sees it well. */
    private static final double TILTING = 0.966;

    private static final double TILTED = 0.87;

    /** A steady push, as on a take-off roll, leans the force by more than this. */
    private static final double MOST_LEAN = 0.4;

    /** An aircraft can pitch with no change of force, but not at a steady rate for this long. */
    private static final double DISPROOF_SECONDS = 10;
    /** Nor through this angle, whatever its speed. */
    private static final double MOST_HELD_TURN = Math.toRadians(45);

    /** In m/s²: less than the load at 30° of bank, where half of the turn is about a level body axis. */
    private static final double BANKED_LOAD = 0.9;

    private final Inertial inertial;
    private final Kalman kalman;
    private final SensorErrors errors;
    private final Steadiness steadiness = new Steadiness();
    private final Creep creep = new Creep();
    private final Vec3 probationAxis = new Vec3();
    private final Vec3 vector = new Vec3();
    private final boolean vehicle;
    private boolean provisional;
    private double provenSeconds;
    private boolean fusedWhileSteady;
    private boolean onProbation;
    /** No rest since the last alignment has borne the bias out: the board may have cooled, zeroed itself, or be another. */
    private boolean remembered;

    private double disputedTilt;
    private Outcome outcome = Outcome.ABSENT;

    RestAid(Inertial inertial, SensorErrors errors, boolean vehicle) {
        this.vehicle = vehicle;
        this.inertial = inertial;
        this.errors = errors;
        kalman = inertial.kalman;
    }

    void restart() {
        steadiness.restart();
        remembered = true;
        disputedTilt = 0;
        provisional = fusedWhileSteady = false;
        creep.restart();
        outcome = Outcome.ABSENT;
    }

    Outcome outcome() {
        return outcome;
    }

    /** How far the gyro has tilted the solution while the force says otherwise, and neither has won. */
    double disputedTilt() {
        return disputedTilt;
    }

    Steadiness steadiness() {
        return steadiness;
    }

    /**
     * Fuses rest if this is one.
     *
     * @param underWay whether a speed input or the motion model rules rest out
     * @param inVehicle whether lasting acceleration has been seen, so that steady readings prove little
     * @return true if the bias was found from scratch, which leaves the solution so far worthless
     */
    boolean correct(boolean frozen, boolean underWay, boolean inVehicle) {
        boolean moving = frozen || underWay;
        disputedTilt = 0;
        steadiness.watch(inertial.epoch);
        creep.watch(inertial.epoch, steadiness, inertial.gyroBias);
        judgeProvisional(moving);
        if (fusedWhileSteady && creep.isMoving()) {
            kalman.write(Inertial.GYRO_BIAS, creep.earlierBias());
        }
        fusedWhileSteady &= steadiness.rateSeconds() > 0 && !creep.isMoving();
        if (!hasSettled()) {
            outcome = Outcome.ABSENT;
            return false;
        }
        outcome = Outcome.REJECTED;
        boolean disproved = !frozen && disprovesBias(inVehicle);
        // A wrong bias makes the model believe that it is under way, but nothing rolls so far with its force held.
        if ((moving && !(disproved && disputedTilt > MOST_HELD_TURN))
                || creep.isTilting()
                || largest(steadiness.rate) > MOST_BIAS
                || steadiness.force.norm() > Inertial.G + MOST_EXCESS) {
            return false;
        }
        if ((isBiasUnknown() && (steadiness.isUnbroken() || agreesWithBias())) || disprovesProbation() || disproved) {
            adopt();
            return true;
        }
        if (!creep.isMoving() && agreesWithBias() && isUpright()) {
            fuse();
        }
        return false;
    }

    /** Motion has contradicted the solution. Returns whether the bias was still on probation. */
    boolean endProbation() {
        boolean was = onProbation;
        onProbation = false;
        return was;
    }

    /** Once the axis on probation has tilted, gravity can judge it; a large bias along it is then learned again. */
    void retryProbation() {
        double supposed = Math.abs(inertial.gyroBias.dot(probationAxis));
        if (onProbation
                && supposed > KNOWN_BIAS
                && Math.abs(vector.set(probationAxis).transform(inertial.rotation).z) < TILTING) {
            onProbation = false;
            kalman.row()
                    .plus(Inertial.GYRO_BIAS, probationAxis.x, probationAxis.y, probationAxis.z)
                    .loosenAlongRow(supposed * supposed);
            // What the wrong bias has done in the last second or so is in doubt with it.
            inertial.loosenAttitude(supposed * supposed);
            kalman.loosen(Inertial.VELOCITY, 2, 1);
            kalman.loosen(Inertial.MODEL, 2, 1);
            errors.unlearn();
        }
    }

    private boolean hasSettled() {
        if (steadiness.isUnbroken()) {
            return steadiness.seconds() >= SETTLE_SECONDS;
        }
        return steadiness.seconds() >= RESETTLE_SECONDS
                && (!vehicle || errors.hasRested() || steadiness.rateSeconds() >= PROOF_SECONDS);
    }

    /** A first rest is used at once, so as to align quickly, but may prove to be a slow tilt or a lull in the bumps. */
    private void judgeProvisional(boolean moving) {
        boolean broken = steadiness.rateSeconds() == 0;
        boolean lull = vehicle && broken && provenSeconds < PROOF_SECONDS;
        if (provisional && (lull || (creep.hasTiltedAllAlong() && !moving))) {
            provisional = false;
            errors.reopenBias(LULL_RATE);
            inertial.loosenAttitude(LULL_TILT * LULL_TILT);
        }
        provisional &= !broken;
        provenSeconds = steadiness.rateSeconds();
    }

    private boolean isBiasUnknown() {
        return inertial.verticalBiasRow().rowVariance() > KNOWN_BIAS * KNOWN_BIAS;
    }

    private boolean agreesWithBias() {
        // A restart in flight may fall into a gentle roll, which must not replace a bias that was learned on the
        // ground.
        double sigmas = vehicle && remembered && errors.hasRested() && steadiness.seconds() < DISPROOF_SECONDS ? 2 : 5;
        for (int i = 0; i < 3; i++) {
            double sigma = Math.sqrt(kalman.variance(Inertial.GYRO_BIAS + i));
            if (Math.abs(steadiness.rate.get(i) - inertial.gyroBias.get(i)) > BIAS_MARGIN + sigmas * sigma) {
                return false;
            }
        }
        return true;
    }

    /** A turn that happened to cancel the supposed bias would be a coincidence: more likely, the turn was then. */
    private boolean disprovesProbation() {
        double supposed = Math.abs(inertial.gyroBias.dot(probationAxis));
        return onProbation
                && steadiness.seconds() > 2 * RESETTLE_SECONDS
                && !agreesWithBias()
                && Math.abs(steadiness.rate.dot(probationAxis)) < supposed / 3;
    }

    /** A real turn about a level axis would have moved the force, unless it were a banked turn, which loads it. */
    private boolean disprovesBias(boolean inVehicle) {
        double excess = vector.set(steadiness.rate).subtract(inertial.gyroBias).norm();
        double level = vector.setCross(vector, steadiness.force).norm() / Inertial.G;
        if (level < BIAS_MARGIN || Math.abs(steadiness.force.norm() - Inertial.G) > BANKED_LOAD) {
            return false;
        }
        // Rolling or pitching in flight looks the same for a while. Otherwise there is no reason to wait.
        boolean mayFly = vehicle || inVehicle;
        boolean mostlyLevel = level > excess / 2;
        if (remembered && !agreesWithBias() && steadiness.forceHeldAgainst(level)) {
            disputedTilt = mostlyLevel || !vehicle ? level * steadiness.seconds() : 0;
            if (mostlyLevel && (!mayFly || disputedTilt > MOST_HELD_TURN)) {
                return true;
            }
        }
        return !inVehicle && mostlyLevel && steadiness.seconds() > DISPROOF_SECONDS;
    }

    private boolean isUpright() {
        Vec3 lean = inertial.worldAcceleration;
        double allowed = MOST_LEAN + 3 * Inertial.G * Math.sqrt(inertial.tiltVariance());
        return lean.x * lean.x + lean.y * lean.y < allowed * allowed;
    }

    private void adopt() {
        kalman.write(Inertial.GYRO_BIAS, steadiness.rate);
        kalman.forget(Inertial.GYRO_BIAS, 3, noiseVariance() * inertial.epoch.seconds / SETTLE_SECONDS);
        creep.keep(steadiness.rate);
        errors.noteRest(steadiness.force);
        probationAxis.set(steadiness.force).scale(1 / Math.max(1e-6, steadiness.force.norm()));
        onProbation = true;
        provisional = true;
        remembered = false;
        disputedTilt = 0;
        outcome = Outcome.FUSED;
    }

    private void fuse() {
        for (int i = 0; i < 3; i++) {
            kalman.observe(Inertial.GYRO_BIAS + i, inertial.epoch.rawRate.get(i), noiseVariance());
        }
        errors.noteRest(steadiness.force);
        fusedWhileSteady = true;
        remembered = false;
        onProbation &= Math.abs(steadiness.force.dot(probationAxis)) > TILTED * steadiness.force.norm();
        outcome = Outcome.FUSED;
    }

    private double noiseVariance() {
        return NOISE * NOISE / inertial.epoch.seconds + steadiness.rateScatter();
    }

    private static double largest(Vec3 v) {
        return Math.max(Math.abs(v.x), Math.max(Math.abs(v.y), Math.abs(v.z)));
    }
}

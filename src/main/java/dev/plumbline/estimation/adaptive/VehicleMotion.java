package dev.plumbline.estimation.adaptive;

import dev.plumbline.geometry.mutable.Mat3;
import java.util.OptionalDouble;

/**
 * A vehicle that moves along its length, through air or water that may itself be moving.
 *
 * <p>The velocity state is relative to that medium, and the model's two states are the medium's own: wind or current.
 * Sideways and vertical velocity are small learned angles times forward speed, which also absorb a crooked mounting.
 * For an aircraft the vertical one grows with load, as an angle of attack does.
 */
final class VehicleMotion implements MotionModel {
    static final int STATES = 3;

    private static final int SIDE_ANGLE = Inertial.EXTRA;
    private static final int ATTACK_ANGLE = Inertial.EXTRA + 1;
    private static final int ATTACK_PER_G = Inertial.EXTRA + 2;

    /** Noise densities of the velocity across the body, m/s/√Hz, and of gusts, m/s/√s. */
    private static final double AIR_NOISE = 1.5;

    private static final double AIR_GUSTS = 0.15;
    private static final double GROUND_NOISE = 0.3;
    private static final double GROUND_GUSTS = 0.05;

    /** While the gyro's bias is a guess, errors are too large to be linear, and smaller steps converge more surely. */
    private static final double GUESSING_CAUTION = 1.4;

    /** What agitation adds, as waves and bumps do. */
    private static final double AGITATION_NOISE = 0.1;

    /** A gyro on a shaking airframe errs more: per √s, in itself and as a share of the rate. */
    private static final double GYRO_NOISE = 5e-4;

    private static final double GYRO_RATE_NOISE = 4e-3;
    private static final double FORCE_NOISE = 0.1;

    private static final double ANGLE_SIGMA = 0.08;
    private static final double ATTACK_PER_G_SIGMA = 0.05;
    private static final double ATTACK_WALK = 1e-3;
    private static final double SIDE_WALK = 2e-4;

    /** With no input, speed is within this share of the usual one, and strays for about this long. */
    private static final double SPEED_SPREAD = 0.3;

    private static final double SPEED_SECONDS = 20;

    /** At a start in motion it may be flying, or be in somebody's hands. */
    private static final double START_SHARE = 0.3;

    private static final double START_SPREAD = 0.6;

    /** Drivers keep sideways acceleration to about this, in m/s², and a bend lasts about this long. */
    private static final double CORNERING = 1.5;

    private static final double BEND_SECONDS = 5;

    /** When the user gives no cruise speed it is learned over this long, from the next two, in m/s. */
    private static final double CRUISE_SECONDS = 60;

    private static final double USUAL_AIRSPEED = 35;

    private static final double USUAL_GROUND_SPEED = 10;

    /** Lasting velocity across the body beyond this, in m/s and as a share of speed, is a misfit. */
    private static final double MOST_ACROSS = 3;

    private static final double MOST_ACROSS_SHARE = 0.2;
    private static final double STRAIN_SECONDS = 2;
    private static final double MISFIT_NOISE = 2;

    private final Inertial inertial;
    private final Kalman kalman;
    private final boolean flies;
    private final boolean cruiseGiven;
    private double cruise;
    private double lastingSide;
    private double lastingVertical;
    private double load = 1;
    private boolean parked;
    private boolean airborne;
    private boolean wasAtRest;

    VehicleMotion(Inertial inertial, boolean flies, OptionalDouble cruiseSpeed) {
        this.inertial = inertial;
        this.flies = flies;
        kalman = inertial.kalman;
        cruiseGiven = cruiseSpeed.isPresent();
        cruise = cruiseSpeed.orElse(flies ? USUAL_AIRSPEED : USUAL_GROUND_SPEED);
        kalman.loosen(SIDE_ANGLE, 2, ANGLE_SIGMA * ANGLE_SIGMA);
        kalman.loosen(ATTACK_PER_G, 1, flies ? ATTACK_PER_G_SIGMA * ATTACK_PER_G_SIGMA : 0);
    }

    @Override
    public void restart(boolean atRest) {
        kalman.loosen(Inertial.VELOCITY, 3, 1);
        inertial.resetForwardSpeed(atRest || !flies ? 0 : cruise * START_SHARE, atRest ? 0 : cruise * START_SPREAD);
        airborne = false;
        lastingSide = lastingVertical = 0;
        parked = wasAtRest = atRest;
    }

    @Override
    public void correct(Situation situation) {
        double seconds = inertial.epoch.seconds;
        parked |= situation.atRest;
        addNoise(situation, seconds);
        double across = (flies ? AIR_NOISE : GROUND_NOISE) * (situation.biasFromRest ? 1 : GUESSING_CAUTION);
        double noise = (across * across + AGITATION_NOISE * AGITATION_NOISE * situation.agitation) / seconds;
        load += inertial.epoch.share(0.1) * (-inertial.epoch.rawForce.z / Inertial.G - load);
        double share = inertial.epoch.share(STRAIN_SECONDS);
        lastingSide += share * (holdAcross(1, SIDE_ANGLE, 0, noise) - lastingSide);
        lastingVertical += share * (holdAcross(2, ATTACK_ANGLE, load - 1, noise) - lastingVertical);
        if (!flies && !situation.biasFromRest) {
            expectStraightAhead(seconds);
        }
        if (!situation.speedKnown) {
            holdSpeed(situation, seconds);
        }
        wasAtRest = situation.atRest;
    }

    private void addNoise(Situation situation, double seconds) {
        double gusts = flies ? AIR_GUSTS : GROUND_GUSTS;
        // A gust changes the wind, and the velocity through the air by as much the other way.
        for (int i = 0; i < 2; i++) {
            kalman.row()
                    .plus(Inertial.VELOCITY + i, 1)
                    .plus(Inertial.MODEL + i, situation.velocityKnown ? -1 : 0)
                    .loosenAlongRow(gusts * gusts * seconds);
        }
        kalman.loosen(Inertial.VELOCITY + 2, 1, gusts * gusts * seconds);
        double force = situation.misfit ? MISFIT_NOISE : FORCE_NOISE;
        kalman.loosen(Inertial.VELOCITY, 3, force * force * seconds);
        double rateNoise = GYRO_RATE_NOISE * GYRO_RATE_NOISE * inertial.meanRate.normSquared();
        inertial.loosenAttitude((GYRO_NOISE * GYRO_NOISE + rateNoise) * seconds);
        kalman.loosen(SIDE_ANGLE, 1, SIDE_WALK * SIDE_WALK * seconds);
        kalman.loosen(ATTACK_ANGLE, 1, (flies ? ATTACK_WALK * ATTACK_WALK : SIDE_WALK * SIDE_WALK) * seconds);
    }

    /** Velocity along that body axis is an angle times forward speed. Returns the innovation. */
    private double holdAcross(int axis, int angleState, double extraLoad, double noise) {
        double speed = inertial.bodyVelocity(0);
        double angle = kalman.x[angleState] + kalman.x[ATTACK_PER_G] * extraLoad;
        double innovation = angle * speed - inertial.bodyVelocity(axis);
        Mat3 r = inertial.rotation;
        kalman.row()
                .plus(
                        Inertial.VELOCITY,
                        r.get(0, axis) - angle * r.xx,
                        r.get(1, axis) - angle * r.yx,
                        r.get(2, axis) - angle * r.zx)
                .plus(angleState, -speed)
                .plus(ATTACK_PER_G, -speed * extraLoad)
                .update(innovation, noise);
        return innovation;
    }

    /** Until a rest, gyro bias about the vertical passes for a bend. But roads, on average, are straight. */
    private void expectStraightAhead(double seconds) {
        double spread = CORNERING / Math.max(CORNERING, Math.abs(inertial.bodyVelocity(0)));
        double turn = inertial.epoch.rawRate.z - kalman.x[Inertial.GYRO_BIAS + 2];
        kalman.row().plus(Inertial.GYRO_BIAS + 2, 1).update(turn, spread * spread * BEND_SECONDS / seconds);
    }

    /** Either it is about stationary, as on a desk or an apron, or it is near its cruise speed. */
    private void holdSpeed(Situation situation, double seconds) {
        double speed = inertial.bodyVelocity(0);
        boolean justLeftRest = wasAtRest && !situation.atRest;
        if (situation.atRest) {
            inertial.bodyVelocityRow(0).update(-speed, GROUND_NOISE * GROUND_NOISE / seconds);
            return;
        }
        if (justLeftRest) {
            // It may have been smooth cruise.
            inertial.bodyVelocityRow(0).loosenAlongRow(cruise * cruise);
        }

        double sigma = Math.sqrt(inertial.bodyVelocityRow(0).rowVariance());
        if (flies && situation.loaded && (!airborne || speed < cruise / 2)) {
            // Only flight keeps up a load, so the speed cannot be far from cruise.
            inertial.bodyVelocityRow(0).loosenAlongRow(speed < cruise / 2 ? cruise * cruise : 0);
            kalman.update(cruise - speed, cruise * cruise * SPEED_SPREAD * SPEED_SPREAD / 2);
            airborne = true;
            parked = false;
            return;
        }
        parked = parked ? speed < cruise / 2 : speed + 2 * sigma < cruise / 3;
        if (!cruiseGiven && !parked) {
            cruise += inertial.epoch.share(CRUISE_SECONDS) * (Math.max(speed, USUAL_GROUND_SPEED) - cruise);
        }
        double spread = cruise * (cruiseGiven && flies && !parked ? SPEED_SPREAD : 2 * SPEED_SPREAD);
        inertial.bodyVelocityRow(0).update((parked ? 0 : cruise) - speed, spread * spread * SPEED_SECONDS / seconds);
    }

    @Override
    public double strain(boolean loaded) {
        double allowed = MOST_ACROSS + MOST_ACROSS_SHARE * Math.abs(inertial.bodyVelocity(0));
        return Math.sqrt(lastingSide * lastingSide + lastingVertical * lastingVertical) / allowed;
    }

    @Override
    public boolean isUnderWay() {
        double speed = Math.abs(inertial.bodyVelocity(0));
        return speed > cruise / 3
                && speed * speed > 4 * inertial.bodyVelocityRow(0).rowVariance();
    }
}

package dev.plumbline.estimation.adaptive;

import dev.plumbline.geometry.mutable.Vec3;

/**
 * Something that stays about where it is: velocity, and more loosely position, keep near zero.
 *
 * <p>How near is taken from the motion itself, so a board on a desk is held tightly and one carried about is not.
 * When the motion does not fit at all, as in a vehicle, only acceleration is expected to be small, and the gyro
 * carries the horizon through whatever loads the accelerometer.
 */
final class FreeMotion implements MotionModel {
    /** Noise densities, per √Hz: m/s, and m. */
    private static final double SPEED_NOISE = 0.15;

    private static final double REST_SPEED_NOISE = 0.02;
    private static final double POSITION_NOISE = 0.4;

    /** What agitation adds to the first, and the velocity and position that have been seen to both. */
    private static final double AGITATION_NOISE = 0.1;

    private static final double SEEN_SPEED_SECONDS = 0.5;
    private static final double SEEN_POSITION_SECONDS = 1;
    private static final double MEMORY_SECONDS = 5;

    /** The place that it keeps to moves as well, m/√s. */
    private static final double WANDER = 0.02;

    /** No arm keeps up this speed, in m/s, for this long. */
    private static final double MOST_SPEED = 3;

    private static final double STRAIN_SECONDS = 1.5;

    /** In a misfit: the least acceleration to allow for, m/s², and how long a manoeuvre lasts. */
    private static final double LEAST_PUSH = 0.3;

    private static final double MANOEUVRE_SECONDS = 10;

    private final Inertial inertial;
    private final Kalman kalman;
    private final Vec3 velocity = new Vec3();
    private final Vec3 lastingVelocity = new Vec3();
    private final Vec3 lastingPush = new Vec3();
    private boolean velocityKnown;
    private double speedSquared;
    private double positionSquared;

    FreeMotion(Inertial inertial) {
        this.inertial = inertial;
        kalman = inertial.kalman;
    }

    @Override
    public void restart(boolean atRest) {
        kalman.loosen(Inertial.VELOCITY, 3, atRest ? 1e-4 : 1);
        kalman.loosen(Inertial.MODEL, 2, atRest ? 1e-2 : 1);
        lastingVelocity.clear();
        lastingPush.clear();
        speedSquared = positionSquared = 0;
    }

    @Override
    public void correct(Situation situation) {
        Epoch epoch = inertial.epoch;
        double seconds = epoch.seconds;
        kalman.read(Inertial.VELOCITY, velocity);
        lastingPush.follow(inertial.worldAcceleration, epoch.share(STRAIN_SECONDS));
        velocityKnown = situation.velocityKnown;
        if (velocityKnown) {
            lastingVelocity.clear();
            kalman.observe(Inertial.VELOCITY + 2, 0, MOST_SPEED * MOST_SPEED * MANOEUVRE_SECONDS / seconds);
            return;
        }
        lastingVelocity.follow(velocity, epoch.share(STRAIN_SECONDS));
        speedSquared += epoch.share(MEMORY_SECONDS) * (velocity.normSquared() / 2 - speedSquared);

        double noise = situation.atRest && !situation.misfit
                ? REST_SPEED_NOISE * REST_SPEED_NOISE
                : SPEED_NOISE * SPEED_NOISE
                        + AGITATION_NOISE * AGITATION_NOISE * situation.agitation
                        + SEEN_SPEED_SECONDS * speedSquared;
        if (situation.misfit) {
            double push = LEAST_PUSH * LEAST_PUSH + lastingPush.normSquared();
            kalman.loosen(Inertial.VELOCITY, 3, push * MANOEUVRE_SECONDS * seconds);
        }
        for (int i = 0; i < 3; i++) {
            kalman.observe(Inertial.VELOCITY + i, 0, noise / seconds);
        }
        holdPosition(situation.misfit);
    }

    private void holdPosition(boolean misfit) {
        double seconds = inertial.epoch.seconds;
        double[] x = kalman.x;
        if (misfit) {
            x[Inertial.MODEL] = x[Inertial.MODEL + 1] = positionSquared = 0;
            kalman.forget(Inertial.MODEL, 2, MOST_SPEED * MOST_SPEED);
            return;
        }
        double squared = 0;
        for (int i = 0; i < 2; i++) {
            x[Inertial.MODEL + i] += x[Inertial.VELOCITY + i] * seconds;
            kalman.couple(Inertial.MODEL + i, Inertial.VELOCITY + i, seconds);
            squared += x[Inertial.MODEL + i] * x[Inertial.MODEL + i] / 2;
        }

        positionSquared += inertial.epoch.share(MEMORY_SECONDS) * (squared - positionSquared);
        kalman.loosen(Inertial.MODEL, 2, (WANDER * WANDER + positionSquared / MEMORY_SECONDS) * seconds);
        double noise = POSITION_NOISE * POSITION_NOISE + SEEN_POSITION_SECONDS * positionSquared;
        kalman.observe(Inertial.MODEL, 0, noise / seconds);
        kalman.observe(Inertial.MODEL + 1, 0, noise / seconds);
    }

    @Override
    public double strain(boolean loaded) {
        return lastingVelocity.norm() / MOST_SPEED + (loaded && !velocityKnown ? 1 : 0);
    }

    @Override
    public boolean isUnderWay() {
        return false;
    }
}

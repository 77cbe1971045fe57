package dev.plumbline.estimation.adaptive;

import dev.plumbline.estimation.Motion;
import dev.plumbline.estimation.Outcome;
import dev.plumbline.geometry.Angle;
import dev.plumbline.geometry.mutable.Vec3;

/**
 * Horizontal velocity, plus wind or current, equals ground speed along track as it was a learned moment ago.
 *
 * <p>Until north is known, or when there is no track, ground speed stands in for a vehicle's forward speed.
 */
final class GnssAid {
    private static final double NOISE = 0.2;

    /** What acceleration adds, through jitter in the delay and the receiver's own smoothing: s/√Hz. */
    private static final double JITTER = 0.05;

    private static final double USUAL_DELAY = 0.2;
    private static final double DELAY_SIGMA = 0.15;
    private static final double LONGEST_DELAY = 1.5;

    /** Standard deviations of wind and of current, m/s. */
    private static final double WIND = 8;

    private static final double CURRENT = 0.7;

    /** Slower than this, in m/s, a receiver's speed is noise; and than the next, its track says little of heading. */
    private static final double LEAST_MOVING = 0.5;

    private static final double LEAST_TRACKING = 2;
    private static final double LEAST_FLYING = 8;
    private static final double FASTEST_REVERSE = 8;
    private static final double HEADING_SIGMA = 0.4;

    /** A reading is refused beyond four times this, in m/s, and the velocity's own doubt. */
    private static final double GLITCH = 1.5;

    /** A reading contradicts the estimate beyond this, in m/s, four sigmas, and this many seconds of acceleration. */
    private static final double DISSENT = 1;

    private static final double DISSENT_SECONDS = 0.3;

    /** How fast a vehicle may have been going while it was taken to stand, m/s. */
    private static final double UNSEEN_SPEED = 10;
    /** After an outage this long, a receiver that is trusted outranks the estimate. */
    private static final double PATIENCE_SECONDS = 6;

    final Feed feed = new Feed();

    private final Inertial inertial;
    private final Kalman kalman;
    private final Motion motion;
    private final int delayState;
    private final NorthSearch search = new NorthSearch();
    private final GnssTrust trust = new GnssTrust();
    private final ZeroSpeed zero = new ZeroSpeed();
    private final Vec3 forward = new Vec3();
    private final Vec3 measured = new Vec3();
    private final Vec3 recentAcceleration = new Vec3();
    private boolean northKnown;
    private boolean hasTrack;
    private double speed;
    private double swing;

    GnssAid(Inertial inertial, Motion motion, int delayState) {
        this.inertial = inertial;
        this.motion = motion;
        this.delayState = delayState;
        kalman = inertial.kalman;
        kalman.x[delayState] = USUAL_DELAY;
        kalman.loosen(delayState, 1, DELAY_SIGMA * DELAY_SIGMA);
    }

    void restart() {
        feed.restart();
        search.restart();
        northKnown = false;
    }

    boolean showsMotion() {
        return feed.outcome() != Outcome.ABSENT && speed > LEAST_MOVING && !trust.isDistrusted();
    }

    /** Whether it is in use and its latest reading was not refused, so that it outranks the model on speed. */
    boolean isBelieved() {
        return feed.isInUse() && feed.outcome() == Outcome.FUSED;
    }

    boolean isDistrusted() {
        return trust.isDistrusted() && !zero.isFiller();
    }

    /** Whether what it said has turned out to be wrong. */
    boolean isRefuted() {
        return trust.isDistrusted() || zero.isFiller();
    }

    boolean knowsNorth() {
        return northKnown;
    }

    /** Returns the turn about the vertical that it gave the solution on finding north, else 0. */
    double correct(boolean hasAirspeed, boolean atRest) {
        Epoch epoch = inertial.epoch;
        swing = 0;
        // A lag of half the delay averages acceleration over about the whole of it.
        recentAcceleration.follow(inertial.worldAcceleration, epoch.share(delay() / 2));
        search.pass(inertial);
        trust.pass(hasTrack ? inertial.worldAcceleration : forward.set(along(), 0, 0), epoch.seconds);
        if (zero.watch(inertial)) {
            feed.restart();
            inertial.bodyVelocityRow(0).loosenAlongRow(motion == Motion.FREE ? 0 : UNSEEN_SPEED * UNSEEN_SPEED);
        }
        if (!feed.pass(epoch.seconds, !Double.isNaN(epoch.groundSpeed) && !zero.isFiller())) {
            return 0;
        }
        speed = epoch.groundSpeed;
        hasTrack = !Double.isNaN(epoch.track) || (northKnown && speed < LEAST_MOVING);
        double track = Double.isNaN(epoch.track) ? 0 : epoch.track;
        measured.set(speed * StrictMath.cos(track), speed * StrictMath.sin(track), 0);
        trust.judge(measured, feed.interval(), agrees(hasAirspeed), atRest && speed < LEAST_MOVING);
        if (trust.isDistrusted()) {
            return 0;
        }
        if (hasTrack) {
            if (!northKnown || feed.secondsUnused() > PATIENCE_SECONDS) {
                findNorth(track, hasAirspeed);
            }
            if (northKnown) {
                fuseVelocity();
                return swing;
            }
        }
        if (motion != Motion.FREE && !hasAirspeed) {
            fuseSpeed();
        }
        return 0;
    }

    /** Whether the reading is near the estimate, or there is nothing to hold it against. */
    private boolean agrees(boolean hasAirspeed) {
        double slack = DISSENT + DISSENT_SECONDS * recentAcceleration.norm();
        if (hasTrack && northKnown) {
            return isWithin(spellOut(0), slack) && isWithin(spellOut(1), slack);
        }
        if (motion == Motion.FREE || hasAirspeed || !feed.everFused()) {
            return true;
        }
        return isWithin(spellOutSpeed(), slack + 2 * speedNoise());
    }

    private boolean isWithin(double innovation, double slack) {
        return innovation * innovation < slack * slack + 16 * kalman.rowVariance();
    }

    private double along() {
        return recentAcceleration.x * inertial.rotation.xx + recentAcceleration.y * inertial.rotation.yx;
    }

    private double delay() {
        return Math.max(0, Math.min(LONGEST_DELAY, kalman.x[delayState]));
    }

    private void findNorth(double track, boolean hasAirspeed) {
        double turn = Double.NaN;
        if (motion == Motion.FREE) {
            turn = search.match(measured, feed.interval());
        } else if (speed > (motion == Motion.AIRCRAFT ? LEAST_FLYING : LEAST_TRACKING)) {
            double ahead = track + (isReversing() ? Math.PI : 0);
            turn = Angle.differenceRadians(StrictMath.atan2(inertial.rotation.yx, inertial.rotation.xx), ahead);
        }
        northKnown = !Double.isNaN(turn);
        if (!northKnown) {
            return;
        }
        swing = turn;
        inertial.swing(turn);
        kalman.x[Inertial.TURN + 2] = kalman.x[Inertial.MODEL] = kalman.x[Inertial.MODEL + 1] = 0;
        kalman.forget(Inertial.TURN + 2, 1, HEADING_SIGMA * HEADING_SIGMA);
        kalman.forget(Inertial.MODEL, 2, drift() * drift());
        recentAcceleration.set(inertial.worldAcceleration);
        search.restart();
        if (motion == Motion.FREE) {
            kalman.x[Inertial.VELOCITY] = measured.x;
            kalman.x[Inertial.VELOCITY + 1] = measured.y;
            kalman.loosen(Inertial.VELOCITY, 2, GLITCH * GLITCH + speed * speed);
        } else if (!hasAirspeed) {
            inertial.resetForwardSpeed(isReversing() ? -speed : speed, drift());
        }
    }

    /** How far the velocity over the ground may be from that through the medium. */
    private double drift() {
        return motion == Motion.AIRCRAFT ? WIND : CURRENT;
    }

    private boolean isReversing() {
        return motion == Motion.GROUND
                && speed < FASTEST_REVERSE
                && inertial.bodyVelocity(0) < -Math.max(LEAST_MOVING / 2, speed / 2);
    }

    private void fuseSpeed() {
        if (!feed.everFused() || feed.secondsUnused() > PATIENCE_SECONDS) {
            inertial.resetForwardSpeed(isReversing() ? -speed : speed, GLITCH);
        }
        double innovation = spellOutSpeed();
        double noise = speedNoise();
        double doubt = kalman.rowVariance();
        if (innovation * innovation < 16 * (GLITCH * GLITCH + noise * noise + doubt)) {
            kalman.update(innovation, noise * noise / feed.interval());
            feed.fused();
        }
    }

    private double speedNoise() {
        return motion == Motion.AIRCRAFT ? Math.min(WIND, NOISE + speed) : NOISE;
    }

    /** Sets up the row for forward speed, and returns its innovation. */
    private double spellOutSpeed() {
        double innovation = (isReversing() ? -speed : speed) + along() * delay() - inertial.bodyVelocity(0);
        inertial.bodyVelocityRow(0).plus(delayState, -along());
        return innovation;
    }

    private void fuseVelocity() {
        double jitter = JITTER * JITTER * recentAcceleration.normSquared();
        for (int axis = 0; axis < 2; axis++) {
            double innovation = spellOut(axis);
            if (innovation * innovation > 16 * (GLITCH * GLITCH + kalman.rowVariance())) {
                return;
            }
        }
        for (int axis = 0; axis < 2; axis++) {
            kalman.update(spellOut(axis), (NOISE * NOISE + jitter) / feed.interval());
        }
        feed.fused();
    }

    /** Sets up the row for velocity to the north or east, and returns its innovation. */
    private double spellOut(int axis) {
        double[] x = kalman.x;
        int across = 1 - axis;
        // The component of θ × v.
        double sign = axis == 0 ? 1 : -1;
        double byTilt = sign * x[Inertial.VELOCITY + 2];
        double byYaw = -sign * x[Inertial.VELOCITY + across];
        double acceleration = recentAcceleration.get(axis);
        double predicted = x[Inertial.VELOCITY + axis]
                + byTilt * x[Inertial.TURN + across]
                + byYaw * x[Inertial.TURN + 2]
                - acceleration * (x[delayState] + inertial.epoch.groundSpeedAge);
        kalman.row()
                .plus(Inertial.VELOCITY + axis, 1)
                .plus(Inertial.TURN + across, byTilt)
                .plus(Inertial.TURN + 2, byYaw)
                .plus(delayState, -acceleration);
        if (motion != Motion.FREE) {
            kalman.plus(Inertial.MODEL + axis, 1);
            predicted += x[Inertial.MODEL + axis];
        }
        return measured.get(axis) - predicted;
    }
}

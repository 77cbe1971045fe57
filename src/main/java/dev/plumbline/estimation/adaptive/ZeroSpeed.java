package dev.plumbline.estimation.adaptive;

import dev.plumbline.geometry.mutable.Vec3;

/**
 * Judges a ground speed that has only ever read exactly 0. A moored boat's receiver says that, and so does a module
 * that has none. It is believed until the vehicle is felt to move, and is then absent until it says something else.
 */
final class ZeroSpeed {
    /** More change of velocity, in m/s, than waves or a shove give, and within about this long. */
    private static final double MOST_CHANGE = 1.5;

    private static final double MEMORY_SECONDS = 4;
    /** A larger doubt of tilt, in radians, could fake that change. */
    private static final double LEAST_SURE_TILT = Math.toRadians(2);

    private final Vec3 change = new Vec3();
    private boolean heard;
    private boolean alive;
    private boolean filler;

    /** Returns true for the one epoch in which it turns out to be only a filler. */
    boolean watch(Inertial inertial) {
        if (alive) {
            return false;
        }
        Epoch epoch = inertial.epoch;
        heard |= !Double.isNaN(epoch.groundSpeed);
        alive = epoch.groundSpeed > 0;
        boolean was = filler;
        change.addScaled(inertial.worldAcceleration, epoch.seconds).scale(1 - epoch.share(MEMORY_SECONDS)).z = 0;
        if (!heard || inertial.tiltVariance() > LEAST_SURE_TILT * LEAST_SURE_TILT) {
            change.clear();
        }
        filler = !alive && (filler || change.normSquared() > MOST_CHANGE * MOST_CHANGE);
        return filler && !was;
    }

    boolean isFiller() {
        return filler;
    }
}

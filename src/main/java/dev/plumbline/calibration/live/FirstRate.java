package dev.plumbline.calibration.live;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import java.util.Optional;

/**
 * The first rate that a board's gyro held for two seconds, which is its bias if it started at rest, and whether the
 * board has moved at all. Adding a sample allocates nothing.
 */
public final class FirstRate {
    private static final double SECONDS = 2;

    /** In rad/s and m/s². */
    private static final double MOST_SCATTER = Math.toRadians(1.5);

    private static final double SAME_RATE = Math.toRadians(0.5);
    private static final double SAME_FORCE = 0.4;

    private final Vec3 rate = new Vec3();
    private final Vec3 force = new Vec3();
    private final Vec3 firstRate = new Vec3();
    private final Vec3 firstForce = new Vec3();
    private final Vec3 value = new Vec3();
    private double meanSquare;
    private int count;
    private double since;
    private boolean found;
    private boolean moved;

    public void add(ImuSample s) {
        if (count == 0 || s.time() < since) {
            count = 0;
            since = s.time();
        }
        double share = 1.0 / ++count;
        force.follow(value.set(s.ax(), s.ay(), s.az()), share);
        rate.follow(value.set(s.gx(), s.gy(), s.gz()), share);
        meanSquare += share * (value.normSquared() - meanSquare);
        if (s.time() - since >= SECONDS) {
            boolean steady = meanSquare - rate.normSquared() < MOST_SCATTER * MOST_SCATTER;
            if (steady && !found) {
                found = true;
                firstRate.set(rate);
                firstForce.set(force);
            }
            moved |= !steady
                    || rate.distanceSquared(firstRate) > SAME_RATE * SAME_RATE
                    || force.distanceSquared(firstForce) > SAME_FORCE * SAME_FORCE;
            count = 0;
        }
    }

    public void clear() {
        count = 0;
        found = moved = false;
    }

    public boolean isUnmoved() {
        return found && !moved;
    }

    public Optional<Vector3> rate() {
        return found ? Optional.of(new Vector3(firstRate.x, firstRate.y, firstRate.z)) : Optional.empty();
    }
}

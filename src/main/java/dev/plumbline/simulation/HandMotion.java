package dev.plumbline.simulation;

import dev.plumbline.geometry.EulerAngles;
import dev.plumbline.geometry.EulerOrder;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;

/** A board that lies still for five seconds, and is then turned every way and waved about at arm's length. */
public final class HandMotion implements Trajectory {
    private static final Ramps VIGOUR = Ramps.from(0).then(5, 3, 1);
    private static final double STEP = 1e-3;

    @Override
    public Quaternion attitude(double t) {
        // Frequencies with no common multiple, so that the motion never repeats.
        double yaw = 2.0 * Math.sin(0.31 * t) + 0.4 * Math.sin(1.9 * t);
        double pitch = 0.9 * Math.sin(0.53 * t) + 0.2 * Math.sin(2.9 * t);
        double roll = 1.9 * Math.sin(0.43 * t) + 0.3 * Math.sin(3.7 * t);
        double vigour = VIGOUR.at(t);
        return new EulerAngles(EulerOrder.ZYX, vigour * yaw, vigour * pitch, vigour * roll).toQuaternion();
    }

    @Override
    public Vector3 velocity(double t) {
        return position(t + STEP).minus(position(t - STEP)).times(0.5 / STEP);
    }

    private static Vector3 position(double t) {
        return new Vector3(0.2 * Math.sin(2.3 * t), 0.25 * Math.sin(1.7 * t), 0.1 * Math.sin(3.1 * t))
                .times(VIGOUR.at(t));
    }
}

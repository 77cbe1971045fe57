package dev.plumbline.simulation;

import dev.plumbline.geometry.EulerAngles;
import dev.plumbline.geometry.EulerOrder;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;

/** A boat that gets under way at six knots and turns now and then, in a beam sea and a tidal stream. */
public final class Boat implements Trajectory {
    private static final Ramps UNDER_WAY = Ramps.from(0).then(3, 15, 1);
    private static final double SPEED = 3.1;
    private static final Vector3 STREAM = new Vector3(0.3, -0.5, 0);

    @Override
    public Quaternion attitude(double t) {
        double sea = UNDER_WAY.at(t);
        double roll = sea * (0.2 * Math.sin(1.1 * t) + 0.07 * Math.sin(1.7 * t));
        double pitch = sea * (0.06 * Math.sin(1.4 * t) + 0.02 * Math.sin(2.3 * t));
        return new EulerAngles(EulerOrder.ZYX, course(t) + sea * 0.04 * Math.sin(0.9 * t), pitch, roll).toQuaternion();
    }

    @Override
    public Vector3 velocity(double t) {
        Vector3 way = new Vector3(Math.cos(course(t)), Math.sin(course(t)), 0).times(SPEED);
        Vector3 waves = new Vector3(0.2 * Math.sin(1.4 * t), 0.4 * Math.cos(1.1 * t), 0.5 * Math.sin(1.1 * t));
        return way.plus(waves).plus(STREAM).times(UNDER_WAY.at(t));
    }

    @Override
    public boolean hasGnss() {
        return true;
    }

    private static double course(double t) {
        return 1 + UNDER_WAY.at(t) * 1.5 * Math.sin(0.04 * t);
    }
}

package dev.plumbline.simulation;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.event.FixQuality;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.units.StandardAtmosphere;
import java.util.Random;

/** Where a trajectory has got to, as a receiver and a barometer would tell it, ten times a second. */
public final class SimulatedPlace {
    private static final double STEP_SECONDS = 0.1;
    private static final double EARTH_RADIUS = 6_371_000;

    /** Off Brittany, where the Earth's field is near {@link SimulatedBoard#FIELD}. */
    private static final double FIRST_LATITUDE = Math.toRadians(48.9);

    private static final double FIRST_LONGITUDE = Math.toRadians(-3.2);
    private static final double FIRST_ALTITUDE = 300;
    private static final double BAROMETER_NOISE = 0.15;

    private final Trajectory trajectory;
    private final Random random;
    private Vector3 travelled = Vector3.ZERO;
    private double time;

    public SimulatedPlace(Trajectory trajectory, long seed) {
        this.trajectory = trajectory;
        random = new Random(seed);
    }

    /** Returns whether a new report is due. */
    public boolean moveTo(double now) {
        if (now - time < STEP_SECONDS) {
            return false;
        }
        travelled = travelled.plus(trajectory.velocity((time + now) / 2).times(now - time));
        time = now;
        return true;
    }

    public GnssFix fix() {
        return new GnssFix()
                .position(
                        FIRST_LATITUDE + travelled.x() / EARTH_RADIUS,
                        FIRST_LONGITUDE + travelled.y() / EARTH_RADIUS / Math.cos(FIRST_LATITUDE))
                .altitude(FIRST_ALTITUDE - travelled.z())
                .quality(FixQuality.FIX_3D);
    }

    public double pascals() {
        return StandardAtmosphere.pascals(FIRST_ALTITUDE - travelled.z() + BAROMETER_NOISE * random.nextGaussian());
    }
}

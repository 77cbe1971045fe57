package dev.plumbline.estimation.adaptive;

import dev.plumbline.geometry.mutable.Vec3;

/**
 * Decides when the motion does not fit its model, and when it is the solution that has gone wrong.
 *
 * <p>Both make the mean force lean. Real acceleration adds to gravity and leaves its vertical part alone, whereas a
 * wrong tilt only turns it: so a lasting lean of a force that is still 1 g is blamed on the solution.
 */
final class FitMonitor {
    private static final double AGITATION_SECONDS = 2;
    private static final double FORCE_SECONDS = 1.5;

    /** A misfit outlasts its signs by this long, since velocity settles before the errors do. */
    private static final double HOLD_SECONDS = 10;

    /** A vehicle that did not fit the free model once will not fit again, so learning stays off for longer. */
    private static final double WARY_SECONDS = 120;

    /** Leans in m/s²: 6° is suspect while the readings are steady, and 15° at any time. */
    private static final double SUSPECT_STEADY_LEAN = 1;

    private static final double SUSPECT_LEAN = 2.5;

    /** The longer a lean lasts the less like a push it is: after this long, the lesser one is suspect at any time. */
    private static final double LEAN_SECONDS = 10;

    /** No arm keeps up this much extra load, in m/s², for this long; a vehicle is remembered for the third figure. */
    private static final double VEHICLE_LOAD = 0.5;

    private static final double VEHICLE_LOAD_SECONDS = 3;
    private static final double VEHICLE_MEMORY_SECONDS = 1200;

    /** The load, in m/s², of 10° of bank. */
    private static final double LEAST_LOAD = 0.15;

    private static final double BLAME_SECONDS = 3;

    /** How far from 1 g an uncalibrated accelerometer may read, m/s². */
    private static final double GRAVITY_TOLERANCE = 0.6;

    /** Averaged for this long, the force on any vehicle mostly holds it up. */
    private static final double LONG_SECONDS = 20;

    private final Inertial inertial;
    private final boolean free;
    private final double warySeconds;
    private final Vec3 force = new Vec3();
    private final Vec3 longForce = new Vec3();
    private double agitation;
    private double sinceStrain = WARY_SECONDS;
    private double blamedSeconds;
    private double leanSeconds;
    private double usualForce = Inertial.G;
    private double loadedSeconds;
    private double sinceVehicle = VEHICLE_MEMORY_SECONDS;

    FitMonitor(Inertial inertial, boolean free) {
        warySeconds = free ? WARY_SECONDS : HOLD_SECONDS;
        this.free = free;
        this.inertial = inertial;
    }

    void restart() {
        longForce.set(force.set(0, 0, -Inertial.G));
        sinceStrain = hasSeenVehicle() ? sinceStrain : WARY_SECONDS;
        blamedSeconds = leanSeconds = 0;
    }

    void watch(double strain, boolean atRest, boolean steady) {
        Epoch epoch = inertial.epoch;
        agitation += epoch.share(AGITATION_SECONDS) * (inertial.worldAcceleration.normSquared() - agitation);
        force.follow(epoch.worldForce, epoch.share(FORCE_SECONDS));
        longForce.follow(epoch.worldForce, epoch.share(LONG_SECONDS));
        sinceStrain = strain > 1 ? 0 : sinceStrain + epoch.seconds * (atRest ? 3 : 1);

        usualForce += atRest ? epoch.share(FORCE_SECONDS) * (epoch.worldForce.norm() - usualForce) : 0;
        loadedSeconds =
                force.norm() > Math.max(usualForce, Inertial.G) + VEHICLE_LOAD ? loadedSeconds + epoch.seconds : 0;
        sinceVehicle = isLoaded() ? 0 : sinceVehicle + epoch.seconds;

        double sizeError = Math.abs(force.norm() - Inertial.G);
        double verticalError = Math.abs(force.z + Inertial.G);
        boolean turnedOnly = sizeError < Math.min(GRAVITY_TOLERANCE, verticalError / 2);
        double lean = force.z > 0 ? Inertial.G : Math.sqrt(force.x * force.x + force.y * force.y);
        boolean unexplained = free && isMisfit() && lean > SUSPECT_STEADY_LEAN && !hasSeenVehicle();
        leanSeconds = unexplained ? leanSeconds + epoch.seconds : 0;
        // A misfit lets velocity go, so the strain fades although the lean is still there.
        sinceStrain = unexplained ? Math.min(sinceStrain, HOLD_SECONDS / 2) : sinceStrain;
        double patience = steady ? 0 : Math.max(0, 1 - leanSeconds / LEAN_SECONDS);
        boolean leaning = lean > SUSPECT_STEADY_LEAN + patience * (SUSPECT_LEAN - SUSPECT_STEADY_LEAN);
        blamedSeconds = isMisfit() && leaning && turnedOnly
                ? blamedSeconds + epoch.seconds
                : Math.max(0, blamedSeconds - epoch.seconds);
    }

    /** The size of the force at rest. */
    double gravity() {
        return usualForce;
    }

    double agitation() {
        return agitation;
    }

    boolean isMisfit() {
        return sinceStrain < HOLD_SECONDS;
    }

    /** Whether the force has been well over 1 g for longer than an arm could manage. */
    boolean isLoaded() {
        return loadedSeconds > VEHICLE_LOAD_SECONDS;
    }

    /** Whether the force has lately been what it is at rest. */
    boolean isUnloaded() {
        return Math.abs(force.norm() - usualForce) < LEAST_LOAD;
    }

    boolean allowsLearning() {
        return sinceStrain >= warySeconds;
    }

    /** Whether the tilt is plainly wrong. */
    boolean blamesSolution() {
        return blamedSeconds > BLAME_SECONDS
                || (longForce.z > -Inertial.G / 2
                        && longForce.norm() > Inertial.G / 2
                        && lean(longForce) > Math.PI / 4);
    }

    /** Whether real, lasting acceleration has been seen, which explains errors better than a faulty gyro does. */
    boolean hasSeenVehicle() {
        return sinceVehicle < VEHICLE_MEMORY_SECONDS;
    }

    /** The mean force lately, in the solution's axes. */
    Vec3 force() {
        return force;
    }

    /** The angle between that and the vertical. */
    double lean() {
        return lean(force);
    }

    private static double lean(Vec3 f) {
        return StrictMath.atan2(Math.sqrt(f.x * f.x + f.y * f.y), -f.z);
    }
}

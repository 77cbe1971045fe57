package dev.plumbline.estimation.adaptive;

import dev.plumbline.geometry.mutable.Vec3;

/** Finds north for something that need not point where it goes, by matching changes of velocity with GNSS's. */
final class NorthSearch {
    /** Changes are measured from a mean over this long, which takes out the accelerometer's drift. */
    private static final double MEMORY_SECONDS = 3;

    /** In (m/s)² s: a few seconds of brisk manoeuvring. */
    private static final double ENOUGH = 6;

    private final Vec3 inertialChange = new Vec3();
    private final Vec3 gnssMean = new Vec3();
    private double dot;
    private double cross;
    private double power;
    private boolean started;

    void restart() {
        started = false;
        dot = cross = power = 0;
    }

    void pass(Inertial inertial) {
        inertialChange
                .addScaled(inertial.worldAcceleration, inertial.epoch.seconds)
                .scale(1 - inertial.epoch.share(MEMORY_SECONDS));
    }

    /** Takes a GNSS velocity. Returns the turn that would put the solution on north, or NaN if it is not yet clear. */
    double match(Vec3 gnss, double interval) {
        if (!started) {
            started = true;
            gnssMean.set(gnss);
            inertialChange.clear();
        }
        gnssMean.follow(gnss, interval / (MEMORY_SECONDS + interval));
        double north = gnss.x - gnssMean.x;
        double east = gnss.y - gnssMean.y;
        double keep = 1 - interval / (10 * MEMORY_SECONDS);
        Vec3 own = inertialChange;
        dot = keep * dot + (own.x * north + own.y * east) * interval;
        cross = keep * cross + (own.x * east - own.y * north) * interval;
        power = keep * power + (north * north + east * east + own.x * own.x + own.y * own.y) / 2 * interval;
        double agreement = Math.sqrt(dot * dot + cross * cross);
        return agreement > ENOUGH && agreement > 0.7 * power ? StrictMath.atan2(cross, dot) : Double.NaN;
    }
}

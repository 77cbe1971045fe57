package dev.plumbline.estimation.adaptive;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.geometry.mutable.Mat3;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;

/**
 * Finds magnetic north in the inertial solution's axes. It is a filter of its own, downstream, so it cannot touch tilt.
 *
 * <p>Each reading, less hard iron and turned into the world, should be one constant field. That is linear in field
 * and hard iron, so it converges from any error. When a reading stops fitting, hard iron is thrown open: it soaks up
 * the disturbance while the gyro holds the heading, and if the change lasts, it has been learned.
 */
final class Compass {
    static final int FIELD = 0;

    private static final int IRON = 3;

    /** How fast the solution's axes turn about the vertical, and how late the magnetometer is against the gyro. */
    private static final int DRIFT = 6;

    private static final int DELAY = 7;

    /** Densities in µT/√Hz. In motion the field differs from place to place, and stays wrong for seconds on end. */
    private static final double NOISE = 2.8;

    private static final double REST_NOISE = 0.4;
    private static final double MISMATCH_NOISE = 0.3;
    private static final double MISMATCH_SECONDS = 2;

    /** A mismatch of this many µT for this long is a disturbance. */
    private static final double DISTURBANCE = 2;

    private static final double DISTURBANCE_SECONDS = 0.5;
    private static final double REASON_SECONDS = 3;

    /** Disturbed for this long, it is the surroundings that have changed. */
    private static final double PATIENCE_SECONDS = 30;

    /** More than the field varies across a room, µT. */
    private static final double WILD_MISMATCH = 8;

    private static final double IRON_SIGMA = 0.07;
    private static final double WILD_IRON_SIGMA = 40;
    private static final double IRON_WALK = 0.005;
    private static final double FIELD_WALK = 0.06;
    private static final double DELAY_SIGMA = 0.01;
    private static final double HEADING_NOISE = 3e-4;
    private static final double HEADING_RATE_NOISE = 3e-3;
    private static final double DRIFT_SIGMA = 0.02;
    private static final double DRIFT_WALK = 2e-5;
    private static final double DRIFT_RADIANS = 15;

    /** The Earth's field lies between these, in µT, with a little to spare. */
    private static final double WEAKEST = 18;

    private static final double STRONGEST = 75;

    /** Turned this far with no mismatch, in radians, the calibration is borne out. */
    private static final double PROVING_TURN = 1;

    final Feed feed = new Feed();

    private final Inertial inertial;
    private final Kalman kalman;
    private final Vec3 iron = new Vec3();
    private final Vec3 sum = new Vec3();
    private final Vec3 field = new Vec3();
    private final Vec3 lag = new Vec3();
    private final Vec3 vector = new Vec3();
    private final Vec3 mismatch = new Vec3();
    private final Vec3 lastBias = new Vec3();
    private final Quat firstPose = new Quat();
    private double delay;
    private int count;
    private double mismatchSquared;
    private double mismatchSeconds;
    private double sinceDisturbed = REASON_SECONDS;
    private double troubledSeconds;
    private double farthestTurn;

    Compass(Inertial inertial, Journal journal) {
        this.inertial = inertial;
        kalman = new Kalman(DELAY + 1, IRON, journal);
        kalman.loosen(IRON, 3, IRON_SIGMA * IRON_SIGMA);
        kalman.loosen(DELAY, 1, DELAY_SIGMA * DELAY_SIGMA);
    }

    /** The solution has new axes. Hard iron is kept. */
    void restart() {
        kalman.restart();
        feed.restart();
        sum.clear();
        count = 0;
    }

    /** Starts from the hard iron of an earlier run. */
    void recall(Vector3 learned) {
        kalman.write(IRON, iron.set(Vec3.of(learned)));
        kalman.loosen(IRON, 3, Math.min(1, iron.normSquared()));
    }

    Vec3 hardIron() {
        return iron;
    }

    void add(Vec3 reading) {
        field.set(reading).subtract(iron);
        sum.add(vector.setCross(field, inertial.rate).scale(delay).add(field).rotate(inertial.attitude));
        count++;
    }

    /** Call before the epoch is folded into the solution. */
    void correct(boolean atRest) {
        boolean reading = feed.pass(inertial.epoch.seconds, count > 0);
        sinceDisturbed += inertial.epoch.seconds;
        if (feed.everFused()) {
            predict(atRest);
        }
        if (reading) {
            sum.scale(1.0 / count);
            if (!feed.everFused()) {
                begin();
            }
            fuse(atRest);
            kalman.read(IRON, iron);
            delay = kalman.x[DELAY];
            sum.clear();
            count = 0;
        }
    }

    /** The solution was turned about the vertical, and has a new gyro bias; the field turns with it. */
    void follow(double yaw) {
        if (feed.everFused()) {
            kalman.x[DRIFT] -= vector.set(inertial.gyroBias).subtract(lastBias).transform(inertial.rotation).z;
            kalman.rotate(FIELD, yaw);
        }
        lastBias.set(inertial.gyroBias);
        kalman.endEpoch();
    }

    private void begin() {
        kalman.write(FIELD, sum);
        kalman.forget(FIELD, 3, 1e4);
        kalman.x[DRIFT] = 0;
        kalman.forget(
                DRIFT, 1, DRIFT_SIGMA * DRIFT_SIGMA + inertial.verticalBiasRow().rowVariance());
        firstPose.set(inertial.attitude);
        mismatchSquared = 0;
        if (sum.norm() < WEAKEST || sum.norm() > STRONGEST) {
            kalman.loosen(IRON, 3, WILD_IRON_SIGMA * WILD_IRON_SIGMA + sum.normSquared());
        }
        feed.fused();
    }

    private void predict(boolean atRest) {
        double seconds = inertial.epoch.seconds;
        double[] x = kalman.x;
        kalman.couple(FIELD, DRIFT, -x[FIELD + 1] * seconds);
        kalman.couple(FIELD + 1, DRIFT, x[FIELD] * seconds);
        kalman.rotate(FIELD, x[DRIFT] * seconds);
        double rateSquared = inertial.meanRate.normSquared();
        kalman.row()
                .plus(FIELD, -x[FIELD + 1], x[FIELD], 0)
                .loosenAlongRow((HEADING_NOISE * HEADING_NOISE + HEADING_RATE_NOISE * HEADING_RATE_NOISE * rateSquared)
                        * seconds);
        // Strength and dip differ from place to place.
        double walk = atRest ? IRON_WALK * IRON_WALK * seconds : FIELD_WALK * FIELD_WALK * seconds;
        kalman.row().plus(FIELD, x[FIELD], x[FIELD + 1], 0).loosenAlongRow(walk / horizontalSquared());
        kalman.loosen(FIELD + 2, 1, walk);
        kalman.loosen(IRON, 3, IRON_WALK * IRON_WALK * seconds);
        // As the board tilts, another part of the gyro's bias comes to lie along the vertical.
        vector.set(inertial.meanRate).transform(inertial.rotation);
        double tilted = Math.sqrt(vector.x * vector.x + vector.y * vector.y) * seconds / DRIFT_RADIANS;
        kalman.loosen(
                DRIFT,
                1,
                DRIFT_WALK * DRIFT_WALK * seconds + inertial.verticalBiasRow().rowVariance() * tilted);
    }

    private void fuse(boolean atRest) {
        double interval = feed.interval();
        lag.setCross(vector.set(inertial.meanRate).transform(inertial.midRotation), kalman.read(FIELD, field));
        double doubt = 0;
        for (int axis = 0; axis < 3; axis++) {
            double innovation = spellOut(axis);
            doubt += kalman.rowVariance();
            vector.set(vector.y, vector.z, innovation);
        }
        // A tilt error moves the field too.
        double tilt = field.normSquared() * inertial.tiltVariance();
        double squared = vector.normSquared();
        mismatch.follow(vector, interval / (interval + 0.1));
        mismatchSquared += interval / (interval + MISMATCH_SECONDS) * (squared - mismatchSquared);
        boolean fits = mismatch.normSquared() < DISTURBANCE * DISTURBANCE + 4 * (doubt + tilt);
        mismatchSeconds = fits ? 0 : mismatchSeconds + interval;
        troubledSeconds = Math.max(0, troubledSeconds + (isDisturbed() ? interval : -interval));
        if (farthestTurn < PROVING_TURN) {
            farthestTurn = Math.max(farthestTurn, firstPose.angleTo(inertial.attitude));
        }
        if (mismatchSeconds >= DISTURBANCE_SECONDS) {
            reopen(squared);
        } else if (!fits) {
            return;
        }
        double noise = atRest ? REST_NOISE : NOISE;
        double variance = (noise * noise + MISMATCH_NOISE * MISMATCH_NOISE * (mismatchSquared + tilt)) / interval;
        for (int axis = 0; axis < 3; axis++) {
            kalman.update(spellOut(axis), variance);
        }
        feed.fused();
    }

    private void reopen(double squared) {
        kalman.loosen(IRON, 3, 4 * squared);
        // A mismatch that came with the first turn was there from the start: the field as first seen was wrong too.
        boolean uncalibrated =
                farthestTurn < PROVING_TURN && farthestTurn > 0.1 && squared > WILD_MISMATCH * WILD_MISMATCH;
        if (uncalibrated || troubledSeconds > PATIENCE_SECONDS) {
            kalman.loosen(IRON, 3, WILD_IRON_SIGMA * WILD_IRON_SIGMA);
            kalman.loosen(FIELD, 3, 4 * WILD_IRON_SIGMA * WILD_IRON_SIGMA);
            farthestTurn = PROVING_TURN;
            troubledSeconds = 0;
        }
        mismatch.clear();
        mismatchSeconds = sinceDisturbed = 0;
    }

    /** Sets up the row for one component of the field, and returns its innovation. */
    private double spellOut(int axis) {
        Mat3 r = inertial.midRotation;
        double[] x = kalman.x;
        kalman.row()
                .plus(FIELD + axis, 1)
                .plus(IRON, r.get(axis, 0), r.get(axis, 1), r.get(axis, 2))
                .plus(DELAY, lag.get(axis));
        double predicted = x[FIELD + axis] + lag.get(axis) * (x[DELAY] - delay);
        for (int i = 0; i < 3; i++) {
            predicted += r.get(axis, i) * (x[IRON + i] - iron.get(i));
        }
        return sum.get(axis) - predicted;
    }

    private double horizontalSquared() {
        return kalman.x[FIELD] * kalman.x[FIELD] + kalman.x[FIELD + 1] * kalman.x[FIELD + 1] + 1e-9;
    }

    /** Hard iron shows only in a turn. This is 1 before any, and 0 once the board has turned enough. */
    double unproven() {
        return Math.max(0, 1 - farthestTurn / PROVING_TURN);
    }

    boolean isDisturbed() {
        return sinceDisturbed < REASON_SECONDS;
    }

    /** Of magnetic north from the solution's x axis, radians. */
    double bearing() {
        return StrictMath.atan2(kalman.x[FIELD + 1], kalman.x[FIELD]);
    }

    double bearingVariance() {
        double horizontal = horizontalSquared();
        return kalman.row()
                        .plus(FIELD, -kalman.x[FIELD + 1], kalman.x[FIELD], 0)
                        .rowVariance()
                / (horizontal * horizontal);
    }
}

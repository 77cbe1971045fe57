package dev.plumbline.estimation.heading;

import dev.plumbline.estimation.aiding.Feed;
import dev.plumbline.estimation.constants.DataSheet;
import dev.plumbline.estimation.constants.Physics;
import dev.plumbline.estimation.filter.Journal;
import dev.plumbline.estimation.filter.Kalman;
import dev.plumbline.estimation.filter.Row;
import dev.plumbline.estimation.geomagnetism.EarthField;
import dev.plumbline.estimation.strapdown.Strapdown;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.geometry.mutable.Mat3;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * Finds magnetic north in the inertial solution's axes. It is a filter of its own, downstream, so it cannot touch tilt.
 *
 * <p>Each reading, less hard iron and turned into the world, should be one constant field. That is linear in field
 * and hard iron, so it converges from any error. {@link Disturbance} deals with readings that stop fitting.
 */
public final class Compass implements Stateful {
    static final int FIELD = 0;

    static final int IRON = 3;

    /** How fast the solution's axes turn about the vertical, and how late the magnetometer is against the gyro. */
    private static final int DRIFT = 6;

    private static final int DELAY = 7;

    /** Densities in µT/√Hz. In motion the field differs from place to place, and stays wrong for seconds on end. */
    private static final double NOISE = 2.8;

    private static final double REST_NOISE = 0.4;
    private static final double MISMATCH_NOISE = 0.3;

    /** Of hard iron, µT: on a calibrated board, on one as bought, and when nothing is known. */
    private static final double IRON_SIGMA = 0.07;

    private static final double STOCK_IRON_SIGMA = 8;
    static final double WILD_IRON_SIGMA = 40;
    private static final double IRON_WALK = 0.005;
    private static final double FIELD_WALK = 0.06;
    private static final double DELAY_SIGMA = 0.01;
    private static final double HEADING_NOISE = 3e-4;
    private static final double HEADING_RATE_NOISE = 3.6e-3;
    private static final double DRIFT_SIGMA = 0.02;
    private static final double DRIFT_WALK = 2e-5;
    private static final double DRIFT_RADIANS = 60;

    /** While hard iron is in doubt, a drift that is mistaken for a slow turn would teach a false one. In rad/s/√s. */
    private static final double OPEN_DRIFT_WALK = 2e-4;

    /** Any compass shows a turn of 5° at once. This is the cosine of half that. */
    private static final double FROZEN_COSINE = 0.99905;

    final Feed feed = new Feed();

    private final Strapdown strapdown;
    private final Kalman kalman;
    private final Disturbance disturbance;
    private final Vec3 iron = new Vec3();
    private final Vec3 sum = new Vec3();
    private final Vec3 field = new Vec3();
    private final Vec3 lag = new Vec3();
    private final Vec3 vector = new Vec3();
    private final Vec3 lastBias = new Vec3();
    private final Quat lastPose = new Quat();

    /** The last reading that differed from the one before, and the attitude then. */
    private final Vec3 lastReading = new Vec3();

    private final Quat readingPose = new Quat();
    private double delay;
    private int count;

    /** What the bank last said: variances of tilt and of the gyro's bias about the vertical, and whether it rests. */
    private double tiltVariance;

    private double biasVariance;
    private boolean atRest;

    /** Whether the hard iron's variance already allows for a board that nobody has calibrated. */
    private boolean opened;

    /** Body to world at the end of the last step, and in its middle. */
    private final Mat3 rotation = new Mat3();

    private final Mat3 middle = new Mat3();
    private final Quat turn = new Quat();

    public Compass(Strapdown strapdown, Journal journal) {
        this.strapdown = strapdown;
        kalman = new Kalman(new Kalman.Workspace(DELAY + 1), journal);
        disturbance = new Disturbance(kalman, strapdown.attitude, iron);
        kalman.addNoise(IRON, 3, IRON_SIGMA * IRON_SIGMA);
        kalman.addNoise(DELAY, 1, DELAY_SIGMA * DELAY_SIGMA);
    }

    /** The solution has new axes. Hard iron is kept. */
    public void restart() {
        kalman.journal().onRestart();
        rotation.set(strapdown.attitude);
        feed.restart();
        sum.clear();
        count = 0;
    }

    /** Starts from the hard iron of an earlier run, which may have moved a little since. */
    public void recall(Vector3 learned, Vector3 sigma) {
        kalman.write(IRON, iron.set(Vec3.of(learned)));
        kalman.addNoise(IRON, 3, Math.min(1, iron.normSquared()));
        vector.set(Vec3.of(sigma));
        for (int i = 0; i < 3; i++) {
            kalman.addNoise(IRON + i, 1, vector.get(i) * vector.get(i));
        }
        opened |= iron.norm() > 1;
    }

    /** The readings have a calibration, which is taken to be good to what would pass for a disturbance. */
    public void trustCompass() {
        kalman.reset(IRON, 3, 0, Disturbance.LEAST * Disturbance.LEAST / 4);
        iron.clear();
        disturbance.forget();
        opened = true;
        restart();
    }

    /** Writes the hard iron that is worth keeping, which a disturbance is not until it has lasted. */
    void describeIron(Vec3 value, Vec3 sigma) {
        if (disturbance.homeVariance > 0) {
            value.set(disturbance.homeIron);
            sigma.set(1, 1, 1).scale(Math.sqrt(disturbance.homeVariance));
        } else {
            value.set(iron);
            sigma.set(
                    Math.sqrt(kalman.variance(IRON, 1)),
                    Math.sqrt(kalman.variance(IRON + 1, 1)),
                    Math.sqrt(kalman.variance(IRON + 2, 1)));
        }
    }

    /** The gyro missed a turn of that variance, so north may have moved. The compass is then right, not disturbed. */
    public void addMissedTurn(double variance) {
        if (feed.everFused() && variance > 0) {
            double[] x = kalman.x;
            kalman.addNoise(kalman.row().plus(FIELD, -x[FIELD + 1], x[FIELD], 0), variance);
        }
    }

    public void add(Vec3 reading) {
        // A reading that stays the same while the board turns has frozen, and counts as none.
        if (reading.distanceSquared(lastReading) > 0) {
            lastReading.set(reading);
            readingPose.setProduct(strapdown.attitude, strapdown.turn);
        } else if (Math.abs(turn.setProduct(strapdown.attitude, strapdown.turn).dot(readingPose)) < FROZEN_COSINE) {
            return;
        }
        field.set(reading).subtract(iron);
        sum.add(vector.setCross(field, strapdown.rate).scale(delay).add(field).rotate(strapdown.turn));
        count++;
    }

    /** Call when a step has been finished. */
    public void correct() {
        if (count == 0 && !feed.everFused()) {
            rotation.set(strapdown.attitude);
            return;
        }
        sum.transform(rotation);
        middle.set(rotation).follow(rotation.set(strapdown.attitude), 0.5);
        boolean reading = feed.pass(strapdown.stepSeconds, count > 0);
        disturbance.pass(strapdown.stepSeconds);
        if (feed.everFused()) {
            predict();
        }
        if (reading) {
            sum.scale(1.0 / count);
            if (!feed.everFused()) {
                begin();
            }
            fuse();
            kalman.read(IRON, iron);
            delay = kalman.x[DELAY];
            sum.clear();
            count = 0;
        }
        kalman.mark(strapdown.attitude);
    }

    /** The bank has corrected the attitude by that turn, and the gyro's bias; the field turns with the heading. */
    public void follow(Quat change, double tilt, double bias, boolean resting) {
        tiltVariance = tilt;
        biasVariance = bias;
        boolean wasAtRest = atRest;
        atRest = resting;
        rotation.set(strapdown.attitude);
        if (feed.everFused()) {
            // A new bias may be a better estimate, which changes the drift, or follow a real change, which does not.
            double step =
                    vector.set(strapdown.correction.gyroBias).subtract(lastBias).transform(rotation).z;
            // At rest the bank holds the heading, so what it took back was never a turn. It would teach a false iron.
            boolean held = wasAtRest && resting;
            kalman.x[DRIFT] -= held ? 0 : step;
            kalman.addNoise(DRIFT, 1, held ? 0 : step * step);
            Quat moved = held ? lastPose.invert().premultiply(strapdown.attitude) : change;
            kalman.rotate(
                    FIELD, turn.set(moved.w + Double.MIN_NORMAL, 0, 0, moved.z).normalize());
            if (held) {
                // Nor was a change of its mind about tilt, so the field tilts with it.
                tiltField(FIELD + 1, FIELD + 2, 2 * moved.w * moved.x);
                tiltField(FIELD + 2, FIELD, 2 * moved.w * moved.y);
            }
            kalman.mark(strapdown.attitude);
        }
        lastBias.set(strapdown.correction.gyroBias);
        lastPose.set(strapdown.attitude);
    }

    /** Turns the field, and its errors, by a small angle from one of its axes towards another. */
    private void tiltField(int from, int to, double angle) {
        kalman.x[to] += angle * kalman.x[from];
        kalman.couple(to, from, angle);
        kalman.x[from] -= angle * kalman.x[to];
        kalman.couple(from, to, -angle);
    }

    /** Nobody has calibrated this board. What the readings so far gave is then the field and the iron together. */
    public void expectStockBoard() {
        for (int i = 0; i < 3 && !opened; i++) {
            Mat3 r = rotation;
            Row row = kalman.row().plus(IRON + i, 1).plus(FIELD, -r.get(0, i), -r.get(1, i), -r.get(2, i));
            kalman.addNoise(row, STOCK_IRON_SIGMA * STOCK_IRON_SIGMA);
        }
        opened = true;
    }

    private void begin() {
        kalman.reset(FIELD, 3, 0, 1e4);
        kalman.write(FIELD, sum);
        kalman.reset(DRIFT, 1, 0, DRIFT_SIGMA * DRIFT_SIGMA + biasVariance);
        disturbance.begin();
        if (sum.norm() < Physics.WEAKEST_FIELD || sum.norm() > Physics.STRONGEST_FIELD) {
            kalman.addNoise(IRON, 3, WILD_IRON_SIGMA * WILD_IRON_SIGMA + sum.normSquared());
        }
        feed.fused();
    }

    private void predict() {
        double seconds = strapdown.stepSeconds;
        double[] x = kalman.x;
        kalman.couple(FIELD, DRIFT, -x[FIELD + 1] * seconds);
        kalman.couple(FIELD + 1, DRIFT, x[FIELD] * seconds);
        kalman.rotate(FIELD, turn.setRotationVector(0, 0, x[DRIFT] * seconds));
        double rateSquared = strapdown.stepRate.normSquared();
        kalman.addNoise(
                kalman.row().plus(FIELD, -x[FIELD + 1], x[FIELD], 0),
                (HEADING_NOISE * HEADING_NOISE + HEADING_RATE_NOISE * HEADING_RATE_NOISE * rateSquared) * seconds);
        // Strength and dip differ from place to place.
        double walk = atRest ? IRON_WALK * IRON_WALK * seconds : FIELD_WALK * FIELD_WALK * seconds;
        kalman.addNoise(kalman.row().plus(FIELD, x[FIELD], x[FIELD + 1], 0), walk / horizontalSquared());
        kalman.addNoise(FIELD + 2, 1, walk);
        kalman.addNoise(IRON, 3, IRON_WALK * IRON_WALK * seconds);
        // As the board tilts, another part of the gyro's bias comes to lie along the vertical.
        vector.set(strapdown.stepRate).transform(rotation);
        double tilted = Math.sqrt(vector.x * vector.x + vector.y * vector.y) * seconds / DRIFT_RADIANS;
        double wander = opened ? OPEN_DRIFT_WALK : DRIFT_WALK;
        kalman.addNoise(DRIFT, 1, wander * wander * seconds + biasVariance * tilted);
    }

    private void fuse() {
        double interval = feed.interval();
        lag.setCross(vector.set(strapdown.stepRate).transform(middle), kalman.read(FIELD, field));
        if (disturbance.isAway()) {
            vector.set(iron).subtract(disturbance.homeIron).transform(middle).add(sum);
            disturbance.returnHomeIfNear(vector.distanceSquared(field));
        }
        double doubt = 0;
        for (int axis = 0; axis < 3; axis++) {
            double innovation = innovation(axis);
            doubt += kalman.variance(row(axis));
            vector.set(vector.y, vector.z, innovation);
        }
        // A tilt error moves the field too.
        double tilt = field.normSquared() * tiltVariance;
        if (!disturbance.admits(vector, doubt + tilt, interval)) {
            return;
        }
        double noise = atRest ? REST_NOISE : NOISE;
        double variance =
                (noise * noise + MISMATCH_NOISE * MISMATCH_NOISE * (disturbance.mismatchSquared + tilt)) / interval;
        for (int axis = 0; axis < 3; axis++) {
            kalman.update(row(axis), innovation(axis), variance, null);
        }
        kalman.commit();
        feed.fused();
    }

    /** Of one component of the field. */
    private Row row(int axis) {
        return kalman.row()
                .plus(FIELD + axis, 1)
                .plus(IRON, middle.get(axis, 0), middle.get(axis, 1), middle.get(axis, 2))
                .plus(DELAY, lag.get(axis));
    }

    private double innovation(int axis) {
        Mat3 r = middle;
        double[] x = kalman.x;
        double predicted = x[FIELD + axis] + lag.get(axis) * (x[DELAY] - delay);
        for (int i = 0; i < 3; i++) {
            predicted += r.get(axis, i) * (x[IRON + i] - iron.get(i));
        }
        return sum.get(axis) - predicted;
    }

    private double horizontalSquared() {
        return kalman.x[FIELD] * kalman.x[FIELD] + kalman.x[FIELD + 1] * kalman.x[FIELD + 1] + 1e-9;
    }

    boolean isDisturbed() {
        return disturbance.isRecent();
    }

    /** How far its field's strength and dip are from the model's, in µT, beyond what scale and hard iron may explain. */
    double mismatchWith(EarthField earth) {
        double level = Math.sqrt(horizontalSquared()) - earth.level;
        double down = kalman.x[FIELD + 2] - earth.down;
        double strengthSquared = earth.level * earth.level + earth.down * earth.down;
        double common = (DataSheet.COMPASS_SCALE_TOLERANCE * DataSheet.COMPASS_SCALE_TOLERANCE + 4 * tiltVariance)
                * strengthSquared;
        double levelExcess = Math.max(0, Math.abs(level) - Math.sqrt(common + 2 * kalman.variance(FIELD, 2)));
        double downExcess = Math.max(0, Math.abs(down) - Math.sqrt(common + 4 * kalman.variance(FIELD + 2, 1)));
        return Math.sqrt(levelExcess * levelExcess + downExcess * downExcess);
    }

    /** Of magnetic north from the solution's x axis, radians. */
    double bearing() {
        return StrictMath.atan2(kalman.x[FIELD + 1], kalman.x[FIELD]);
    }

    double bearingVariance() {
        double horizontal = horizontalSquared();
        double own = kalman.variance(kalman.row().plus(FIELD, -kalman.x[FIELD + 1], kalman.x[FIELD], 0)) / horizontal;
        // Half of a tilt error is about north, and brings some of the field's vertical part into the east.
        return (own + tiltVariance / 2 * kalman.x[FIELD + 2] * kalman.x[FIELD + 2])
                / Math.min(horizontal, Physics.USUAL_LEVEL_FIELD * Physics.USUAL_LEVEL_FIELD);
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("feed", feed);
        state.part("kalman", kalman);
        state.part("iron", iron);
        state.part("sum", sum);
        state.part("disturbance", disturbance);
        state.part("last bias", lastBias);
        state.part("last pose", lastPose);
        state.part("rotation", rotation);
        state.part("last reading", lastReading);
        state.part("reading pose", readingPose);
        delay = state.value("delay", delay);
        count = state.value("count", count);
        tiltVariance = state.value("tilt variance", tiltVariance);
        biasVariance = state.value("bias variance", biasVariance);
        atRest = state.value("at rest", atRest);
        opened = state.value("opened", opened);
    }
}

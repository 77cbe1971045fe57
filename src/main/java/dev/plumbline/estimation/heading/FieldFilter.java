package dev.plumbline.estimation.heading;

import dev.plumbline.estimation.constants.DataSheet;
import dev.plumbline.estimation.constants.FittedHeading;
import dev.plumbline.estimation.constants.Physics;
import dev.plumbline.estimation.filter.Jacobian;
import dev.plumbline.estimation.filter.Kalman;
import dev.plumbline.estimation.strapdown.Strapdown;
import dev.plumbline.geometry.mutable.Mat3;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * One explanation of the magnetometer's readings, and how well it has done.
 *
 * <p>Each reading, less hard iron and turned into the world, should be one constant field. That is linear in field and
 * hard iron, so the filter converges from any error. A reading that does not fit is put down to a passing disturbance:
 * it is left out, and the gyro holds the heading.
 */
final class FieldFilter implements Stateful {
    static final int FIELD = 0;
    static final int IRON = 3;

    /** How fast the solution's axes turn about the vertical, and how late the magnetometer is against the gyro. */
    private static final int DRIFT = 6;

    static final int DELAY = 7;
    static final int STATES = 8;

    /** Of a field that is not known at all, µT². */
    private static final double UNKNOWN_FIELD = 1e4;

    /** The mismatch is judged after this much smoothing, and its mean square is of that long. */
    private static final double SMOOTHING_SECONDS = 0.1;

    private static final double MEAN_SECONDS = 2;

    final Kalman kalman;
    boolean active;

    /** The logarithm of its likelihood, against the leader's. */
    double score;

    /** For how long its readings have not fitted. */
    double misfitSeconds;

    /** Since it began or last changed: the time, and the farthest that the board has turned with readings that fit. */
    double age;

    double provenTurn;

    private final Strapdown strapdown;
    private final FieldSamples samples;
    private final AxesMotion axes;
    private final Quat firstPose = new Quat();

    /** Along the field's level part, across it, and down. */
    private final Vec3 mismatch = new Vec3();

    private double mismatchSquared;
    private final Vec3 lag = new Vec3();
    private final Vec3 field = new Vec3();
    private final Vec3 vector = new Vec3();
    private final Vec3 variances = new Vec3();
    private final Vec3 direction = new Vec3();
    private final Vec3 inBody = new Vec3();
    private final Quat turn = new Quat();

    FieldFilter(Kalman kalman, Strapdown strapdown, FieldSamples samples, AxesMotion axes) {
        this.kalman = kalman;
        this.strapdown = strapdown;
        this.samples = samples;
        this.axes = axes;
    }

    /** Takes the step's reading for the field. Hard iron is kept, unless no place on Earth has such a field. */
    void begin() {
        kalman.reset(FIELD, 3, 0, UNKNOWN_FIELD);
        kalman.write(FIELD, readingLessIron(vector));
        kalman.reset(DRIFT, 1, 0, axes.firstDriftVariance());
        if (vector.norm() < Physics.WEAKEST_FIELD || vector.norm() > Physics.STRONGEST_FIELD) {
            kalman.addNoise(
                    IRON, 3, FittedHeading.WILD_IRON_SIGMA * FittedHeading.WILD_IRON_SIGMA + vector.normSquared());
        }
        mismatchSquared = 0;
        activate();
    }

    /** Becomes the other explanation, but for a change that has just happened. */
    void seed(FieldFilter other, Change change) {
        kalman.copyFrom(other.kalman);
        mismatchSquared = other.mismatchSquared;
        activate();
        double squared = readingLessIron(vector).distanceSquared(kalman.read(FIELD, field));
        switch (change) {
            case IRON_CHANGED -> kalman.addNoise(IRON, 3, 4 * squared);
            case YAW_LOST -> {
                double angle = StrictMath.atan2(
                        field.x * vector.y - field.y * vector.x, field.x * vector.x + field.y * vector.y);
                kalman.rotate(FIELD, turn.setRotationVector(0, 0, angle));
                addYawNoise(1);
                kalman.addNoise(DRIFT, 1, axes.firstDriftVariance());
            }
            case FIELD_WAS_WRONG -> begin();
            case ALL_WAS_WRONG -> {
                kalman.addNoise(IRON, 3, FittedHeading.WILD_IRON_SIGMA * FittedHeading.WILD_IRON_SIGMA);
                begin();
            }
        }
    }

    /** Of its recent readings, µT. */
    double mismatch() {
        return mismatch.norm();
    }

    private void activate() {
        active = true;
        mismatch.clear();
        firstPose.set(strapdown.attitude);
        score = misfitSeconds = age = provenTurn = 0;
    }

    private Vec3 readingLessIron(Vec3 out) {
        return out.set(samples.iron)
                .subtract(kalman.read(IRON, inBody))
                .transform(samples.middle)
                .add(samples.mean);
    }

    void addYawNoise(double variance) {
        kalman.addNoise(across(), variance);
    }

    /** How the field moves for each radian that it turns about the vertical. */
    private Jacobian across() {
        return kalman.row().plus(FIELD, -kalman.x[FIELD + 1], kalman.x[FIELD], 0);
    }

    /** Allows for more hard iron. What the readings so far gave is then the field and the iron together. */
    void widenIron(double variance) {
        Mat3 r = samples.rotation;
        for (int i = 0; i < 3; i++) {
            kalman.addNoise(
                    kalman.row().plus(IRON + i, 1).plus(FIELD, -r.get(0, i), -r.get(1, i), -r.get(2, i)), variance);
        }
    }

    /** Turns the field as the bank's last correction has turned the axes. */
    void followAxes() {
        // A new bias may be a better estimate, which changes the drift, or follow a real change, which does not.
        kalman.x[DRIFT] -= axes.biasStep;
        kalman.addNoise(DRIFT, 1, axes.biasStep * axes.biasStep);
        kalman.rotate(FIELD, axes.yaw);
        tilt(FIELD + 1, FIELD + 2, axes.aboutX);
        tilt(FIELD + 2, FIELD, axes.aboutY);
    }

    /** Turns the field, and its errors, by a small angle from one of its axes towards another. */
    private void tilt(int from, int to, double angle) {
        if (angle != 0) {
            kalman.x[to] += angle * kalman.x[from];
            kalman.couple(to, from, angle);
            kalman.x[from] -= angle * kalman.x[to];
            kalman.couple(from, to, -angle);
        }
    }

    /** Lets a step pass. */
    void predict(double driftWalk) {
        double seconds = strapdown.stepSeconds;
        double[] x = kalman.x;
        age += seconds;
        kalman.couple(FIELD, DRIFT, -x[FIELD + 1] * seconds);
        kalman.couple(FIELD + 1, DRIFT, x[FIELD] * seconds);
        kalman.rotate(FIELD, turn.setRotationVector(0, 0, x[DRIFT] * seconds));
        addYawNoise(axes.yawNoise());
        // Strength and dip differ from place to place.
        double walk = axes.atRest ? FittedHeading.IRON_WALK : FittedHeading.FIELD_WALK;
        kalman.addNoise(kalman.row().plus(FIELD, x[FIELD], x[FIELD + 1], 0), walk * walk * seconds / levelSquared());
        kalman.addNoise(FIELD + 2, 1, walk * walk * seconds);
        kalman.addNoise(IRON, 3, FittedHeading.IRON_WALK * FittedHeading.IRON_WALK * seconds);
        kalman.addNoise(
                DRIFT, 1, axes.driftNoise(vector.set(strapdown.stepRate).transform(samples.rotation), driftWalk));
    }

    /** Scores the step's reading, which stands for that many seconds, and fuses it if it fits. */
    void weigh(double interval) {
        lag.setCross(vector.set(strapdown.stepRate).transform(samples.middle), kalman.read(FIELD, field));
        readingLessIron(vector).subtract(field).addScaled(lag, samples.delay - kalman.x[DELAY]);
        vector.set(along(0).dot(vector), along(1).dot(vector), vector.z);
        mismatch.follow(vector, interval / (interval + SMOOTHING_SECONDS));
        mismatchSquared += interval / (interval + MEAN_SECONDS) * (vector.normSquared() - mismatchSquared);
        // A tilt error moves the field too.
        double tilt = field.normSquared() * axes.tiltVariance;
        double usual = FittedHeading.USUAL_MISMATCH * FittedHeading.USUAL_MISMATCH + tilt / 2;
        variances.set(
                usual + kalman.variance(row(0)), usual + kalman.variance(row(1)), usual + kalman.variance(row(2)));
        double misfit = mismatch.x * mismatch.x / variances.x
                + mismatch.y * mismatch.y / variances.y
                + mismatch.z * mismatch.z / variances.z;
        double vagueness = StrictMath.log(variances.x * variances.y * variances.z / (usual * usual * usual));
        double cost = (misfit + vagueness) / 2;
        double most = FittedHeading.DISTURBANCE_COST;
        score -= interval * (cost < most ? cost : most + FittedHeading.DISTURBANCE_TAIL * StrictMath.log(cost / most));
        misfitSeconds = misfit / 2 < FittedHeading.DISTURBANCE_COST ? 0 : misfitSeconds + interval;
        if (misfitSeconds > 0) {
            return;
        }
        if (provenTurn < FittedHeading.PROVING_TURN) {
            provenTurn = Math.max(provenTurn, firstPose.angleTo(strapdown.attitude));
        }
        double noise = axes.atRest ? FittedHeading.REST_FIELD_NOISE : FittedHeading.FIELD_NOISE;
        double variance =
                noise * noise + FittedHeading.MISMATCH_NOISE * FittedHeading.MISMATCH_NOISE * (mismatchSquared + tilt);
        for (int axis = 0; axis < 3; axis++) {
            kalman.update(row(axis), vector.get(axis), variance / interval, null);
        }
        kalman.commit();
    }

    /** A unit vector in the world: along the field's level part, across it, or down. */
    private Vec3 along(int axis) {
        double bearing = 1 / Math.sqrt(levelSquared());
        double north = field.x * bearing;
        double east = field.y * bearing;
        return axis == 0
                ? direction.set(north, east, 0)
                : axis == 1 ? direction.set(-east, north, 0) : direction.set(0, 0, 1);
    }

    /** What a reading shows in one of those directions. */
    private Jacobian row(int axis) {
        Vec3 d = along(axis);
        Mat3 r = samples.middle;
        return kalman.row()
                .plus(FIELD, d)
                .plus(
                        IRON,
                        d.x * r.xx + d.y * r.yx + d.z * r.zx,
                        d.x * r.xy + d.y * r.yy + d.z * r.zy,
                        d.x * r.xz + d.y * r.yz + d.z * r.zz)
                .plus(DELAY, lag.dot(d));
    }

    private double levelSquared() {
        return kalman.x[FIELD] * kalman.x[FIELD] + kalman.x[FIELD + 1] * kalman.x[FIELD + 1] + 1e-9;
    }

    /** How far its field's strength and dip are from the model's, in µT, beyond what scale and hard iron may explain. */
    double mismatchWith(EarthField earth) {
        double level = Math.sqrt(levelSquared()) - earth.level;
        double down = kalman.x[FIELD + 2] - earth.down;
        double strengthSquared = earth.level * earth.level + earth.down * earth.down;
        double common = (DataSheet.COMPASS_SCALE_TOLERANCE * DataSheet.COMPASS_SCALE_TOLERANCE + 4 * axes.tiltVariance)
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
        double level = levelSquared();
        // Half of a tilt error is about north, and brings some of the field's vertical part into the east.
        return (kalman.variance(across()) / level + axes.tiltVariance / 2 * kalman.x[FIELD + 2] * kalman.x[FIELD + 2])
                / Math.min(level, Physics.USUAL_LEVEL_FIELD * Physics.USUAL_LEVEL_FIELD);
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("kalman", kalman);
        state.part("first pose", firstPose);
        state.part("mismatch", mismatch);
        active = state.value("active", active);
        score = state.value("score", score);
        misfitSeconds = state.value("misfit seconds", misfitSeconds);
        age = state.value("age", age);
        provenTurn = state.value("proven turn", provenTurn);
        mismatchSquared = state.value("mismatch squared", mismatchSquared);
    }
}

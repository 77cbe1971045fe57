package dev.plumbline.estimation.filter;

import static dev.plumbline.estimation.filter.States.ACCEL_BIAS;
import static dev.plumbline.estimation.filter.States.ACCEL_GAIN;
import static dev.plumbline.estimation.filter.States.BODY_VELOCITY;
import static dev.plumbline.estimation.filter.States.EXCURSION;
import static dev.plumbline.estimation.filter.States.GYRO_BIAS;
import static dev.plumbline.estimation.filter.States.GYRO_GAIN;
import static dev.plumbline.estimation.filter.States.GYRO_SLOPE;
import static dev.plumbline.estimation.filter.States.TURN;
import static dev.plumbline.estimation.filter.States.VELOCITY;
import static dev.plumbline.estimation.filter.States.WIND;

import dev.plumbline.estimation.constants.DataSheet;
import dev.plumbline.estimation.constants.FittedModel;
import dev.plumbline.estimation.constants.Physics;
import dev.plumbline.estimation.strapdown.Correction;
import dev.plumbline.estimation.strapdown.Epoch;
import dev.plumbline.estimation.strapdown.Step;
import dev.plumbline.geometry.mutable.Mat3;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.SensorModel;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * Dead reckoning of attitude and velocity, with one motion model for everything: velocity through the air is R c plus
 * short-lived noise, where c varies slowly in the body's axes.
 *
 * <p>On a desk, turning soon proves c = 0. In a vehicle, turns reveal c, and so both speed and the way forward. See
 * {@link States} for the states, and {@link ErrorGrowth} for how their errors grow.
 */
public final class NavigationFilter implements Stateful {
    public final Kalman kalman;

    /** Body to world, and the same as a matrix. */
    public final Quat attitude = new Quat();

    public final Mat3 rotation = new Mat3().set(attitude);

    public SensorGrade grade = SensorGrade.STOCK;

    private final SensorModel known;
    private final TravelAxis axis = new TravelAxis();
    private final ErrorGrowth growth = new ErrorGrowth();
    private final Mat3 middle = new Mat3();
    private final Quat turn = new Quat();
    private final Vec3 angle = new Vec3();
    private final Vec3 impulse = new Vec3();
    private final Vec3 calmAngle = new Vec3();
    private final Vec3 calmImpulse = new Vec3();
    private final Vec3 dragChange = new Vec3();
    private final Vec3 vector = new Vec3();
    private final Vec3 gained = new Vec3();

    public NavigationFilter(SensorModel known, Kalman.Workspace work, Journal journal) {
        this.known = known;
        kalman = new Kalman(work, journal);
    }

    public static Kalman.Workspace workspace() {
        return new Kalman.Workspace(States.COUNT);
    }

    public void copyFrom(NavigationFilter other) {
        kalman.copyFrom(other.kalman);
        rotation.set(attitude.set(other.attitude));
        axis.copyFrom(other.axis);
        grade = other.grade;
    }

    /** Forgets all that was learned about the sensor. */
    public void resetSensor(SensorGrade value) {
        grade = value;
        grade.reset(kalman, known);
    }

    /** Starts from that attitude and body velocity, as if both were exact, in still air. */
    public void resetMotion(Quat start, Vec3 bodyVelocity) {
        kalman.reset(TURN, GYRO_BIAS, 0, 0);
        kalman.reset(BODY_VELOCITY, 3, 0, 0);
        kalman.reset(WIND, 3, 0, 0);
        kalman.journal().onRestart();
        rotation.set(attitude.set(start));
        kalman.write(BODY_VELOCITY, bodyVelocity);
        kalman.write(VELOCITY, vector.set(bodyVelocity).transform(rotation));
        axis.restart(vector.set(bodyVelocity).scale(1 / (1 + 2 * bodyVelocity.norm())));
    }

    /** Carries the state and its covariance across the epoch. */
    public void predict(Epoch epoch, Dynamics dynamics) {
        growth.begin(epoch.seconds, dynamics.atRest());
        dragChange.clear();
        double rateSquared = 0;
        for (int i = 0; i < epoch.count(); i++) {
            Step step = epoch.step(i);
            vector.set(step.sideForceChange).scale(-dynamics.dragSeconds());
            dragChange.add(vector);
            kalman.write(BODY_VELOCITY, kalman.read(BODY_VELOCITY, gained).add(vector));
            advance(step, dynamics.atRest());
            rateSquared += angle.normSquared() / (step.seconds * epoch.seconds);
        }
        // Half the noise comes before the transition and half after, which is the trapezoidal rule.
        addHalfNoise(epoch, dynamics, rateSquared);
        kalman.propagate(growth, States.MOVING);
        addHalfNoise(epoch, dynamics, rateSquared);
    }

    private void advance(Step step, boolean atRest) {
        double[] x = kalman.x;
        double seconds = step.seconds;
        angle.set(step.angle).addScaled(kalman.read(GYRO_BIAS, vector), -seconds);
        correctImpulse(impulse.set(step.impulse), seconds);
        vector.set(angle.dot(x, GYRO_GAIN), angle.dot(x, GYRO_GAIN + 3), angle.dot(x, GYRO_GAIN + 6))
                .add(angle)
                .add(step.coning);
        if (atRest) {
            // A yaw that only the gyro's noise made would seem to tell the accelerometer's offset from tilt.
            vector.addScaled(down(gained), -vector.dot(gained));
        }
        Step.duringTurn(impulse, vector, gained).add(step.sculling).transform(rotation);
        gained.z += ImuSample.GRAVITY * seconds;
        middle.set(rotation);
        rotation.set(attitude.multiply(turn.setRotationVector(vector.x, vector.y, vector.z)));
        middle.follow(rotation, 0.5);

        Vec3 meanVelocity = kalman.read(VELOCITY, vector).addScaled(gained, 0.5);
        calmAngle
                .set(step.calmRate)
                .subtract(kalman.read(GYRO_BIAS, calmImpulse))
                .scale(seconds);
        correctImpulse(calmImpulse.set(step.calmForce).scale(seconds), seconds);
        growth.add(step, middle, meanVelocity, calmAngle, calmImpulse);
        x[VELOCITY] += gained.x;
        x[VELOCITY + 1] += gained.y;
        x[VELOCITY + 2] += gained.z;
        meanVelocity.subtract(kalman.read(BODY_VELOCITY, gained).transform(middle));
        kalman.write(EXCURSION, kalman.read(EXCURSION, gained).addScaled(meanVelocity, seconds));
        kalman.write(
                GYRO_BIAS, kalman.read(GYRO_BIAS, gained).addScaled(kalman.read(GYRO_SLOPE, vector), step.warming));
    }

    /** Takes this filter's errors, in place, off the accelerometer's integral over that long. */
    public void correctImpulse(Vec3 raw, double seconds) {
        double[] x = kalman.x;
        raw.set(
                (raw.x - x[ACCEL_BIAS] * seconds) * (1 + x[ACCEL_GAIN]),
                (raw.y - x[ACCEL_BIAS + 1] * seconds) * (1 + x[ACCEL_GAIN + 1]),
                (raw.z - x[ACCEL_BIAS + 2] * seconds) * (1 + x[ACCEL_GAIN + 2]));
    }

    private void addHalfNoise(Epoch epoch, Dynamics dynamics, double rateSquared) {
        double seconds = epoch.seconds / 2;
        double gyro = square(Math.max(FittedModel.GYRO_NOISE, known.gyroNoise()))
                + square(FittedModel.GYRO_RATE_NOISE) * rateSquared
                + square(dynamics.gyroShake());
        double turnVariance = gyro * seconds + epoch.missedTurn / 2;
        addTurnNoise(turnVariance, turnVariance);
        double accel = square(known.accelNoise());
        addMeasuredNoise(epoch, gyro, accel, seconds);
        kalman.addNoise(
                GYRO_BIAS, 3, square(epoch.hasThermometer ? FittedModel.GYRO_BIAS_WALK : grade.blindWalk) * seconds);
        kalman.addNoise(
                ACCEL_BIAS,
                3,
                square(FittedModel.ACCEL_BIAS_WALK) * seconds
                        + square(DataSheet.ACCEL_WARMING) * Math.abs(growth.warming()) / 2);
        accel += square(dynamics.accelShake())
                + FittedModel.PRODUCT_SECONDS * kalman.variance(VELOCITY, 3) * kalman.variance(GYRO_BIAS, 3);
        kalman.addNoise(VELOCITY, 3, accel * seconds + epoch.missedSpeed / 2);

        axis.addNoise(kalman, square(dynamics.along()) * seconds);
        kalman.addNoise(BODY_VELOCITY, 3, square(dynamics.across()) * speedSquared() * seconds);
        if (dynamics.dragSeconds() > 0) {
            kalman.addNoise(kalman.row().plus(BODY_VELOCITY, dragChange), square(Physics.DRAG_SPREAD) / 2);
            kalman.addNoise(
                    kalman.row().plus(BODY_VELOCITY, epoch.force),
                    square(FittedModel.ROTOR_CLIMB_NOISE / ImuSample.GRAVITY) * seconds);
            kalman.addNoise(BODY_VELOCITY, 3, square(dynamics.wind()) * seconds);
        }
        for (int i = 0; i < 3; i++) {
            // A gust changes the velocity through the air, but not that over the ground.
            double gust = i < 2 ? dynamics.wind() : dynamics.updraught();
            kalman.addNoise(kalman.row().plus(VELOCITY + i, 1).plus(WIND + i, -1), square(gust) * seconds);
        }
        double agitation = dynamics.agitation(epoch);
        kalman.addNoise(
                EXCURSION, 3, (square(dynamics.wander()) + FittedModel.EXCURSION_SECONDS * agitation) * seconds);
    }

    /** Adds what each axis's noise floor has beyond those squared densities. */
    private void addMeasuredNoise(Epoch epoch, double gyro, double accel, double seconds) {
        for (int i = 0; i < 3; i++) {
            double turning = epoch.gyroNoise.densitySquared.get(i) - gyro;
            double pushing = epoch.accelNoise.densitySquared.get(i) - accel;
            Vec3 along = angle.set(rotation.get(0, i), rotation.get(1, i), rotation.get(2, i));
            if (turning > 0) {
                vector.setCross(kalman.read(VELOCITY, vector), along);
                kalman.addNoise(kalman.row().plus(TURN, along).plus(VELOCITY, vector), turning * seconds);
            }
            if (pushing > 0) {
                kalman.addNoise(kalman.row().plus(VELOCITY, along), pushing * seconds);
            }
        }
    }

    /** Adds a turn that the gyro did not see. The true velocity does not turn with it, so its error does: v × θ. */
    public void addTurnNoise(double tiltVariance, double headingVariance) {
        double x = kalman.x[VELOCITY];
        double y = kalman.x[VELOCITY + 1];
        double z = kalman.x[VELOCITY + 2];
        kalman.addNoise(kalman.row().plus(TURN, 1).plus(VELOCITY + 1, z).plus(VELOCITY + 2, -y), tiltVariance);
        kalman.addNoise(kalman.row().plus(TURN + 1, 1).plus(VELOCITY, -z).plus(VELOCITY + 2, x), tiltVariance);
        kalman.addNoise(kalman.row().plus(TURN + 2, 1).plus(VELOCITY, y).plus(VELOCITY + 1, -x), headingVariance);
    }

    /** Adds noise to the body velocity and the velocity together, by a multiple of that vector in the body's axes. */
    public void addSpeedNoise(Vec3 direction, double variance) {
        Jacobian row = kalman.row().plus(BODY_VELOCITY, direction);
        kalman.addNoise(row.plus(VELOCITY, vector.set(direction).transform(rotation)), variance);
    }

    /** The same in every direction. */
    public void addSpeedNoise(double variance) {
        addSpeedNoise(gained.set(1, 0, 0), variance);
        addSpeedNoise(gained.set(0, 1, 0), variance);
        addSpeedNoise(gained.set(0, 0, 1), variance);
    }

    /** Applies the epoch's measurements, and moves what they found of θ into the attitude. */
    public void correct(double seconds) {
        kalman.commit();
        double yaw = kalman.read(TURN, angle).z;
        kalman.write(TURN, vector.clear());
        attitude.premultiply(turn.setRotationVector(angle.x, angle.y, 0)).normalize();
        kalman.write(VELOCITY, kalman.read(VELOCITY, vector).rotate(turn));
        kalman.write(EXCURSION, kalman.read(EXCURSION, vector).rotate(turn));
        turnHeading(yaw);
        axis.learn(kalman.read(BODY_VELOCITY, vector), kalman.variance(BODY_VELOCITY, 3), seconds);
        kalman.mark(attitude);
    }

    /** Turns the solution about the vertical. The covariance turns too, or the accelerometer's offset would look known. */
    public void turnHeading(double radians) {
        rotation.set(attitude.premultiply(turn.setRotationVector(0, 0, radians)));
        kalman.rotate(TURN, turn);
        kalman.rotate(VELOCITY, turn);
        kalman.rotate(EXCURSION, turn);
    }

    /** The world's down, in the body's axes. */
    public Vec3 down(Vec3 out) {
        return out.set(rotation.zx, rotation.zy, rotation.zz);
    }

    /** Of the body velocity. */
    public double speedSquared() {
        return kalman.read(BODY_VELOCITY, vector).normSquared();
    }

    /** Whether its speed is over three sigmas and more than a brisk run, or over one and more than 25 m/s. */
    public boolean isUnderWay() {
        double variance = kalman.variance(BODY_VELOCITY, 3);
        return speedSquared() > Math.min(9 * (variance + 4), Math.max(variance, 625));
    }

    /** Of the angle between the true vertical and the estimated one. */
    public double tiltVariance() {
        return kalman.variance(TURN, 2);
    }

    /** What a turn of one radian adds to that, through the errors of the gyro's scale and alignment. */
    public double tiltVariancePerTurn() {
        return kalman.variance(GYRO_GAIN, 9) * (2.0 / 9);
    }

    /** Starts a row for the gyro's bias about the vertical. */
    public Jacobian verticalBias() {
        return kalman.row().plus(GYRO_BIAS, rotation.zx, rotation.zy, rotation.zz);
    }

    public void writeCorrection(Correction out) {
        kalman.read(GYRO_BIAS, out.gyroBias);
        out.gyroGain.setIdentityPlus(kalman.x, GYRO_GAIN);
        kalman.read(ACCEL_BIAS, out.accelBias);
        kalman.read(ACCEL_GAIN, out.accelGain).add(vector.set(1, 1, 1));
    }

    private static double square(double value) {
        return value * value;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("kalman", kalman);
        state.part("attitude", attitude);
        rotation.set(attitude);
        state.part("axis", axis);
        grade = state.value("grade", grade);
    }
}

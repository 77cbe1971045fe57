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

import dev.plumbline.estimation.strapdown.Step;
import dev.plumbline.geometry.mutable.Mat3;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import java.util.Arrays;

/**
 * How a {@link NavigationFilter}'s errors grow over one epoch.
 *
 * <p>θ̇ = R δω, δv̇ = R δf + g × θ + v × θ̇, and δż = δv − R δc, where δω and δf are what the sensors' errors add to
 * their readings. It runs on every row of the covariance, so it is written out in plain numbers.
 */
final class ErrorGrowth implements Transition {
    /** Integrals over the epoch, by rows of R: of R itself, of each element times the rate, and times the force. */
    private final double[] rotation = new double[9];

    private final double[] byRate = new double[27];
    private final double[] byForce = new double[9];

    /** The mean velocity. */
    private final Vec3 velocity = new Vec3();

    private double seconds;
    private double warming;
    private boolean holdsHeading;

    /** At rest, the gyro's errors do not turn the heading. */
    void begin(double epochSeconds, boolean atRest) {
        holdsHeading = atRest;
        Arrays.fill(rotation, 0);
        Arrays.fill(byRate, 0);
        Arrays.fill(byForce, 0);
        velocity.clear();
        seconds = epochSeconds;
        warming = 0;
    }

    /** Adds a step, given its mean attitude and velocity, and its corrected integrals of rate and force. */
    void add(Step step, Mat3 r, Vec3 meanVelocity, Vec3 angle, Vec3 impulse) {
        addRow(0, r.xx, r.xy, r.xz, step.seconds, angle, impulse);
        addRow(3, r.yx, r.yy, r.yz, step.seconds, angle, impulse);
        addRow(6, r.zx, r.zy, r.zz, step.seconds, angle, impulse);
        velocity.addScaled(meanVelocity, step.seconds / seconds);
        warming += step.warming;
    }

    /** The rise of temperature in the epoch, °C. */
    double warming() {
        return warming;
    }

    private void addRow(int at, double x, double y, double z, double stepSeconds, Vec3 angle, Vec3 impulse) {
        addElement(at, x, stepSeconds, angle, impulse.x);
        addElement(at + 1, y, stepSeconds, angle, impulse.y);
        addElement(at + 2, z, stepSeconds, angle, impulse.z);
    }

    private void addElement(int at, double element, double stepSeconds, Vec3 angle, double impulse) {
        rotation[at] += element * stepSeconds;
        byForce[at] += element * impulse;
        byRate[3 * at] += element * angle.x;
        byRate[3 * at + 1] += element * angle.y;
        byRate[3 * at + 2] += element * angle.z;
    }

    @Override
    public void apply(double[] e) {
        Vec3 v = velocity;
        double fall = ImuSample.GRAVITY * seconds;
        double turnX = turn(0, e);
        double turnY = turn(3, e);
        double turnZ = holdsHeading ? 0 : turn(6, e);
        double pushX = push(0, e) - fall * e[TURN + 1] + (v.y * turnZ - v.z * turnY);
        double pushY = push(3, e) + fall * e[TURN] + (v.z * turnX - v.x * turnZ);
        double pushZ = push(6, e) + (v.x * turnY - v.y * turnX);
        // A steady push counts half towards the mean velocity; that of a tilt which grows meanwhile, a sixth.
        e[EXCURSION] += seconds * (e[VELOCITY] + pushX / 2 - fall * turnY / 6) - dot(rotation, 0, e, BODY_VELOCITY);
        e[EXCURSION + 1] +=
                seconds * (e[VELOCITY + 1] + pushY / 2 + fall * turnX / 6) - dot(rotation, 3, e, BODY_VELOCITY);
        e[EXCURSION + 2] += seconds * (e[VELOCITY + 2] + pushZ / 2) - dot(rotation, 6, e, BODY_VELOCITY);
        e[VELOCITY] += pushX - fall * turnY / 2;
        e[VELOCITY + 1] += pushY + fall * turnX / 2;
        e[VELOCITY + 2] += pushZ;
        e[TURN] += turnX;
        e[TURN + 1] += turnY;
        e[TURN + 2] += turnZ;
        for (int i = 0; i < 3; i++) {
            e[GYRO_BIAS + i] += warming * e[GYRO_SLOPE + i];
        }
    }

    private double turn(int at, double[] e) {
        return dot(byRate, 3 * at, e, GYRO_GAIN)
                + dot(byRate, 3 * at + 3, e, GYRO_GAIN + 3)
                + dot(byRate, 3 * at + 6, e, GYRO_GAIN + 6)
                - dot(rotation, at, e, GYRO_BIAS);
    }

    private double push(int at, double[] e) {
        return dot(byForce, at, e, ACCEL_GAIN) - dot(rotation, at, e, ACCEL_BIAS);
    }

    private static double dot(double[] a, int i, double[] b, int j) {
        return a[i] * b[j] + a[i + 1] * b[j + 1] + a[i + 2] * b[j + 2];
    }

    @Override
    public Transition copy() {
        ErrorGrowth copy = new ErrorGrowth();
        System.arraycopy(rotation, 0, copy.rotation, 0, rotation.length);
        System.arraycopy(byRate, 0, copy.byRate, 0, byRate.length);
        System.arraycopy(byForce, 0, copy.byForce, 0, byForce.length);
        copy.velocity.set(velocity);
        copy.seconds = seconds;
        copy.warming = warming;
        copy.holdsHeading = holdsHeading;
        return copy;
    }
}

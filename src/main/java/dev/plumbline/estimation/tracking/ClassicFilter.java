package dev.plumbline.estimation.tracking;

import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.heading.EarthField;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.estimation.strapdown.Integrator;
import dev.plumbline.estimation.strapdown.Levelling;
import dev.plumbline.estimation.strapdown.Reading;
import dev.plumbline.geometry.Angle;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.Event;
import dev.plumbline.imu.event.TrueHeading;
import dev.plumbline.support.StateTransfer;

/**
 * Fixed-gain complementary correction with a bias integral, after Mahony, Hamel and Pflimlin (2008).
 *
 * <p>The gyro is trusted over short times, and gravity and the magnetic field over long ones. It takes the
 * accelerometer for gravity, so in a long turn its horizon levels itself; it notices the extra load and says so.
 */
public final class ClassicFilter implements AttitudeFilter {
    /** How slowly tilt follows gravity; longer rides out bumps, but lets gyro drift show. */
    private static final double TILT_SECONDS = 2.5;

    /** The force is averaged in the world's axes for this long first, so that brisk motion does not reach the gains. */
    private static final double SMOOTHING_SECONDS = 1;

    /** How slowly heading follows the compass. */
    private static final double HEADING_SECONDS = 8;

    /** How slowly a lasting tilt error is put down to gyro bias. */
    private static final double BIAS_SECONDS = 15;

    private static final double MOST_BIAS = Math.toRadians(35);
    private static final double ALIGN_SECONDS = 1;
    private static final double MAG_LOST_SECONDS = 2;

    /** With no covariance, uncertainty is the disagreement that is seen, on top of what a typical chip hides. */
    private static final double TYPICAL_TILT_ERROR = Math.toRadians(1);

    private static final double TYPICAL_HEADING_ERROR = Math.toRadians(3);
    private static final double TYPICAL_DRIFT = Math.toRadians(0.5);

    /** A lasting load over 1.06 g while turning is a bank of 20° that this filter cannot see. */
    private static final double TURN_LOAD = 1.06 * ImuSample.GRAVITY;

    private static final double TURN_RATE = Math.toRadians(2);

    private final boolean declinationGiven;
    private double declination;
    private final Integrator integrator = new Integrator();
    private final Levelling levelling = new Levelling();
    private final Quat attitude = new Quat();
    private final Quat correction = new Quat();
    private final Vec3 bias = new Vec3();
    private final Vec3 rate = new Vec3();
    private final Vec3 force = new Vec3();
    private final Vec3 world = new Vec3();
    private final Vec3 meanWorldForce = new Vec3();
    private final Vec3 lastingWorldForce = new Vec3();
    private final Vec3 meanWorldRate = new Vec3();
    private boolean started;
    private double age;
    private double missedAngle;
    private double driftSeconds;
    private double fieldSeconds = Double.NaN;
    private double sinceField;
    private double meanHeadingError;

    /** Since a true heading came in. */
    private double sinceHeading = Double.POSITIVE_INFINITY;

    public ClassicFilter(EstimatorSettings settings) {
        declination = settings.declination().orElse(Double.NaN);
        declinationGiven = settings.declination().isPresent();
    }

    @Override
    public void expectField(EarthField earth) {
        declination = declinationGiven ? declination : earth.declination;
    }

    @Override
    public void align(Reading reading) {
        if (started) {
            levelling.relevel(attitude, reading.force);
        } else {
            levelling.level(attitude, reading.force);
        }
        started = true;
        integrator.restart();
        age = 0;
        missedAngle = 0;
        fieldSeconds = Double.NaN;
        rate.set(reading.rate).subtract(bias);
        force.set(reading.force);
        meanWorldForce.set(force).rotate(attitude);
        meanWorldRate.clear();
        correctHeading(reading);
    }

    @Override
    public void advance(Reading reading) {
        age += reading.seconds;
        missedAngle *= 1 - share(reading.seconds, TILT_SECONDS);
        force.set(reading.force);
        integrator.advance(attitude, rate.set(reading.rate).subtract(bias), reading.seconds);
        correctTilt(reading.seconds, !reading.blind);
        correctHeading(reading);
        attitude.normalize();
    }

    @Override
    public void addMissed(double turnVariance, double speedVariance) {
        missedAngle = Math.min(Math.PI, Math.sqrt(missedAngle * missedAngle + 4 * turnVariance));
    }

    private void correctTilt(double seconds, boolean learning) {
        meanWorldRate.follow(world.set(rate).rotate(attitude), share(seconds, TILT_SECONDS));
        meanWorldForce.follow(world.set(force).rotate(attitude), share(seconds, Math.min(age, SMOOTHING_SECONDS)));
        lastingWorldForce.follow(meanWorldForce, share(seconds, age < ALIGN_SECONDS ? 0 : TILT_SECONDS));
        if (meanWorldForce.z > 0 && age < ALIGN_SECONDS + TILT_SECONDS) {
            // A start in motion can leave it upside down, where the error's sine has no grip.
            levelling.relevel(attitude, meanWorldForce.rotateBack(attitude));
            meanWorldForce.rotate(attitude);
            return;
        }
        if (age < ALIGN_SECONDS) {
            // Whatever moves the board while it aligns is taken for tilt.
            missedAngle = Math.max(missedAngle, Math.sqrt(world.distanceSquared(meanWorldForce)) / ImuSample.GRAVITY);
        }
        // The force is not normalised, so that shaking to and fro averages out.
        world.set(-meanWorldForce.y, meanWorldForce.x, 0).scale(1 / ImuSample.GRAVITY);
        double gain = share(seconds, age < ALIGN_SECONDS ? age : TILT_SECONDS);
        attitude.premultiply(correction.setRotationVector(world.x * gain, world.y * gain, 0));
        meanWorldForce.rotate(correction);
        if (learning && age >= ALIGN_SECONDS) {
            bias.addScaled(world.rotateBack(attitude), -gain / BIAS_SECONDS);
            bias.scale(Math.min(1, MOST_BIAS / bias.norm()));
        }
    }

    /** Turns about the vertical only, so the magnetometer cannot touch tilt. */
    private void correctHeading(Reading reading) {
        sinceField += reading.seconds;
        driftSeconds += reading.seconds;
        sinceHeading += reading.seconds;
        if (!reading.hasField || hasTrueHeading()) {
            return;
        }
        world.set(reading.field).rotate(attitude);
        double north = Double.isNaN(declination) ? 0 : declination;
        double error = Angle.differenceRadians(StrictMath.atan2(world.y, world.x), north);
        turnToNorth(error);
    }

    @Override
    public void accept(Event event) {
        if (started && event instanceof TrueHeading heading) {
            fieldSeconds = hasTrueHeading() ? fieldSeconds : Double.NaN;
            sinceHeading = 0;
            world.set(1, 0, 0).rotate(attitude);
            turnToNorth(Angle.differenceRadians(StrictMath.atan2(world.y, world.x), heading.radians()));
        }
    }

    private boolean hasTrueHeading() {
        return sinceHeading <= MAG_LOST_SECONDS;
    }

    private void turnToNorth(double error) {
        boolean first = Double.isNaN(fieldSeconds);
        fieldSeconds = first ? 0 : fieldSeconds + sinceField;
        double gain = first ? 1 : share(sinceField, Math.min(fieldSeconds, HEADING_SECONDS));
        attitude.premultiply(correction.setRotationVector(0, 0, gain * error));
        meanWorldForce.rotate(correction);
        meanHeadingError = first ? 0 : meanHeadingError + share(sinceField, TILT_SECONDS) * (error - meanHeadingError);
        sinceField = 0;
        driftSeconds = 0;
    }

    @Override
    public void describe(Estimate estimate) {
        estimate.nedFromBody.set(attitude);
        estimate.rate.set(rate);
        estimate.force.set(force);
        estimate.bias.set(bias);
        estimate.aligned = age >= ALIGN_SECONDS;
        estimate.declination = declination;

        double lean = Math.sqrt(lastingWorldForce.x * lastingWorldForce.x + lastingWorldForce.y * lastingWorldForce.y);
        estimate.tiltSigma = Math.min(Math.PI, TYPICAL_TILT_ERROR + lean / ImuSample.GRAVITY + missedAngle);
        estimate.flag(
                Reason.MODEL_MISFIT,
                lastingWorldForce.z > 0 || (-lastingWorldForce.z > TURN_LOAD && Math.abs(meanWorldRate.z) > TURN_RATE));

        boolean compass = !Double.isNaN(fieldSeconds);
        double compassError = compass ? TYPICAL_HEADING_ERROR + Math.abs(meanHeadingError) : 0;
        estimate.headingSigma = Math.min(Math.PI, compassError + TYPICAL_DRIFT * driftSeconds);
        estimate.flag(
                Double.isFinite(sinceHeading) ? Reason.HEADING_LOST : Reason.MAG_LOST,
                compass && sinceField > MAG_LOST_SECONDS);
        if (!compass || sinceField > MAG_LOST_SECONDS) {
            estimate.headingReference = HeadingReference.RELATIVE;
        } else {
            estimate.headingReference =
                    Double.isNaN(declination) && !hasTrueHeading() ? HeadingReference.MAGNETIC : HeadingReference.TRUE;
        }
    }

    /** The share of an error that a first-order lag removes in one step. */
    private static double share(double seconds, double timeConstant) {
        return seconds / (timeConstant + seconds);
    }

    @Override
    public void transfer(StateTransfer state) {
        declination = state.value("declination", declination);
        state.part("integrator", integrator);
        state.part("attitude", attitude);
        state.part("bias", bias);
        state.part("mean world force", meanWorldForce);
        state.part("lasting world force", lastingWorldForce);
        state.part("mean world rate", meanWorldRate);
        started = state.value("started", started);
        age = state.value("age", age);
        missedAngle = state.value("missed angle", missedAngle);
        driftSeconds = state.value("drift seconds", driftSeconds);
        fieldSeconds = state.value("field seconds", fieldSeconds);
        sinceHeading = state.value("since heading", sinceHeading);
        sinceField = state.value("since field", sinceField);
        meanHeadingError = state.value("mean heading error", meanHeadingError);
    }
}

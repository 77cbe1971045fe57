package dev.plumbline.estimation;

import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import java.util.List;

/**
 * An estimate at one sample's time. Check {@link #status()} before using the angles.
 *
 * <p>Units are SI, and vectors are in the vehicle's forward-right-down axes. Methods that return a number allocate
 * nothing. Only Plumbline implements this interface, and later releases may add to it.
 */
public interface Attitude {
    /** The sample's time, in seconds. */
    double time();

    Status status();

    boolean has(Reason reason);

    List<Reason> reasons();

    /** Body forward-right-down to world north-east-down; {@link dev.plumbline.geometry.Frame#fromNed} converts it. */
    Quaternion quaternion();

    /** Heading, in [0, 360) clockwise from the {@link #headingReference()}. */
    double yawDegrees();

    /** Nose up is positive. */
    double pitchDegrees();

    /** Right wing down is positive. */
    double rollDegrees();

    HeadingReference headingReference();

    /** The expected root-mean-square angle between the true vertical and this one, radians. */
    double tiltSigma();

    /** The standard deviation of heading, radians; for a relative heading, of its drift since the start. */
    double headingSigma();

    /** The gyro's reading less its errors, rad/s. */
    Vector3 bodyRate();

    Vector3 gyroBias();

    /** Acceleration without gravity, m/s². */
    Vector3 linearAcceleration();

    /** About the vertical, rad/s, positive to the right; damped like an instrument's needle, as are the next two. */
    double turnRate();

    /** Where a slip ball would sit, radians, positive to the right. */
    double slip();

    /** In g: 1 in level flight. */
    double loadFactor();

    /** The root mean square of the accelerometer's fast changes, m/s². */
    double vibration();

    /** In m/s, positive upwards, from a barometer or a receiver; NaN without either. */
    double climb();

    /** A boat's height above its mean level, m; NaN for other motions, and until it has settled. */
    double heave();

    /** In the standard atmosphere, m; NaN without a fresh pressure. */
    double pressureAltitude();

    /** What has lately become of that correction's measurements. */
    Outcome outcome(Aid aid);

    /** A copy that later samples leave alone, and that any number of threads may read. */
    Attitude snapshot();
}

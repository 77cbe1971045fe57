package dev.plumbline.testing;

import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.estimation.result.Instruments;
import dev.plumbline.geometry.EulerAngles;
import dev.plumbline.geometry.EulerOrder;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.FixQuality;

/** Attitudes and errors for tests. */
public final class Poses {
    private Poses() {}

    public static Quaternion degrees(double yaw, double pitch, double roll) {
        return EulerAngles.ofDegrees(EulerOrder.ZYX, yaw, pitch, roll).toQuaternion();
    }

    /** A usable estimate of that pose. */
    public static Estimate estimate(double yaw, double pitch, double roll, HeadingReference reference) {
        Estimate estimate = new Estimate();
        estimate.time = 1;
        estimate.nedFromBody.set(Quat.of(degrees(yaw, pitch, roll)));
        estimate.aligned = true;
        estimate.reasonBits = 0;
        estimate.headingReference = reference;
        estimate.tiltSigma = Math.toRadians(0.5);
        estimate.headingSigma = Math.toRadians(2);
        estimate.dampedForce.set(0, 0, -ImuSample.GRAVITY);
        return estimate;
    }

    /** The angle between two verticals, in degrees. */
    public static double tiltError(Quaternion a, Quaternion b) {
        Vector3 u = a.inverse().rotate(Vector3.Z);
        Vector3 v = b.inverse().rotate(Vector3.Z);
        return Math.toDegrees(Math.atan2(u.cross(v).norm(), u.dot(v)));
    }

    public static double totalError(Quaternion a, Quaternion b) {
        return Math.toDegrees(a.angleTo(b));
    }

    /** Westward in a bank near Seattle at 12:35:19 UTC, with every instrument known, in round feet and knots. */
    public static Estimate flying() {
        Estimate estimate = estimate(270, -10, 30, HeadingReference.TRUE);
        estimate.declination = Math.toRadians(15);
        Instruments shown = estimate.instruments;
        shown.fix
                .at(estimate.time)
                .position(Math.toRadians(47.5), Math.toRadians(-122.25))
                .altitude(304.8);
        shown.fix.groundSpeed(25).track(Math.toRadians(270)).utc(1_773_578_119);
        shown.fix.quality(FixQuality.DIFFERENTIAL).satellites(10).hdop(0.9);
        shown.airspeed = 100 * 1852.0 / 3600;
        shown.pressure = 90_812;
        shown.pressureAltitude = 914.4;
        shown.climb = -2.54;
        shown.heave = 0.42;
        return estimate;
    }
}

package dev.plumbline.calibration;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.sensor.Affine;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Whether the compass turns the way that the gyro does. A circle looks the same in a mirror, so its shape cannot say. */
final class TurnSense {
    /** The vehicle's mean rate about the vertical over a few seconds, by each sensor, in rad/s. */
    private record Leg(double gyro, double compass) {}

    private static final double LEG_SECONDS = 4;
    private static final double LONGEST_STEP = 1;

    /** Rates that vary by this much, in rad/s, and so closely together, show the sense whatever the gyro's bias. */
    private static final double LEAST_VARIATION = Math.toRadians(0.5);

    private static final double LEAST_CORRELATION = 0.6;

    private TurnSense() {}

    /** False too if there is no gyro to ask. {@code mag} must centre the circle. */
    static boolean isMirrored(Readings readings, Affine gyro, Affine mag, Vector3 up) {
        List<Leg> legs = readings.hasGyro() ? legs(readings, gyro, mag, up) : List.of();
        double gyroMean = mean(legs, Leg::gyro);
        double compassMean = mean(legs, Leg::compass);
        double gyroSpread = Math.sqrt(mean(legs, leg -> Math.pow(leg.gyro - gyroMean, 2)));
        double compassSpread = Math.sqrt(mean(legs, leg -> Math.pow(leg.compass - compassMean, 2)));
        double together = mean(legs, leg -> (leg.gyro - gyroMean) * (leg.compass - compassMean));
        boolean varied =
                gyroSpread > LEAST_VARIATION && Math.abs(together) > LEAST_CORRELATION * gyroSpread * compassSpread;
        return (varied ? together : gyroMean * compassMean) < 0;
    }

    private static double mean(List<Leg> legs, ToDoubleFunction<Leg> value) {
        return legs.stream().mapToDouble(value).average().orElse(0);
    }

    private static List<Leg> legs(Readings readings, Affine gyro, Affine mag, Vector3 up) {
        List<Leg> legs = new ArrayList<>();
        Vector3 before = Vector3.ZERO;
        double seconds = 0;
        double byGyro = 0;
        double byCompass = 0;
        for (int i = 1; i < readings.size(); i++) {
            double step = readings.time(i) - readings.time(i - 1);
            if (step >= 0 && step <= LONGEST_STEP) {
                seconds += step;
                byGyro += step * gyro.apply(readings.gyro(i)).dot(up);
            } else {
                before = Vector3.ZERO;
            }
            if (!(readings.mag(i).norm() > 0)) {
                continue;
            }
            Vector3 level = up.cross(mag.apply(readings.mag(i)));
            boolean first = before.norm() == 0;
            // Seen from the vehicle, the field turns the other way.
            byCompass -= Math.atan2(before.cross(level).dot(up), before.dot(level));
            before = level;
            if (first || seconds >= LEG_SECONDS) {
                if (!first) {
                    legs.add(new Leg(byGyro / seconds, byCompass / seconds));
                }
                seconds = byGyro = byCompass = 0;
            }
        }
        return legs;
    }
}

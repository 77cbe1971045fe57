package dev.plumbline.calibration;

import dev.plumbline.geometry.EulerAngles;
import dev.plumbline.geometry.EulerOrder;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The mounting: from the vehicle held level and then with its nose raised, or from level alone. */
public final class LevelFit {
    private static final double SAME_POSE = Math.toRadians(2);
    private static final double LEAST_RAISE = Math.toRadians(8);
    private static final double MOST_RAISE = Math.toRadians(100);

    /** Further than this from the mounting, level alone cannot say which way is forward. */
    private static final double MOST_TRIM = Math.toRadians(35);

    private LevelFit() {}

    /** The first pose, and the last that differs from it. */
    static List<Stretch> poses(Readings readings) {
        List<Stretch> all = Stretch.poses(readings);
        return Stream.concat(
                        all.stream().limit(1),
                        all.stream()
                                .filter(pose -> pose.accel().angleTo(all.get(0).accel()) > SAME_POSE)
                                .reduce((a, b) -> b)
                                .stream())
                .toList();
    }

    /** Whether {@link #relevel} would take that raw reading. */
    public static boolean isNearLevel(Calibration known, Mounting rough, Vector3 up) {
        return tilt(known, rough, up) <= MOST_TRIM;
    }

    /** Makes that raw reading level, and leaves forward as it is. */
    public static Calibration relevel(Calibration known, Mounting rough, Vector3 up) {
        if (!isNearLevel(known, rough, up)) {
            throw Failure.of(Words.format(
                    "the board is %.0f degrees from level, too far to tell which way is forward; give --mount, or calibrate level with the nose raised too",
                    Math.toDegrees(tilt(known, rough, up))));
        }
        return known.withLevel(
                new Calibration.Level(up, known.level().noseUp(), known.level().headingOffset()));
    }

    static Fit fit(Readings readings, Calibration known, Mounting rough, boolean levelOnly) {
        List<Stretch> poses = poses(readings);
        boolean still = poses.size() == 1 && poses.get(0).seconds() >= 0.6 * readings.seconds() - 1;
        Optional<Rocking> rocking = levelOnly && !still ? Rocking.of(readings) : Optional.empty();
        if (rocking.isPresent()) {
            return new Fit(
                    relevel(known, rough, rocking.get().up()),
                    List.of(rocking.get().words()),
                    List.of());
        }
        if (poses.isEmpty() || poses.get(0).seconds() < 1 || (levelOnly && poses.size() > 1)) {
            throw Failure.of("the board moved; hold the vehicle level and still for three seconds"
                    + (levelOnly ? "" : ", then raise its nose and hold that"));
        }
        if (poses.size() == 1 && !still) {
            throw Failure.of(
                    "the board moved, and was not still again in a second pose; hold the nose up, and still, for three seconds");
        }
        Function<Stretch, Calibration> from = level -> poses.size() == 1
                ? relevel(known, rough, level.accel())
                : known.withLevel(new Calibration.Level(
                        level.accel(),
                        List.of(level.accel(), poses.get(1).accel()),
                        known.level().headingOffset()));
        double raise = poses.size() == 1
                ? 0
                : poses.get(0).accel().angleTo(poses.get(1).accel());
        if (poses.size() == 2 && (raise < LEAST_RAISE || raise > MOST_RAISE)) {
            throw Failure.of(Words.format(
                    "the nose was raised by %.0f degrees; raise it by 10 to 90, with the wings level",
                    Math.toDegrees(raise)));
        }
        Calibration result = from.apply(poses.get(0));
        Vector3 late = poses.get(0).half(1).accel();
        EulerAngles angles = result.mounting(rough).frdFromSensor().toEuler(EulerOrder.ZYX);
        List<Stretch> blocks = poses.get(0).split(0.25);
        return new Fit(
                result,
                List.of(
                        poses.size() == 1
                                ? "Levelled; forward is as before"
                                : Words.format("Mounted, from level and %.0f degrees nose up", Math.toDegrees(raise)),
                        "The sensor sits at yaw, pitch, roll "
                                + Fit.show(
                                        new Vector3(angles.first(), angles.second(), angles.third()), Math.toDegrees(1))
                                + " degrees from forward-right-down",
                        Fit.errors(
                                "Tilt when level",
                                Math.toDegrees(tilt(known, rough, late)),
                                Math.toDegrees(tilt(from.apply(poses.get(0).half(0)), rough, late)),
                                "degrees",
                                "the second half of the pose, left out of the fit")),
                List.of(Fit.beforeAndAfter(
                        "Tilt when level, °",
                        "s",
                        blocks.stream()
                                .map(b -> readings.time(b.from()) - readings.time(0))
                                .toList(),
                        blocks.stream()
                                .map(b -> Math.toDegrees(tilt(known, rough, b.accel())))
                                .toList(),
                        blocks.stream()
                                .map(b -> Math.toDegrees(tilt(result, rough, b.accel())))
                                .toList())));
    }

    private static double tilt(Calibration calibration, Mounting rough, Vector3 raw) {
        return calibration
                .mounting(rough)
                .frdFromSensor()
                .rotate(calibration.force(raw))
                .angleTo(Vector3.Z.times(-1));
    }
}

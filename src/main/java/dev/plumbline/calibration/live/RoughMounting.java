package dev.plumbline.calibration.live;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.support.Failure;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the letters of {@code --mount} from two poses. What is left over is for Level to take out. */
public final class RoughMounting {
    private static final double LEAST_RISE = Math.toRadians(5);

    /** The cosine of the most by which the nose may lie off an axis: 35°. Nearer half-way, either axis would be a guess. */
    private static final double ALONG_AN_AXIS = 0.82;

    private RoughMounting() {}

    /** From the force when level, and with the nose raised, in the sensor's axes. */
    public static String letters(Vector3 level, Vector3 noseUp) {
        if (level.angleTo(noseUp) < LEAST_RISE) {
            throw Failure.of("the nose has hardly risen; raise it by 10 degrees or more, or drive off more briskly");
        }
        Vector3 up = level.unit();
        Vector3 left = up.cross(noseUp).unit();
        Map<String, Vector3> ways = Map.of("ud", up, "lr", left, "fb", left.cross(up));
        return Stream.of(Vector3.X, Vector3.Y, Vector3.Z)
                .map(
                        axis -> ways.entrySet().stream()
                                .filter(way -> Math.abs(way.getValue().dot(axis)) > ALONG_AN_AXIS)
                                .map(way -> String.valueOf(
                                        way.getKey().charAt(way.getValue().dot(axis) > 0 ? 0 : 1)))
                                .findFirst()
                                .orElseThrow(
                                        () -> Failure.of(
                                                "the board lies askew, or a wing dropped too; try again, or fix it squarely to the vehicle")))
                .collect(Collectors.joining());
    }
}

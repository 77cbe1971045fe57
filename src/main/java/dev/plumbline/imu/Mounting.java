package dev.plumbline.imu;

import dev.plumbline.geometry.Dcm;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.support.Words;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How the sensor sits on the vehicle.
 *
 * @param frdFromSensor takes the sensor's axes into the vehicle's forward-right-down
 */
public record Mounting(Quaternion frdFromSensor) {
    private static final Map<Character, Vector3> DIRECTIONS = Map.of(
            'f',
            Vector3.X,
            'b',
            Vector3.X.times(-1),
            'r',
            Vector3.Y,
            'l',
            Vector3.Y.times(-1),
            'd',
            Vector3.Z,
            'u',
            Vector3.Z.times(-1));

    /** A board lying face up with x forward. */
    public static final Mounting FLU = parse("flu");

    public static final Mounting FRD = parse("frd");

    /** Reads where the sensor's x, y and z point, as three of the letters f, b, l, r, u, d. */
    public static Mounting parse(String letters) {
        String lower = letters.toLowerCase(Locale.ROOT);
        if (!lower.matches("[fblrud]{3}")) {
            throw new IllegalArgumentException(Words.quote(letters) + " is not a mounting; say where the sensor's x, y "
                    + "and z point with three of f, b, l, r, u, d, such as flu");
        }
        Vector3 x = direction(lower.charAt(0));
        Vector3 y = direction(lower.charAt(1));
        Vector3 z = x.cross(y);
        char third = DIRECTIONS.keySet().stream()
                .filter(letter -> direction(letter).dot(z) > 0.5)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "'" + letters + "' puts x and y on one line; they are at right angles, as in flu"));
        if (third != lower.charAt(2)) {
            throw new IllegalArgumentException("'" + letters + "' is not right-handed, as a chip's axes are; with x "
                    + "and y so, it is " + lower.substring(0, 2) + third);
        }
        return new Mounting(Dcm.ofColumns(x, y, z).toQuaternion());
    }

    /** The three letters of a mounting that is square to the vehicle. */
    public Optional<String> letters() {
        String letters = Stream.of(Vector3.X, Vector3.Y, Vector3.Z)
                .flatMap(axis -> DIRECTIONS.keySet().stream()
                        .filter(letter -> direction(letter)
                                        .minus(frdFromSensor.rotate(axis))
                                        .norm()
                                < 1e-9))
                .map(String::valueOf)
                .collect(Collectors.joining());
        return letters.length() == 3 ? Optional.of(letters) : Optional.empty();
    }

    private static Vector3 direction(char letter) {
        return Objects.requireNonNull(DIRECTIONS.get(letter));
    }
}

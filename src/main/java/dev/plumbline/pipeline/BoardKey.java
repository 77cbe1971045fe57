package dev.plumbline.pipeline;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.sensor.Affine;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.input.Board;
import dev.plumbline.support.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Names a board with its mounting and calibration, as what is learned holds only for all three.
 *
 * <p>Users' state files are found by this name, so it must stay the same from one release and Java to the next.
 */
final class BoardKey {
    private BoardKey() {}

    /** A board that does not name itself is known by its stream's {@link ReadingPlan#identity}. */
    static String of(Board board, String identity, Mounting mounting, Calibration calibration) {
        String numbers = numbers(mounting, calibration);
        return board.chip().isEmpty()
                ? identity.replaceFirst(" .*", "") + "-" + Integer.toHexString((identity + numbers).hashCode())
                : Chip.key(board.chip()).replaceAll("\\W", "") + "-" + board.serial() + "-"
                        + Integer.toHexString(numbers.hashCode());
    }

    /**
     * Releases 0.1.0 and 0.2.0 knew such a board by the words that described its stream, less any remarks in brackets. A file
     * of that name is read until one has been saved under the present name.
     */
    static String former(String description, Mounting mounting, Calibration calibration) {
        return "board-"
                + Integer.toHexString(
                        (description.replaceAll(" ?\\([^)]*\\)", "") + numbers(mounting, calibration)).hashCode());
    }

    private static String numbers(Mounting mounting, Calibration calibration) {
        List<Vector3> vectors = new ArrayList<>();
        Stream.of(Vector3.X, Vector3.Y).map(mounting.frdFromSensor()::rotate).forEach(vectors::add);
        for (Affine sensor : List.of(
                Objects.requireNonNullElse(calibration.gyro(), Affine.NONE),
                Objects.requireNonNullElse(calibration.mag(), Affine.NONE))) {
            vectors.addAll(List.of(sensor.offset(), sensor.x(), sensor.y(), sensor.z()));
        }
        Calibration.Warming warming = calibration.warming();
        vectors.addAll(warming == null ? List.of() : List.of(warming.bias(), warming.slope()));
        Ascii numbers = new Ascii(512);
        vectors.forEach(v -> numbers.fixed(v.x(), 7).fixed(v.y(), 7).fixed(v.z(), 7));
        return numbers.toString();
    }
}

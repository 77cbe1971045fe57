package dev.plumbline.imu.units;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which of a sensor's own axes lies along the gyro's x, y and z. It may mirror, as some compasses do.
 *
 * <p>Each component is 1, 2 or 3 for the sensor's x, y or z, and negative when that axis points the other way.
 */
public record AxisMap(int x, int y, int z) {
    public static final AxisMap SAME = new AxisMap(1, 2, 3);

    /** Reads a form such as {@code x,-y,-z}. */
    public static AxisMap parse(String text) {
        String plain = text.toLowerCase(Locale.ROOT).replace(" ", "").replace("+", "");
        if (!plain.matches("-?([xyz]),-?(?!\\1)([xyz]),-?(?!\\1|\\2)[xyz]")) {
            throw new IllegalArgumentException(Words.quote(text)
                    + " is not an axis order; name x, y and z once each, with a minus to flip one, such as x,-y,-z");
        }
        int[] axes = Stream.of(plain.split(",", -1))
                .mapToInt(part -> part.length() == 1 ? part.charAt(0) - 'w' : 'w' - part.charAt(1))
                .toArray();
        return new AxisMap(axes[0], axes[1], axes[2]);
    }

    /** All 48, those that change least first. */
    public static List<AxisMap> all() {
        List<AxisMap> maps = new ArrayList<>();
        for (int[] order : new int[][] {{1, 2, 3}, {2, 1, 3}, {1, 3, 2}, {3, 2, 1}, {2, 3, 1}, {3, 1, 2}}) {
            for (int flips : new int[] {0, 1, 2, 4, 7, 3, 5, 6}) {
                maps.add(new AxisMap(
                        order[0] * (1 - 2 * (flips & 1)),
                        order[1] * (1 - (flips & 2)),
                        order[2] * (1 - (flips & 4) / 2)));
            }
        }
        return maps;
    }

    /** The one map that does what {@code first} and then this one do. */
    public AxisMap after(AxisMap first) {
        return new AxisMap((int) pick(x, first.x, first.y, first.z), (int) pick(y, first.x, first.y, first.z), (int)
                pick(z, first.x, first.y, first.z));
    }

    /** Whether it is no mirror. */
    public boolean isRotation() {
        return apply(Vector3.X).cross(apply(Vector3.Y)).dot(apply(Vector3.Z)) > 0;
    }

    public Vector3 apply(Vector3 v) {
        return new Vector3(pick(x, v.x(), v.y(), v.z()), pick(y, v.x(), v.y(), v.z()), pick(z, v.x(), v.y(), v.z()));
    }

    /** The reading along one of this record's components. */
    public static double pick(int axis, double ownX, double ownY, double ownZ) {
        return Integer.signum(axis) * (Math.abs(axis) == 1 ? ownX : Math.abs(axis) == 2 ? ownY : ownZ);
    }

    @Override
    public String toString() {
        return IntStream.of(x, y, z)
                .mapToObj(axis -> (axis < 0 ? "-" : "") + (char) ('w' + Math.abs(axis)))
                .collect(Collectors.joining(","));
    }

    /** The map that undoes this one. */
    public AxisMap inverse() {
        return all().stream()
                .filter(other -> other.after(this).equals(SAME))
                .findFirst()
                .orElse(SAME);
    }
}

package dev.plumbline.imu.units;

import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.Words;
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

    /** Rearranges the vector in place. */
    public Vec3 apply(Vec3 v) {
        return v.set(pick(v, x), pick(v, y), pick(v, z));
    }

    private static double pick(Vec3 v, int axis) {
        return axis > 0 ? v.get(axis - 1) : -v.get(-axis - 1);
    }

    @Override
    public String toString() {
        return IntStream.of(x, y, z)
                .mapToObj(axis -> (axis < 0 ? "-" : "") + (char) ('w' + Math.abs(axis)))
                .collect(Collectors.joining(","));
    }
}

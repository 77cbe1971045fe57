package dev.plumbline.analysis;

import dev.plumbline.geometry.mutable.Quat;
import java.util.List;
import java.util.stream.Stream;

/**
 * One way in which a log's four numbers may stand for an attitude.
 *
 * @param scalarLast whether they are x, y, z, w, though they were read as w, x, y, z
 * @param inverse whether they turn the world into the sensor's axes, rather than the sensor's into the world
 * @param zUp whether the world's z points up
 */
record Convention(boolean scalarLast, boolean inverse, boolean zUp) {
    static final Convention NORTH_EAST_DOWN = new Convention(false, false, false);

    /** The commonest first. */
    static final List<Convention> ALL = Stream.of(false, true)
            .flatMap(last -> Stream.of(false, true)
                    .flatMap(inverse -> Stream.of(true, false).map(up -> new Convention(last, inverse, up))))
            .toList();

    /** A world with z up is taken as east-north-up. Any other differs from that only in heading. */
    private static final Quat NED_FROM_ENU = new Quat().set(0, 1, 1, 0).normalize();

    /** Writes into {@code out} the rotation that takes the sensor's axes into a world with z down. */
    Quat read(Quat logged, Quat out) {
        if (scalarLast) {
            out.set(logged.z, logged.w, logged.x, logged.y);
        } else {
            out.set(logged);
        }
        if (inverse) {
            out.invert();
        }
        return zUp ? out.premultiply(NED_FROM_ENU) : out;
    }

    String words() {
        return (inverse ? "world to sensor" : "sensor to world") + ", z " + (zUp ? "up" : "down") + ", scalar "
                + (scalarLast ? "last" : "first");
    }
}

package dev.plumbline.calibration;

import dev.plumbline.geometry.Angle;
import dev.plumbline.geometry.Vector3;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Which directions some points lie in, on a grid of bands from +z down to -z and sectors from +x towards +y. */
public record Coverage(List<Boolean> cells) {
    public static final int BANDS = 5;
    public static final int SECTORS = 8;

    static Coverage of(List<Vector3> points, Vector3 centre) {
        List<Boolean> cells = new ArrayList<>(Collections.nCopies(BANDS * SECTORS, false));
        points.stream().map(p -> p.minus(centre)).filter(p -> p.norm() > 0).forEach(p -> {
            // Bands of equal height have equal area.
            int band = Math.min(BANDS - 1, (int) ((1 - p.z() / p.norm()) / 2 * BANDS));
            cells.set(band * SECTORS + sector(p.x(), p.y(), SECTORS), true);
        });
        return new Coverage(List.copyOf(cells));
    }

    /** The first is centred on +x. */
    static int sector(double x, double y, int sectors) {
        return (int) (Angle.normalizeDegrees(Math.toDegrees(Math.atan2(y, x)) + 180.0 / sectors) * sectors / 360);
    }

    public double share() {
        return cells.stream().filter(seen -> seen).count() / (double) cells.size();
    }

    /** Such as " (missing: -z, +y)"; empty if none is. */
    String missingFaces() {
        int middle = BANDS / 2 * SECTORS;
        Map<String, Boolean> faces = new TreeMap<>(Map.of(
                "+z",
                cells.subList(0, SECTORS).contains(true),
                "-z",
                cells.subList(cells.size() - SECTORS, cells.size()).contains(true),
                "+x",
                cells.get(middle),
                "+y",
                cells.get(middle + 2),
                "-x",
                cells.get(middle + 4),
                "-y",
                cells.get(middle + 6)));
        faces.values().removeIf(seen -> seen);
        return faces.isEmpty() ? "" : " (missing: " + String.join(", ", faces.keySet()) + ")";
    }

    /** A # for each direction that has been seen, and a dot for each that has not. */
    public String picture() {
        StringBuilder picture = new StringBuilder("    +x  +y  -x  -y");
        for (int band = 0; band < BANDS; band++) {
            picture.append(band == 0 ? "\n+z " : band == BANDS - 1 ? "\n-z " : "\n   ");
            cells.subList(band * SECTORS, (band + 1) * SECTORS).forEach(seen -> picture.append(seen ? " #" : " ."));
        }
        return picture.toString();
    }
}

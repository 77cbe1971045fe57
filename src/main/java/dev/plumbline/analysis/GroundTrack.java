package dev.plumbline.analysis;

import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.units.LocalPlane;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The path over the ground in fixed memory. A long one keeps every second fix, then every fourth, and so on. */
final class GroundTrack {
    private static final int MOST_POINTS = 8000;

    /** In metres from the first fix. The path is broken where {@code stretch} changes, as the fix was lost between. */
    private record Point(double east, double north, long stretch) {}

    private final LocalPlane plane = new LocalPlane();
    private List<Point> points = new ArrayList<>();
    private double lastTime = Double.NaN;
    private long stretch;
    private long fixes;
    private long stride = 1;

    /** Takes the fresh fix of each estimate. */
    void add(GnssFix fix) {
        if (!fix.hasPosition()) {
            stretch++;
        } else if (fix.time() != lastTime && fixes++ % stride == 0) {
            plane.place(fix);
            points.add(new Point(plane.east(), plane.north(), stretch));
        }
        lastTime = fix.time();
        if (points.size() == MOST_POINTS) {
            points = new ArrayList<>(IntStream.range(0, MOST_POINTS / 2)
                    .mapToObj(i -> points.get(2 * i))
                    .toList());
            stride *= 2;
        }
    }

    void draw(HtmlPage page) {
        if (points.isEmpty()) {
            return;
        }
        List<Double> east = new ArrayList<>();
        List<Double> north = new ArrayList<>();
        long drawing = points.get(0).stretch;
        for (Point point : points) {
            if (point.stretch != drawing) {
                east.add(Double.NaN);
                north.add(Double.NaN);
            }
            drawing = point.stretch;
            east.add(Math.rint(10 * point.east) / 10);
            north.add(Math.rint(10 * point.north) / 10);
        }
        page.chart(
                "Track, m east and north of the dot at " + plane.origin(),
                "path",
                new HtmlPage.Axis("east", east),
                Map.of("north", north));
    }
}

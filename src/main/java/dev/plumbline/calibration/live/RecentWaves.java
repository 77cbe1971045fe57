package dev.plumbline.calibration.live;

import dev.plumbline.calibration.Rocking;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The raw rate and force over the last few waves, as means of a quarter of a second. Adding allocates nothing. */
public final class RecentWaves {
    /** The mean raw rate, and the forces, oldest first. */
    public record Span(Vector3 rate, List<Vector3> forces) {}

    private static final double STEP = 0.25;
    private static final int MOST = (int) (Rocking.SECONDS / STEP);

    /** A longer silence, or a clock that runs back, begins the span again. */
    private static final double LONGEST_STEP = 2;

    private final Vec3[] rates = Stream.generate(Vec3::new).limit(MOST).toArray(Vec3[]::new);
    private final Vec3[] forces = Stream.generate(Vec3::new).limit(MOST).toArray(Vec3[]::new);
    private final Vec3 rate = new Vec3();
    private final Vec3 force = new Vec3();
    private int summed;
    private long count;
    private double keptAt = Double.NaN;

    public void add(ImuSample s) {
        rate.set(rate.x + s.gx(), rate.y + s.gy(), rate.z + s.gz());
        force.set(force.x + s.ax(), force.y + s.ay(), force.z + s.az());
        summed++;
        double step = s.time() - keptAt;
        if (step >= 0 && step < STEP) {
            return;
        }
        rates[(int) (count % MOST)].set(rate).scale(1.0 / summed);
        forces[(int) (count % MOST)].set(force).scale(1.0 / summed);
        count = step >= 0 && step <= LONGEST_STEP ? count + 1 : 0;
        keptAt = s.time();
        summed = 0;
        rate.clear();
        force.clear();
    }

    /** Empty until it is full. */
    public Optional<Span> span() {
        if (count < MOST) {
            return Optional.empty();
        }
        return Optional.of(new Span(
                Stream.of(rates)
                        .map(Vec3::toVector)
                        .reduce(Vector3.ZERO, Vector3::plus)
                        .times(1.0 / MOST),
                IntStream.range(0, MOST)
                        .mapToObj(i -> forces[(int) ((count + i) % MOST)].toVector())
                        .toList()));
    }
}

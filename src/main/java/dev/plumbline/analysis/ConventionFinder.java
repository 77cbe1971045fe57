package dev.plumbline.analysis;

import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import java.util.List;

/**
 * Works out what a log's quaternions mean, by trying each {@link Convention} against the sensors.
 *
 * <p>Under the right one the accelerometer points up. That alone cannot tell a rotation from its inverse on a body that
 * stays level, so the attitude must also turn as the gyro does.
 */
final class ConventionFinder {
    /**
     * However a body moves, the upward part of its force averages 1 g. A convention must give this share of it, which
     * leaves room for an accelerometer that clips.
     */
    private static final double LEAST_LIFT = 0.6;

    /** The attitude may miss this share of the gyro's turning, beyond what a bias of so many rad/s explains. */
    private static final double MOST_MISSED = 0.5;

    private static final double MOST_BIAS = Math.toRadians(5);

    /** Turning is compared over spans of between so many seconds. */
    private static final double SHORTEST_SPAN = 0.25;

    private static final double LONGEST_SPAN = 2.5;

    /** Costs within this factor, and this many radians, of the least are as good as it. */
    private static final double TIE_FACTOR = 1.1;

    private static final double TIE_ANGLE = 0.002;

    /** How one convention has fared. */
    private static final class Trial {
        final Convention convention;
        final Quat spanStart = new Quat();
        double lift;
        double lean;
        double missed;

        Trial(Convention convention) {
            this.convention = convention;
        }
    }

    private final List<Trial> trials = Convention.ALL.stream().map(Trial::new).toList();
    private final Quat gyroTurn = new Quat();
    private final Quat attitude = new Quat();
    private final Quat scratch = new Quat();
    private final Vec3 force = new Vec3();
    private double lastTime = Double.NaN;
    private double spanSeconds = Double.POSITIVE_INFINITY;
    private double seconds;
    private double turned;
    private long count;

    /** Takes every sample. */
    void turn(ImuSample s) {
        double step = s.time() - lastTime;
        lastTime = s.time();
        if (step > 0) {
            gyroTurn.multiply(scratch.setRotationVector(s.gx() * step, s.gy() * step, s.gz() * step));
            spanSeconds += step;
        } else {
            spanSeconds = Double.POSITIVE_INFINITY;
        }
    }

    /** Takes each logged quaternion, with the sample that {@link #turn} has just had. */
    void judge(Quat logged, ImuSample s) {
        boolean ends = spanSeconds >= SHORTEST_SPAN;
        boolean counts = ends && spanSeconds <= LONGEST_SPAN;
        count++;
        for (Trial trial : trials) {
            force.set(s.ax(), s.ay(), s.az()).rotate(trial.convention.read(logged, attitude));
            trial.lift -= force.z;
            trial.lean += Math.atan2(Math.sqrt(force.x * force.x + force.y * force.y), -force.z);
            if (counts) {
                trial.missed += trial.spanStart.multiply(gyroTurn).angleTo(attitude);
            }
            if (ends) {
                trial.spanStart.set(attitude);
            }
        }
        if (counts) {
            seconds += spanSeconds;
            turned += gyroTurn.angleTo(scratch.set(1, 0, 0, 0));
        }
        if (ends) {
            gyroTurn.set(1, 0, 0, 0);
            spanSeconds = 0;
        }
    }

    /** The conventions that fit best, commonest first: one if the motion settles it, and none if none fits. */
    List<Convention> best() {
        List<Trial> fitting = trials.stream()
                .filter(trial -> trial.lift > LEAST_LIFT * ImuSample.GRAVITY * count)
                .filter(trial -> trial.missed <= MOST_MISSED * turned + MOST_BIAS * seconds)
                .toList();
        double least = fitting.stream().mapToDouble(this::cost).min().orElse(0);
        return fitting.stream()
                .filter(trial -> cost(trial) <= TIE_FACTOR * least + TIE_ANGLE)
                .map(trial -> trial.convention)
                .toList();
    }

    /** In radians: the force's mean lean from up, and the turning that is missed in a second. */
    private double cost(Trial trial) {
        return trial.lean / count + (seconds > 0 ? trial.missed / seconds : 0);
    }
}

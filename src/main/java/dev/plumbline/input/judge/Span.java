package dev.plumbline.input.judge;

import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;
import java.util.Arrays;

/** Half a second of readings, in any units: how gravity turned, and how the gyro says that it did. It allocates nothing. */
final class Span implements Stateful {
    private static final double SECONDS = 0.5;
    private static final double LONGEST_STEP = 0.6;

    /** Readings are averaged in slots of at least this many seconds. */
    private static final double SLOT_SECONDS = 0.029;

    /** A slot holds its seconds, and the gyro's and the accelerometer's readings times those. */
    private static final int WIDTH = 7;

    /** Gravity must turn by this many radians to judge a gyro by. */
    private static final double TELLING_TURN = 0.12;

    private final double[] slots = new double[WIDTH * (int) (SECONDS / SLOT_SECONDS + 4)];
    private final double[] lastRate = new double[3];
    private final Vec3 up = new Vec3();
    private final Vec3 other = new Vec3();
    private final Quat turn = new Quat();
    private int count;
    private int samples;
    private double seconds;
    private double forceSquares;
    private double changeSquares;

    /** Takes a reading that came that many seconds after the last. Returns true when the span is whole. */
    boolean add(double step, double gx, double gy, double gz, double ax, double ay, double az) {
        if (!(step >= 0 && step < LONGEST_STEP)) {
            clear();
            return false;
        }
        int at = WIDTH * count;
        slots[at] += step;
        slots[at + 1] += gx * step;
        slots[at + 2] += gy * step;
        slots[at + 3] += gz * step;
        slots[at + 4] += ax * step;
        slots[at + 5] += ay * step;
        slots[at + 6] += az * step;
        seconds += step;
        forceSquares += (ax * ax + ay * ay + az * az) * step;
        other.set(gx - lastRate[0], gy - lastRate[1], gz - lastRate[2]);
        changeSquares += samples++ == 0 ? 0 : other.normSquared();
        lastRate[0] = gx;
        lastRate[1] = gy;
        lastRate[2] = gz;
        if (slots[at] < SLOT_SECONDS) {
            return false;
        }
        count++;
        return seconds - slots[0] >= SECONDS;
    }

    void clear() {
        Arrays.fill(slots, 0);
        count = samples = 0;
        seconds = forceSquares = changeSquares = 0;
    }

    /** Ends a span that is not whole. Returns whether it has enough readings to show their noise. */
    boolean cutShort() {
        count += slots[WIDTH * count] > 0 ? 1 : 0;
        return samples > 3 && count > 0;
    }

    double seconds() {
        return seconds;
    }

    /** The gyro's mean reading. */
    Vec3 rate(Vec3 into) {
        return mean(1, 0, count, into);
    }

    /** The size of the part of that which lies across the force. */
    double rateAcrossGravity() {
        rate(other);
        direction(0, up);
        double along = other.dot(up);
        return Math.sqrt(Math.max(0, other.normSquared() - along * along));
    }

    /** The gyro's standard deviation on one axis, if the board is still. */
    double noise() {
        return Math.sqrt(changeSquares / (6 * (samples - 1)));
    }

    /** How far the force strays from its mean, as a share of that. */
    double stray() {
        return Math.sqrt(
                Math.max(0, forceSquares / seconds / mean(4, 0, count, other).normSquared() - 1));
    }

    boolean isStill() {
        return stray() < 0.02;
    }

    /** Whether the force is about gravity's, which has that size, at both ends. */
    boolean isCalm(double gravity) {
        return Math.abs(mean(4, 0, 1, up).norm() / gravity - 1) < 0.15
                && Math.abs(mean(4, count - 1, count, up).norm() / gravity - 1) < 0.15;
    }

    /** How far the force's size is from gravity's, as a share of that: the RMS of the two ends. */
    double push(double gravity) {
        return Math.hypot(
                        mean(4, 0, 1, up).norm() / gravity - 1,
                        mean(4, count - 1, count, up).norm() / gravity - 1)
                / Math.sqrt(2);
    }

    /** The distance between the force's directions at the two ends: about the angle in radians. */
    double turned() {
        return Math.sqrt(direction(0, up).distanceSquared(direction(count - 1, other)));
    }

    boolean isTelling(double gravity) {
        return isCalm(gravity) && turned() > TELLING_TURN;
    }

    /** The change of the force's direction. The next call overwrites it. */
    Vec3 change() {
        return direction(count - 1, up).subtract(direction(0, other));
    }

    /** What the gyro leaves unexplained of that, if its unit is {@code factor} rad/s. The next call overwrites it. */
    Vec3 miss(double factor, AxisMap axes, Vec3 bias) {
        direction(0, up);
        for (int i = 0; i < count; i++) {
            // The two directions are those at the middles of the first and the last slot.
            double back = i == 0 || i == count - 1 ? -factor / 2 : -factor;
            double x = angle(i, 1, bias.x);
            double y = angle(i, 2, bias.y);
            double z = angle(i, 3, bias.z);
            other.set(
                    AxisMap.pick(axes.x(), x, y, z), AxisMap.pick(axes.y(), x, y, z), AxisMap.pick(axes.z(), x, y, z));
            up.rotate(turn.setRotationVector(back * other.x, back * other.y, back * other.z));
        }
        return up.subtract(direction(count - 1, other));
    }

    /** The log odds that a gyro which leaves that share of the turning unexplained is being read rightly. */
    static double support(double share) {
        // A right reading leaves up to a quarter, and fails in three spans of ten, where the board was pushed.
        return Math.log(0.3 + 5 * Math.exp(-8 * share * share));
    }

    /**
     * The log odds against a gyro that, in that unit, tips the board far over while gravity stands still. An aircraft
     * rolls into a turn with its force steady too, and a copter flips, but not in most of their moving spans.
     */
    double phantom(double factor, Vec3 bias) {
        double allowed = 0.7 + 6 * stray();
        direction(0, up);
        other.clear();
        double most = 0;
        for (int i = 0; i < count; i++) {
            other.set(other.x + angle(i, 1, bias.x), other.y + angle(i, 2, bias.y), other.z + angle(i, 3, bias.z));
            double along = other.dot(up);
            most = Math.max(most, other.normSquared() - along * along);
        }
        double tipped = factor * Math.sqrt(most);
        return tipped > allowed ? 3 : tipped > 0.05 ? -0.25 : 0;
    }

    private double angle(int slot, int axis, double bias) {
        return slots[WIDTH * slot + axis] - bias * slots[WIDTH * slot];
    }

    private Vec3 direction(int slot, Vec3 into) {
        return mean(4, slot, slot + 1, into).scale(1 / into.norm());
    }

    private Vec3 mean(int first, int from, int to, Vec3 into) {
        double time = 0;
        into.clear();
        for (int at = WIDTH * from; at < WIDTH * to; at += WIDTH) {
            time += slots[at];
            into.set(into.x + slots[at + first], into.y + slots[at + first + 1], into.z + slots[at + first + 2]);
        }
        return into.scale(1 / time);
    }

    @Override
    public void transfer(StateTransfer state) {
        state.values("slots", slots);
        state.values("last rate", lastRate);
        count = state.count("count", count, slots.length / WIDTH - 2);
        samples = state.value("samples", samples);
        seconds = state.value("seconds", seconds);
        forceSquares = state.value("force squares", forceSquares);
        changeSquares = state.value("change squares", changeSquares);
    }
}

package dev.plumbline.estimation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.simulation.Boat;
import dev.plumbline.simulation.Coning;
import dev.plumbline.simulation.Flight;
import dev.plumbline.simulation.HandMotion;
import dev.plumbline.simulation.Ramps;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.simulation.Trajectory;
import dev.plumbline.testing.Aided;
import dev.plumbline.testing.Poses;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntBinaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What owners of an MPU-6050 report, laid over its counts: each is named, shows nothing wrong, and leaves no trace. */
class ChipFaultsTest {
    private static final double GYRO_COUNTS = 32768 / Math.toRadians(500);
    private static final double ACCEL_COUNTS = 32768 / (4 * ImuSample.GRAVITY);
    private static final Trajectory DESK = t -> Poses.degrees(0, 5, -10);

    /** Each takes an axis, 0 to 5, and its count. */
    enum Kind {
        ASLEEP(Reason.STUCK, (axis, count) -> 0),
        NO_ANSWER(Reason.STUCK, (axis, count) -> -1),
        BYTES_SWAPPED(Reason.GARBLED, (axis, count) -> Short.reverseBytes((short) count)),
        GYRO_HELD(Reason.GZ_FAILED, (axis, count) -> axis < 3 ? 900 + (count & 1) : count),
        GX_DEAD(Reason.GX_FAILED, (axis, count) -> axis == 0 ? 0 : count),
        GY_STUCK(Reason.GY_FAILED, (axis, count) -> axis == 1 ? 431 : count),
        GZ_RAILED(Reason.GZ_FAILED, (axis, count) -> axis == 2 ? -32768 : count),
        AX_STUCK(Reason.AX_FAILED, (axis, count) -> axis == 3 ? 2457 : count),
        AY_DEAD(Reason.AY_FAILED, (axis, count) -> axis == 4 ? 0 : count),
        AZ_RAILED(Reason.AZ_FAILED, (axis, count) -> axis == 5 ? 32767 : count),
        RANGES_RESET(Reason.WRONG_RANGE, (axis, count) -> Math.max(-32768, Math.min(32767, 2 * count)));

        final Reason reason;

        @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
        final IntBinaryOperator change;

        Kind(Reason reason, IntBinaryOperator change) {
            this.reason = reason;
            this.change = change;
        }
    }

    private static Consumer<Aided> counts(IntBinaryOperator change) {
        return s -> {
            double[] values = new double[6];
            for (int axis = 0; axis < 6; axis++) {
                double scale = axis < 3 ? GYRO_COUNTS : ACCEL_COUNTS;
                values[axis] = change.applyAsInt(axis, (int) Math.rint(s.sample.uncorrected(axis) * scale)) / scale;
            }
            s.gyro(values[0], values[1], values[2]).accel(values[3], values[4], values[5]);
            s.airspeed(Double.NaN).groundSpeed(Double.NaN);
        };
    }

    private static Consumer<Aided> sound() {
        return counts((axis, count) -> count);
    }

    private static Rig stock(Trajectory trajectory, long seed) {
        return new Rig(EstimatorSettings.defaults(), trajectory, SimulatedChip.stock(Chip.MPU_6050, seed), 100);
    }

    @ParameterizedTest
    @EnumSource
    void eachIsNamedAndTheHorizonComesBackByItself(Kind kind) {
        List<Trajectory> motions =
                List.of(DESK, new HandMotion(), new Boat(), Flight.steadyTurn(20, 180, Vector3.ZERO));
        for (int i = 0; i < motions.size(); i++) {
            Rig rig = stock(motions.get(i), kind.ordinal() + i);
            rig.until(80.37, sound());
            Vector3 bias = rig.attitude.gyroBias();
            rig.until(82, counts(kind.change));
            assertThat(rig.misleadingSeconds).as("motion %d", i).isLessThan(1.1);
            rig.until(95, counts(kind.change));
            assertThat(rig.statuses).as("motion %d", i).doesNotContain(Status.OK, Status.DEGRADED);
            assertThat(rig.reasons).as("motion %d", i).contains(kind.reason);
            rig.until(101, sound());
            assertThat(rig.attitude.reasons()).as("motion %d", i).doesNotContain(kind.reason);
            rig.until(155, sound());
            assertThat(rig.misleading).as("motion %d", i).isZero();
            assertThat(rig.attitude.status().isUsable()).as("motion %d", i).isTrue();
            assertThat(rig.tiltError()).as("motion %d", i).isLessThan(5);
            assertThat(Math.toDegrees(rig.attitude.gyroBias().minus(bias).norm()))
                    .as("motion %d", i)
                    .isLessThan(i == 2 ? 4 : 0.5);
        }
    }

    @Test
    void onlyTheAxisAtFaultIsNamedEvenThroughACalibrationThatMixesTheAxes() {
        Rig rig = stock(new HandMotion(), 1);
        Consumer<Aided> mix = s -> s.sample.correctedGyro(s.gx() + 0.01 * s.gy(), s.gy() + 0.01 * s.gz(), s.gz());
        rig.until(20, sound().andThen(mix));
        rig.until(22, counts(Kind.GX_DEAD.change).andThen(mix));
        assertThat(rig.attitude.reasons())
                .filteredOn(reason -> reason != Reason.TILT_UNKNOWN && reason != Reason.TILT_UNCERTAIN)
                .containsExactly(Reason.STUCK, Reason.GX_FAILED);
    }

    @Test
    void anAxisThatIsDeadFromTheStartIsNeverOk() {
        Rig rig = stock(new HandMotion(), 1);
        rig.until(30, counts(Kind.GX_DEAD.change));
        assertThat(rig.statuses).doesNotContain(Status.OK, Status.DEGRADED);
        assertThat(rig.attitude.reasons()).contains(Reason.GX_FAILED);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.05, 0.3, 0.8, 3})
    void aChipThatSendsZerosWhileItWakesIsOkTwoSecondsLater(double seconds) {
        Rig rig = stock(DESK, 1);
        rig.until(seconds, counts(Kind.ASLEEP.change));
        rig.until(seconds + 2.2, sound());
        assertThat(rig.attitude.status()).isEqualTo(Status.OK);
        assertThat(rig.tiltError()).isLessThan(4);
    }

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("garbage.seeds", 60));
    }

    /** Spells of constants, noise and ramps of any size on any axes, with speeds to match, at any moment. */
    @ParameterizedTest
    @MethodSource("seeds")
    void afterAnyFiniteGarbageAndAMinuteOfRestItIsOkAndLevel(long seed) {
        Random random = new Random(7919 * seed + 1);
        Rig rig = new Rig(
                EstimatorSettings.defaults(),
                t -> Quaternion.IDENTITY,
                SimulatedChip.calibrated(Chip.MPU_6050, seed),
                50);
        double time = random.nextBoolean() ? 0 : 20 * random.nextDouble();
        if (time > 0) {
            rig.until(time);
        }
        for (int spell = random.nextInt(4); spell >= 0; spell--) {
            time += 0.03 * Math.pow(1000, random.nextDouble());
            rig.until(time, garbage(random));
        }
        rig.until(time + 60);
        assertThat(rig.attitude.status()).as("%s", rig.attitude).isEqualTo(Status.OK);
        assertThat(rig.tiltError()).isLessThan(2);
    }

    private static Consumer<Aided> garbage(Random random) {
        int axes = 1 + random.nextInt(255);
        int shape = random.nextInt(4);
        double size = random.nextInt(8) == 0
                ? Math.pow(10, random.nextInt(600) - 300)
                : Math.pow(10, 4 * random.nextDouble() - 2);
        double[] levels = random.doubles(8, -size, size).toArray();
        return s -> {
            double[] v = {s.gx(), s.gy(), s.gz(), s.ax(), s.ay(), s.az(), Double.NaN, Double.NaN};
            for (int i = 0; i < v.length; i++) {
                double bad = switch (shape) {
                    case 0 -> levels[i];
                    case 1 -> size * random.nextGaussian();
                    case 2 -> levels[i] * Math.sin(s.time() * (i + 1));
                    default -> (i < 6 ? v[i] : 0) + levels[i];
                };
                v[i] = (axes >> i & 1) == 0 ? v[i] : bad;
            }
            s.gyro(v[0], v[1], v[2])
                    .accel(v[3], v[4], v[5])
                    .airspeed(v[6])
                    .groundSpeed(v[7])
                    .track(v[7]);
        };
    }

    @Test
    void aTurntableIsNotClipping() {
        Ramps rate = Ramps.from(0).then(5, 1.5, Math.toRadians(200));
        Rig rig = stock(t -> Quaternion.about(Vector3.Z, rate.integral(t)), 1);
        rig.until(3, sound());
        rig.until(120, counts((axis, count) -> count / 4 * 4));
        assertThat(rig.reasons).doesNotContain(Reason.GYRO_CLIPPED, Reason.STUCK);
    }

    /** With the scale's Jacobian taken from the readings themselves, their noise passes for a scale that is too large. */
    @Test
    void hoursAtRestInChangingWarmthTeachItNothingFalse() {
        Rig rig = new Rig(EstimatorSettings.defaults(), DESK, SimulatedChip.stock(Chip.MPU_6050, 2), 10);
        rig.until(10);
        double first = rig.tiltError();
        rig.until(3 * 3600, s -> {
            double warmth = 10 * Math.sin(s.time() / 600);
            s.temperature(25 + warmth)
                    .gyro(s.gx() + 0.001 * warmth, s.gy(), s.gz() - 0.001 * warmth)
                    .accel(s.ax() + 0.002 * warmth, s.ay(), s.az() + 0.005 * warmth);
        });
        assertThat(rig.statuses).containsExactly(Status.OK);
        assertThat(rig.worstTilt).isLessThan(first + 1);
    }

    @Test
    void aFreezeTooShortToBeFoundStillWidensTheSigma() {
        Rig rig = new Rig(
                EstimatorSettings.defaults(), new Coning(0.3, 1), SimulatedChip.calibrated(Chip.ICM_20948, 1), 500);
        Aided held = new Aided();
        rig.until(30, held::copyFrom);
        rig.until(30.19, s -> s.gyro(held.gx(), held.gy(), held.gz()).accel(held.ax(), held.ay(), held.az()));
        rig.until(60);
        assertThat(rig.worstTilt).isGreaterThan(10);
        assertThat(rig.misleadingSeconds).isLessThan(0.1);
    }

    @Test
    void anOffsetAtTheDataSheetsLimitIsNoCliff() {
        for (double offset : new double[] {0.7, 0.8, 1.05}) {
            Rig rig = new Rig(
                    EstimatorSettings.defaults(), Flight.circuit(), SimulatedChip.calibrated(Chip.MPU_6050, 1), 50);
            rig.until(
                    200,
                    s -> s.accel(s.ax(), s.ay(), s.az() + offset)
                            .airspeed(Double.NaN)
                            .groundSpeed(Double.NaN));
            assertThat(rig.ok).isGreaterThan(0.7);
            assertThat(rig.worstOk).isLessThan(6);
        }
    }

    @Test
    void aStartWhileSwingingDoesNotTakeTheSwingForBias() {
        Rig rig = stock(t -> Quaternion.about(Vector3.X, 1.2 * Math.sin(2.3 * t - 0.8)), 1);
        rig.until(30);
        assertThat(rig.misleading).isZero();
        assertThat(rig.until(60)).isLessThan(5);
        assertThat(Math.toDegrees(rig.attitude.gyroBias().norm())).isLessThan(25);
    }
}

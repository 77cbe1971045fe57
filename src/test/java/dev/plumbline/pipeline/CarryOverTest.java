package dev.plumbline.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.calibration.Profile;
import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.Status;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.framing.BoardFrame;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.sensor.Affine;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.input.Origin;
import dev.plumbline.input.Tally;
import dev.plumbline.output.file.WireEncoder;
import dev.plumbline.simulation.Flight;
import dev.plumbline.simulation.Ramps;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.simulation.Trajectory;
import dev.plumbline.support.Notices;
import dev.plumbline.testing.Aided;
import dev.plumbline.testing.Poses;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Buttons never throw away what is known. */
class CarryOverTest {
    private final Estimate latest = new Estimate();
    private final Set<Status> statuses = EnumSet.noneOf(Status.class);
    private final Pipeline pipeline =
            new Pipeline(PipelineSettings.DEFAULTS, Origin.LIVE, new Tally(), Notices.NONE, e -> {
                statuses.add(latest.copyFrom(e).status());
            });
    private final WireEncoder encoder = new WireEncoder(BoardFrame.widest(Chip.ICM_20948, 50));
    private final ImuSample last = new ImuSample().at(0);

    private static SimulatedBoard board(Trajectory trajectory) {
        return new SimulatedBoard(trajectory, SimulatedChip.calibrated(Chip.ICM_20948, 1), 50, 1);
    }

    private void until(SimulatedBoard board, double end, Consumer<ImuSample> meddle) {
        statuses.clear();
        while (last.time() < end) {
            meddle.accept(last.copyFrom(board.next()));
            ByteBuffer frames = encoder.encode(last);
            byte[] bytes = new byte[frames.remaining()];
            frames.get(bytes);
            pipeline.accept(bytes, bytes.length, last.time());
        }
    }

    @Test
    void resetInASteadyTurnKeepsTheBank() {
        SimulatedBoard board = board(Flight.steadyTurn(25, 180, Vector3.ZERO));
        until(board, 120, s -> {});
        pipeline.restart(Profile.NONE);
        until(board, 150, s -> {});
        assertThat(statuses).containsExactly(Status.OK);
        assertThat(Poses.tiltError(latest.quaternion(), board.truth())).isLessThan(3);
    }

    @Test
    void anAccelerometerWhoseTrimWasErasedIsNeverUsableHoweverLongItRests() {
        Random noise = new Random(1);
        StringBuilder text = new StringBuilder("Updating internal sensor offsets...\n");
        for (int i = 0; i < 30_000; i++) {
            text.append("a/g:");
            for (int counts : new int[] {11_600, -4400, 10_700, -200, 100, 40}) {
                text.append('\t').append(counts + Math.round((counts > 1000 ? 60 : 12) * noise.nextGaussian()));
            }
            byte[] line = text.append('\n').toString().getBytes(StandardCharsets.US_ASCII);
            pipeline.accept(line, line.length, i / 100.0);
            text.setLength(0);
        }
        assertThat(statuses).contains(Status.INVALID).doesNotContain(Status.OK, Status.DEGRADED);

        pipeline.finish();
        last.at(0);
        until(board(t -> Quaternion.IDENTITY), 10, s -> {});
        assertThat(latest.status()).as("the next board").isEqualTo(Status.OK);
    }

    /** The mean error of tilt over a circuit with a stock chip, levelled on its first second or not. */
    private static double circuitError(int seed, boolean levelled) {
        SimulatedChip chip = SimulatedChip.stock(Chip.MPU_6050, seed);
        SimulatedBoard board = new SimulatedBoard(Flight.circuit(), chip, 50, seed);
        Vector3 up = Vector3.ZERO;
        for (int i = 0; i < 50; i++) {
            ImuSample s = board.next();
            up = up.plus(new Vector3(s.ax(), s.ay(), s.az()).times(1.0 / 50));
        }
        double[] sum = new double[2];
        Pipeline flown = new Pipeline(PipelineSettings.DEFAULTS, Origin.LOG, new Tally(), Notices.NONE, e -> {
            sum[0] += Poses.tiltError(e.quaternion(), board.truth());
            sum[1]++;
        });
        if (levelled) {
            flown.restart(Profile.NONE.with(Calibration.NONE.withLevel(new Calibration.Level(up, List.of(), 0))));
        }
        WireEncoder wire = new WireEncoder(BoardFrame.widest(Chip.MPU_6050, 50));
        byte[] bytes = new byte[256];
        for (int i = 0; i < 50 * 175; i++) {
            ByteBuffer frames = wire.encode(Aided.next(board).after(wire));
            int length = frames.remaining();
            frames.get(bytes, 0, length);
            flown.accept(bytes, length, 0);
        }
        return sum[0] / sum[1];
    }

    @Test
    void levelDoesNotCountTheOffsetTwice() {
        for (int seed = 1; seed <= 8; seed++) {
            assertThat(circuitError(seed, true)).as("seed %d", seed).isLessThan(circuitError(seed, false));
        }
    }

    @Test
    void resetAtRestAlignsAgain() {
        SimulatedBoard board = board(t -> Quaternion.IDENTITY);
        until(board, 5, s -> {});
        pipeline.restart(Profile.NONE);
        until(board, 8, s -> {});
        assertThat(statuses).containsExactly(Status.ALIGNING, Status.OK);
    }

    @Test
    void levelAndZeroGyroTakeEffectWithoutAFreshStart() {
        Ramps yaw = Ramps.from(0).then(12, 4, 90);
        SimulatedBoard board = board(t -> Poses.degrees(yaw.at(t), 0, 0).times(Poses.degrees(0, 6, -8)));
        Consumer<ImuSample> biased = s -> s.gyro(s.gx() + 0.05, s.gy(), s.gz() - 0.03);
        until(board, 10, biased);
        Vector3 up = new Vector3(last.ax(), last.ay(), last.az());
        double biasBefore = latest.gyroBias().norm();
        pipeline.restart(Profile.NONE.with(Calibration.NONE
                .withGyroBias(new Vector3(0.05, 0, -0.03), Double.NaN)
                .withLevel(new Calibration.Level(up, List.of(), 0))));
        until(board, 14, biased);
        assertThat(latest.rate.norm()).isCloseTo(latest.rate.z, within(0.005)).isGreaterThan(0.3);
        assertThat(statuses).containsExactly(Status.OK);
        until(board, 20, biased);
        assertThat(latest.rollDegrees()).isCloseTo(0, within(0.7));
        assertThat(latest.pitchDegrees()).isCloseTo(0, within(0.7));
        assertThat(latest.gyroBias().norm()).isLessThan(biasBefore / 3);
    }

    @Test
    void aCompassCalibrationThatEndsWhileCirclingKeepsTheTurn() {
        Ramps turn = Ramps.from(0).then(5, 2, 0.1);
        SimulatedBoard board = board(t -> Quaternion.about(Vector3.Z, turn.integral(t)));
        Consumer<ImuSample> iron = s -> s.mag(s.mx() + 25, s.my() - 18, s.mz() + 30);
        until(board, 130, iron);
        pipeline.restart(Profile.NONE.with(Calibration.NONE.withMag(Affine.NONE.withOffset(new Vector3(25, -18, 30)))));
        until(board, 160, iron);
        assertThat(statuses).containsExactly(Status.OK);
        assertThat(latest.turnRate()).isCloseTo(0.1, within(0.005));
        assertThat(latest.headingReference()).isEqualTo(HeadingReference.MAGNETIC);
        assertThat(Poses.totalError(latest.quaternion(), board.truth())).isLessThan(3);
    }
}

package dev.plumbline.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.estimation.Status;
import dev.plumbline.framing.BoardFrame;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.input.Origin;
import dev.plumbline.input.Tally;
import dev.plumbline.output.file.WireEncoder;
import dev.plumbline.simulation.Coning;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.support.Notices;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Simulated hours at 1 kHz, sped up, with faults at random. On demand: {@code -Dsoak=24 -DargLine=-Xmx48m}. */
class SoakTest {
    private static final int HERTZ = 1000;

    private long usable;
    private long wrong;
    private double worstNorm;
    private Quat truth;

    private static long heapUsed() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    @Test
    void nothingGrowsOrRots() {
        double hours = Double.parseDouble(System.getProperty("soak", "0.2"));
        // Coning repeats every second, so eight seconds of it can be played for ever.
        SimulatedBoard board =
                new SimulatedBoard(new Coning(0.2, 1), SimulatedChip.calibrated(Chip.ICM_20948, 1), HERTZ, 1);
        List<ImuSample> samples = new ArrayList<>();
        List<Quat> truths = new ArrayList<>();
        for (int i = 0; i < 8 * HERTZ; i++) {
            samples.add(new ImuSample().copyFrom(board.next()));
            truths.add(Quat.of(board.truth()));
        }
        Quat error = new Quat();
        Tally tally = new Tally();
        Pipeline pipeline = new Pipeline(PipelineSettings.DEFAULTS, Origin.LIVE, tally, Notices.NONE, e -> {
            worstNorm = Math.max(
                    worstNorm,
                    Math.abs(e.nedFromBody.dot(e.nedFromBody) - 1) + 0 * (e.tiltSigma + e.headingSigma + e.bias.x));
            error.set(truth).invert().premultiply(e.nedFromBody);
            usable += e.status() == Status.OK ? 1 : 0;
            wrong += e.status() == Status.OK && error.x * error.x + error.y * error.y > 0.0076 ? 1 : 0;
        });
        Random random = new Random(1);
        BoardFrame frame = BoardFrame.widest(board.chip(), HERTZ);
        WireEncoder encoder = new WireEncoder(frame);
        ImuSample sample = new ImuSample();
        byte[] bytes = new byte[256];
        long count = (long) (hours * 3600 * HERTZ);
        long boot = -4_200_000;
        long faultEnds = 0;
        int fault = -1;
        long early = 0;
        for (long i = 0; i < count; i++) {
            early = i == count / 10 ? heapUsed() : early;
            if (i > faultEnds && random.nextInt(60 * HERTZ) == 0) {
                fault = random.nextInt(i - boot > 4_400_000 ? 6 : 5);
                faultEnds = i + random.nextInt(5 * HERTZ);
                if (fault == 3) {
                    pipeline.finish();
                } else if (fault >= 4) {
                    // A change of range; and, once the clock has wrapped, sometimes a reboot with it.
                    boot = fault == 5 ? i : boot;
                    frame = new BoardFrame(
                            (frame.setup() + 1) % 256,
                            0,
                            0,
                            HERTZ,
                            frame.gyroCounts() < 20 ? 65.5f : 16.4f,
                            2048,
                            frame.magCounts(),
                            0,
                            0,
                            frame.chip(),
                            false,
                            false);
                    encoder = new WireEncoder(frame);
                }
            }
            int active = i < faultEnds ? fault : -1;
            truth = truths.get((int) (i % truths.size()));
            sample.copyFrom(active == 1 ? sample : samples.get((int) (i % samples.size())))
                    .time((i - boot) / (double) HERTZ);
            ByteBuffer frames = encoder.encode(sample);
            int length = frames.remaining();
            frames.get(bytes, 0, length);
            for (int k = 0; k < length && active == 0; k++) {
                bytes[k] = random.nextInt(100) == 0 ? (byte) random.nextInt() : bytes[k];
            }
            pipeline.accept(bytes, active == 2 || active == 3 ? 0 : length, i / (double) HERTZ);
        }
        long growth = heapUsed() - early;
        System.out.printf(
                Locale.ROOT,
                "soak: %s; ok %.2f %%; ok but over 10 degrees wrong %.4f %%; norm error %.1e; heap growth %d bytes%n",
                tally.summary(),
                100.0 * usable / count,
                100.0 * wrong / count,
                worstNorm,
                growth);
        assertThat(worstNorm).isLessThan(1e-12);
        assertThat(growth).isLessThan(2_000_000);
        assertThat(usable).isGreaterThan(count * 8 / 10);
        assertThat(wrong).isLessThan(count / 500);
    }
}

package dev.plumbline.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.framing.BoardFrame;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.input.Origin;
import dev.plumbline.input.ReadingFlag;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.Tally;
import dev.plumbline.output.file.WireEncoder;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.support.Words;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A board sends its own time at 100 Hz, over links that are modelled by when each sample arrives. */
class LatenessTest {
    private final List<String> notices = new ArrayList<>();
    private final Tally tally = new Tally();

    /** Of the samples that were shown: the true times at which they were taken, and the age of the oldest. */
    private final List<Double> shown = new ArrayList<>();

    private final List<String> rows = new ArrayList<>();
    private double oldest;
    private double scale;

    /** The board's second lasts {@code trueScale} true ones, and a sample taken at a true time arrives at the link's. */
    private void play(
            double seconds, double trueScale, DoubleUnaryOperator link, String clockScale, boolean chipsClock) {
        double[] now = {0};
        ReadingOptions options = clockScale.isEmpty()
                ? ReadingOptions.NONE
                : ReadingFlag.CLOCK_SCALE.set(ReadingOptions.NONE, clockScale);
        Pipeline pipeline =
                new Pipeline(PipelineSettings.DEFAULTS.withReading(options), Origin.LIVE, tally, notices::add, e -> {
                    scale = e.clockScale;
                    rows.add(e.time + " " + e.status());
                    if (e.status().isUsable()) {
                        shown.add(e.time * trueScale);
                        oldest = Math.max(oldest, now[0] - e.time * trueScale);
                    }
                });
        SimulatedBoard board =
                new SimulatedBoard(t -> Quaternion.IDENTITY, SimulatedChip.calibrated(Chip.MPU_6050, 1), 100, 1);
        WireEncoder encoder =
                new WireEncoder(new BoardFrame(0, 0, 0, 100, 131, 16_384, 0, 0, 0, "MPU-6050", chipsClock, false));
        for (ImuSample s = board.next(); s.time() < seconds; s = board.next()) {
            now[0] = Math.max(now[0], link.applyAsDouble(s.time() * trueScale));
            feed(pipeline, encoder.encode(s), now[0]);
        }
    }

    private static void feed(Pipeline pipeline, ByteBuffer frames, double arrival) {
        byte[] bytes = new byte[frames.remaining()];
        frames.duplicate().get(bytes);
        pipeline.accept(bytes, bytes.length, 1000 + arrival);
    }

    private void play(double seconds, DoubleUnaryOperator link) {
        play(seconds, 1, link, "", false);
    }

    /** Delivers every {@code period}, each burst up to {@code jitter} late. */
    private static DoubleUnaryOperator bursts(double period, double jitter, long seed) {
        return t -> {
            long burst = (long) Math.ceil(t / period);
            return burst * period + jitter * new SplittableRandom(seed << 32 | burst).nextDouble();
        };
    }

    @ParameterizedTest
    @CsvSource({"0.8, 0", "0.95, 0", "0.8, 20", "0.95, 20", "0.99, 40"})
    void aLinkThatCannotKeepUpIsLateAndSaysWhy(double share, double from) {
        play(120, t -> bursts(0.016, 0.002, 1).applyAsDouble(t < from ? t : from + (t - from) / share));
        assertThat(oldest).isLessThan(0.6);
        assertThat(notices)
                .anyMatch(
                        line -> line.contains("raise the baud rate") && line.contains(Math.round(100 * share) + " %"));
        assertThat(scale).isCloseTo(1, within(0.003));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.3, 2, 5, 30})
    void aStallIsLateUntilItsBacklogHasDrained(double at) {
        play(200, t -> bursts(0.016, 0.002, 1).applyAsDouble(t < at ? t : Math.max(t, at + 3 + (t - at) / 1.02)));
        assertThat(oldest).isLessThan(0.6);
        assertThat(shown).filteredOn(t -> t > 190).hasSizeGreaterThan(995);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e4, 3, 1.25, 1.1, 1.05})
    void aBacklogAtTheStartIsLateUntilItHasDrained(double drainSpeed) {
        play(130, t -> bursts(0.016, 0.002, 1).applyAsDouble(Math.max(t, 5 + t / drainSpeed)));
        assertThat(oldest).isLessThan(0.6);
        assertThat(shown).filteredOn(t -> t > 120).hasSizeGreaterThan(995);
    }

    @ParameterizedTest
    @CsvSource({
        "1, 0.016, 0.002",
        "1, 0.102, 0.08",
        "1, 0.2, 0.03",
        "1.0204, 0.016, 0.002",
        "0.9804, 0.016, 0.002",
        "1.015, 0.102, 0.08",
        "0.985, 0.102, 0.08"
    })
    void aSoundLinkIsShownThroughout(double trueScale, double period, double jitter) {
        for (int seed = 1; seed <= 8; seed++) {
            shown.clear();
            play(100, trueScale, bursts(period, jitter, seed), "", false);
            assertThat(shown)
                    .as("seed %d", seed)
                    .filteredOn(t -> t / trueScale > 2.995)
                    .hasSize(9700);
            assertThat(scale).isCloseTo(trueScale, within(5e-4));
        }
    }

    @ParameterizedTest
    @CsvSource({"1.06, raise the baud rate", "0.92, as fast as life"})
    void aClockThatIsFurtherOffNeedsTheFlagOrAChipsWord(double trueScale, String words) {
        play(30, trueScale, t -> t, "", false);
        assertThat(shown).noneMatch(t -> t > 10);
        assertThat(notices)
                .anyMatch(line -> line.contains(words) && line.contains(Words.format("--clock-scale %.3f", trueScale)));
        for (boolean chip : List.of(false, true)) {
            shown.clear();
            play(30, trueScale, t -> t, chip ? "" : String.valueOf(trueScale), chip);
            assertThat(shown).hasSizeGreaterThan(2800);
            assertThat(scale).isCloseTo(trueScale, within(1e-4));
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.5, 50})
    void aSimulatorMayRunAsFastAsItLikes(double speed) {
        play(20, 1, t -> t / speed, "1", false);
        assertThat(shown).hasSizeGreaterThan(1800);
    }

    /** The twin: the host's clock has no known start, so these two links give the very same bytes at the very same steps. */
    @Test
    void aDelayThatIsThereFromTheFirstByteLooksJustLikeNone() {
        play(10, t -> t);
        List<String> prompt = List.copyOf(rows);
        rows.clear();
        play(10, t -> t + 4);
        assertThat(rows).isEqualTo(prompt);
        assertThat(oldest).isCloseTo(4, within(0.01));
    }

    /** The second start is past the wrap of the board's microseconds. */
    @ParameterizedTest
    @ValueSource(doubles = {0, 4292})
    void anOldDatagramThatComesAgainIsNoRestart(double start) {
        Pipeline pipeline = new Pipeline(
                PipelineSettings.DEFAULTS,
                Origin.LIVE,
                tally,
                notices::add,
                e -> rows.add(e.status().word()));
        SimulatedBoard board =
                new SimulatedBoard(t -> Quaternion.IDENTITY, SimulatedChip.calibrated(Chip.MPU_6050, 1), 100, 1);
        WireEncoder encoder = new WireEncoder(BoardFrame.widest(Chip.MPU_6050, 100));
        ByteBuffer old = ByteBuffer.allocate(1000);
        for (int i = 0; i < 1000; i++) {
            ImuSample s = board.next();
            ByteBuffer frames = encoder.encode(s.time(start + s.time()));
            if (i >= 500 && i < 510) {
                old.put(frames.duplicate());
            }
            feed(pipeline, frames, i / 100.0);
            if (i == 800) {
                feed(pipeline, old.flip(), i / 100.0);
            }
        }
        assertThat(rows.subList(300, rows.size())).hasSize(700).containsOnly("ok");
        assertThat(tally.summary()).isEqualTo("1000 samples; 10 mistimed samples");
        assertThat(tally.restarts()).isZero();
    }

    @Test
    void aRealRestartLosesNoSample() {
        Pipeline pipeline = new Pipeline(PipelineSettings.DEFAULTS, Origin.LIVE, tally, notices::add, e -> {});
        SimulatedBoard board =
                new SimulatedBoard(t -> Quaternion.IDENTITY, SimulatedChip.calibrated(Chip.MPU_6050, 1), 100, 1);
        WireEncoder encoder = new WireEncoder(BoardFrame.widest(Chip.MPU_6050, 100));
        for (int i = 0; i < 600; i++) {
            feed(pipeline, encoder.encode(board.next().time(i % 300 / 100.0)), i / 100.0);
        }
        assertThat(List.of(tally.samples(), tally.restarts())).containsExactly(600L, 1L);
    }
}

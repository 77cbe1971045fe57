package dev.plumbline.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.calibration.Profile;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Motion;
import dev.plumbline.framing.BoardFrame;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.imu.event.Event;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.input.Channel;
import dev.plumbline.input.Origin;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.input.SampleSink;
import dev.plumbline.input.Tally;
import dev.plumbline.output.file.LogEncoder;
import dev.plumbline.output.file.SampleEncoder;
import dev.plumbline.output.file.WireEncoder;
import dev.plumbline.pipeline.Pipeline;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.simulation.Flight;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.support.Notices;
import dev.plumbline.testing.Aided;
import dev.plumbline.testing.BoardLogs;
import dev.plumbline.testing.ObjectGraph;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Saves a pipeline in mid-stream and restores it into a fresh one, for every input format. */
class SavedStateTest {
    private static final int HERTZ = BoardLogs.HERTZ;
    private static final int STEPS = 16 * HERTZ;
    private static final int BUTTON = 250;
    private static final int PAUSE = 600;
    private static final int UNPLUGGED = 660;

    /** Before the format is known, while the clocks hold samples back, in steady running, and between streams. */
    private static final int[] CUTS = {1, 12, 24, 151, 333, 590, PAUSE + 1, PAUSE + 2, UNPLUGGED + 1, UNPLUGGED + 9, 790
    };

    private static final PipelineSettings SETTINGS =
            PipelineSettings.DEFAULTS.withEstimator(EstimatorSettings.defaults().withMotion(Motion.AIRCRAFT));

    /** Fields that need not be restored. */
    private static final Set<String> NOT_STATE = Set.of(
            // Where results go, and which notices have been given.
            "Pipeline.sink",
            "Pipeline.tap",
            "Pipeline.tally",
            "Pipeline.advice",
            "Intake.tally",
            "Recogniser.complaints",
            // The estimator's part, which is judged by its output.
            "Pipeline.tracker",
            "Pipeline.boardKey",
            // Used only to recognise a stream, set anew for each, or used to word a notice.
            "Intake.delay",
            "WitMotionDecoder.seen",
            // Scratch: written before it is read, for each frame, line or sample.
            "Corrector.value",
            "Pipeline.late",
            "MavlinkDecoder.pressure",
            "ByteWindow.littleEndian",
            "Deframer.body",
            "Deframer.crc",
            "WireDecoder.sample",
            "WireDecoder.pressure",
            "WireDecoder.air",
            "MavlinkDecoder.fix",
            "MavlinkDecoder.air",
            "Intake.next",
            "MavlinkReader.payload",
            "MavlinkReader.payloadBytes",
            "Intake.rescaled",
            "Span.up",
            "Span.other",
            "Span.turn",
            "TextDecoder.prefix",
            "DelimitedRows.cells",
            "Numerals.plain",
            "ClockText.groups",
            "PrintedRows.line",
            // A cache, and what is learned from the stream's head.
            "PrintedRows.shapes",
            "PrintedRows.plan");

    private static final Map<String, String> FILLS = Map.of(
            "ByteWindow.window",
            "filled",
            "Deframer.stuffed",
            "length",
            "LineSplitter.partial",
            "partialLength",
            "Recogniser.head",
            "length",
            "EvenClock.held",
            "holding",
            "Timeline.held",
            "holding",
            "EvenClock.heldCounts",
            "holding");

    /** A pipeline, with all that it has given out. */
    private static final class Run implements SampleSink {
        final List<String> read = new ArrayList<>();
        final List<Double> times = new ArrayList<>();
        final List<String> attitudes = new ArrayList<>();
        final Pipeline pipeline = new Pipeline(
                SETTINGS,
                Origin.LIVE,
                new Tally(),
                Notices.NONE,
                e -> attitudes.add(e.time + " " + e.nedFromBody.toQuaternion() + " " + e.tiltSigma + " " + e.status()));

        Run(List<Consumer<Pipeline>> steps) {
            pipeline.tap(this);
            play(steps);
        }

        void play(List<Consumer<Pipeline>> steps) {
            read.clear();
            times.clear();
            attitudes.clear();
            steps.forEach(step -> step.accept(pipeline));
        }

        /** Another pipeline that has had only this one's head, as when a file is replayed alone. */
        Run primed() {
            Run fresh = new Run(List.of());
            fresh.pipeline.quietly(() -> pipeline.head((bytes, offset, length, arrival) ->
                    fresh.pipeline.accept(Arrays.copyOfRange(bytes, offset, offset + length), length, arrival)));
            return fresh;
        }

        @Override
        public void onPlan(ReadingPlan plan) {}

        @Override
        public void accept(Event event) {
            if (event instanceof GnssFix fix) {
                read.add(List.of(fix.time(), fix.groundSpeed(), fix.track(), fix.variation())
                        .toString());
            } else if (event instanceof AirData air) {
                read.add(List.of(air.time(), air.airspeed()).toString());
            }
        }

        @Override
        public void onSample(ImuSample s) {
            times.add(s.time());
            read.add(List.of(s.time(), s.gx(), s.gz(), s.ax(), s.az(), s.mx(), s.temperature())
                    .toString());
        }
    }

    static Stream<Named<List<Consumer<Pipeline>>>> streams() {
        SampleEncoder wire = new WireEncoder(BoardFrame.widest(Chip.ICM_20948, HERTZ));
        SampleEncoder joined = new WireEncoder(BoardFrame.widest(Chip.ICM_20948, HERTZ));
        // The first board frame goes unheard, so samples have to wait for the second.
        joined.encode(new ImuSample().at(0));
        SampleEncoder log = new LogEncoder(Channel.ALL);
        return Stream.concat(
                Stream.of(
                        Named.of("wire", steps(s -> bytes(wire.encode(s.after(wire))))),
                        Named.of("wire, joined late", steps(s -> bytes(joined.encode(s.after(joined))))),
                        Named.of("log form", steps(s -> bytes(log.encode(s.after(log)))))),
                BoardLogs.all().stream()
                        .map(board -> Named.of(
                                board.name(), steps(s -> board.encoder().apply(s.sample)))));
    }

    private static byte[] bytes(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }

    /** One step for each sample: a slow clock, reads that split frames, fixes, a button, a pause and an unplugging. */
    private static List<Consumer<Pipeline>> steps(Function<Aided, byte[]> encoder) {
        SimulatedBoard board =
                new SimulatedBoard(Flight.circuit(), SimulatedChip.calibrated(Chip.ICM_20948, 1), HERTZ, 1);
        ByteBuffer pending = ByteBuffer.allocate(4096);
        Random random = new Random(1);
        List<Consumer<Pipeline>> steps = new ArrayList<>();
        for (int i = 0; i < STEPS; i++) {
            int step = i;
            Aided sample = Aided.next(board);
            sample.time(sample.time() + (step < PAUSE ? 0 : 1.5));
            double arrival = 1.015 * sample.time();
            pending.put(encoder.apply(sample));
            byte[] read = new byte[pending.position() - random.nextInt(pending.position() / 2)];
            pending.flip().get(read).compact();
            steps.add(pipeline -> {
                pipeline.accept(read, read.length, arrival);
                if (step % 10 == 0) {
                    pipeline.receive(
                            new GnssFix().groundSpeed(step / 50.0).track(6).variation(0.1));
                }
                if (step == BUTTON) {
                    pipeline.restart(Profile.NONE);
                }
                if (step == UNPLUGGED) {
                    pipeline.finish();
                }
            });
        }
        return steps;
    }

    @ParameterizedTest
    @MethodSource("streams")
    void noFieldIsForgottenAndTheAttitudeGoesOnExactly(List<Consumer<Pipeline>> steps) {
        for (int cut : CUTS) {
            Run original = new Run(steps.subList(0, cut));
            SavedState state =
                    SavedState.decode(SavedState.of(original.pipeline).encode());
            Run restored = original.primed();
            assertThat(state.restoreReading(restored.pipeline))
                    .as("at step %d", cut)
                    .isTrue();
            assertThat(state.restoreEstimator(restored.pipeline))
                    .as("at step %d", cut)
                    .isTrue();
            assertThat(ObjectGraph.differences(original.pipeline, restored.pipeline, NOT_STATE, FILLS))
                    .isEmpty();
            original.play(steps.subList(cut, STEPS));
            restored.play(steps.subList(cut, STEPS));
            // Where only the readings can show the gyro's unit, a straight take-off may not show it again.
            if (cut < UNPLUGGED) {
                assertThat(original.attitudes).as("after step %d", cut).isNotEmpty();
            }
            assertThat(restored.read).isEqualTo(original.read);
            assertThat(restored.attitudes).isEqualTo(original.attitudes);
        }
    }

    @ParameterizedTest
    @MethodSource("streams")
    void withoutTheStateTheStepsAreStillRight(List<Consumer<Pipeline>> steps) {
        Run later = new Run(steps.subList(0, 300)).primed();
        later.pipeline.skipAhead();
        later.play(steps.subList(300, 500));
        assertThat(later.times).hasSizeBetween(198, 200);
        for (int i = 1; i < later.times.size(); i++) {
            assertThat(later.times.get(i) - later.times.get(i - 1)).isCloseTo(1.0 / HERTZ, within(0.002));
        }
    }
}

package dev.plumbline.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Motion;
import dev.plumbline.framing.BoardFrame;
import dev.plumbline.framing.Datagrams;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.input.Channel;
import dev.plumbline.input.Origin;
import dev.plumbline.input.Tally;
import dev.plumbline.output.DisplayEncoder;
import dev.plumbline.output.DisplayFormats;
import dev.plumbline.output.Reporting;
import dev.plumbline.output.file.AttitudeCsv;
import dev.plumbline.output.file.LogEncoder;
import dev.plumbline.output.file.SampleEncoder;
import dev.plumbline.output.file.WireEncoder;
import dev.plumbline.simulation.Flight;
import dev.plumbline.simulation.HandMotion;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.support.Ascii;
import dev.plumbline.support.Notices;
import dev.plumbline.testing.Aided;
import dev.plumbline.testing.Sent;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AllocationTest {
    private static final int SAMPLES = 20_000;

    @ParameterizedTest
    @CsvSource({"true, FREE", "false, AIRCRAFT"})
    void bytesBecomeRowsAndDatagramsWithoutGarbage(boolean wire, Motion motion) {
        SimulatedBoard board = new SimulatedBoard(
                motion == Motion.FREE ? new HandMotion() : Flight.circuit(),
                SimulatedChip.perfect(Chip.ICM_20948),
                200,
                1);
        SampleEncoder encoder =
                wire ? new WireEncoder(BoardFrame.widest(board.chip(), 200)) : new LogEncoder(Channel.ALL);
        ByteBuffer stream = ByteBuffer.allocate(SAMPLES * 150);
        for (int i = 0; i < SAMPLES; i++) {
            stream.put(encoder.encode(Aided.next(board).after(encoder)));
        }
        AttitudeCsv csv = new AttitudeCsv(Reporting.AVIATION, true);
        Ascii row = new Ascii(1024);
        Datagrams nowhere = (bytes, length) -> {};
        DisplayEncoder[] displays = DisplayFormats.ALL.stream()
                .map(f -> Sent.encoder(f.name() + "://h"))
                .toArray(DisplayEncoder[]::new);
        Tally tally = new Tally();
        Pipeline pipeline = new Pipeline(
                PipelineSettings.DEFAULTS.withEstimator(
                        EstimatorSettings.defaults().withMotion(motion)),
                Origin.LOG,
                tally,
                Notices.NONE,
                estimate -> {
                    csv.row(estimate, row.clear());
                    for (DisplayEncoder display : displays) {
                        display.attitude(estimate, nowhere);
                        display.heartbeat(estimate, nowhere);
                    }
                });
        int half = stream.position() / 2;
        pipeline.accept(stream.array(), half, 0);
        byte[] rest = Arrays.copyOfRange(stream.array(), half, stream.position());

        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        pipeline.accept(rest, rest.length, 0);
        long allocated = threads.getCurrentThreadAllocatedBytes() - before;

        assertThat(tally.samples()).isEqualTo(SAMPLES);
        // The smallest object is 16 bytes, so one for each sample would be far more.
        assertThat(allocated).isLessThan(SAMPLES / 2);
    }
}

package dev.plumbline.protocol.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.protocol.ReadingOptions;
import dev.plumbline.testing.Captured;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WireTest {
    private static final BoardFrame BOARD = new BoardFrame(0, 0, 0x12345678, 200, 16.4f, 2048, 8, 256, 21, "ICM-20948");
    private static final double G = ImuSample.GRAVITY;

    private static byte[] golden() throws IOException {
        return HexFormat.of()
                .parseHex(Files.readAllLines(Path.of("firmware-protocol/golden-frames.txt")).stream()
                        .filter(line -> !line.startsWith("#") && !line.isEmpty())
                        .map(line -> line.substring(line.indexOf(' ')).replace(" ", ""))
                        .collect(Collectors.joining()));
    }

    private static byte[] encode(BoardFrame board, Stream<ImuSample> samples) {
        WireEncoder encoder = new WireEncoder(board);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        samples.map(encoder::encode)
                .forEach(frames -> bytes.write(frames.array(), frames.arrayOffset(), frames.limit()));
        return bytes.toByteArray();
    }

    private static byte[] stream(BoardFrame board, double start, int count) {
        return encode(
                board,
                IntStream.range(0, count)
                        .mapToObj(i -> new ImuSample()
                                .at(start + i / 200.0)
                                .gyro(1, 0, 0)
                                .accel(0, 0, G)
                                .mag(20, 0, -44)));
    }

    private static byte[] join(byte[] a, byte[] b) {
        return ByteBuffer.allocate(a.length + b.length).put(a).put(b).array();
    }

    @Test
    void encoderGivesTheGoldenFrames() throws IOException {
        ImuSample six = new ImuSample()
                .at(1)
                .gyro(Math.toRadians(10), Math.toRadians(-20), 0)
                .accel(0, -G / 2, G)
                .temperature(25);
        ImuSample nine = new ImuSample()
                .at(1.005)
                .gyro(50, -50, Math.toRadians(1 / 16.4))
                .accel(G / 2048, G / 1024, 3 * G / 2048)
                .temperature(20)
                .mag(20, -10, -44)
                .airspeed(50)
                .track(Math.toRadians(270));
        assertThat(encode(BOARD, Stream.of(six, nine))).isEqualTo(golden());
    }

    @Test
    void decoderReadsTheGoldenFramesHoweverTheyAreSplit() throws IOException {
        for (int chunk = 1; chunk <= golden().length; chunk++) {
            Captured read = Captured.of(golden(), ReadingOptions.NONE, chunk);
            assertThat(read.times()).containsExactly(1.0, 1.005);
            ImuSample six = read.samples.get(0);
            ImuSample nine = read.samples.get(1);
            assertThat(new double[] {Math.toDegrees(six.gy()), six.ay(), six.temperature(), nine.mz(), nine.airspeed()})
                    .containsExactly(new double[] {-20, -G / 2, 25, -44, 50}, within(1e-5));
            assertThat(List.of(six.hasMag(), six.gyroClipped(), nine.gyroClipped()))
                    .containsExactly(false, false, true);
            assertThat(nine.groundSpeed()).isNaN();
        }
    }

    @Test
    void nineAxesAt200HzFitIn115200Baud() {
        assertThat(stream(BOARD, 0, 200).length).isLessThan(11_520 * 2 / 3);
    }

    @Test
    void joiningInMidStreamLosesNoWholeFrame() {
        byte[] whole = stream(BOARD, 0, 300);
        Captured read = Captured.of(Arrays.copyOfRange(whole, 54 + 35 * 10 + 7, whole.length));
        assertThat(read.tally.summary()).isEqualTo("289 samples");
    }

    @Test
    void anyOneDamagedByteCostsAtMostItsOwnFrame() {
        byte[] whole = stream(BOARD, 0, 6);
        for (int at = 54; at < whole.length; at++) {
            for (int flip : new int[] {0x01, 0x80, whole[at]}) {
                byte[] damaged = whole.clone();
                damaged[at] = (byte) (damaged[at] ^ flip);
                assertThat(Captured.of(damaged).samples)
                        .hasSizeGreaterThanOrEqualTo(5)
                        .allMatch(s -> Math.abs(s.gx() - 1) < 1e-3);
            }
        }
    }

    @Test
    void lostAndDamagedFramesAreCountedAndReportedOnce() {
        byte[] bytes = stream(BOARD, 0, 50);
        bytes[54 + 35 * 5 + 9] ^= 0x40;
        bytes[54 + 35 * 9 + 9] ^= 0x40;
        Captured read = Captured.of(bytes);
        assertThat(read.tally.summary()).isEqualTo("48 samples; 2 damaged frames; 2 missing frames");
        assertThat(read.notices).filteredOn(line -> line.contains("damaged")).hasSize(1);
    }

    @Test
    void theClockWrapsWithoutAStepAndARestartIsSeen() {
        Captured read = Captured.of(join(stream(BOARD, 4294.9, 200), stream(BOARD, 0.01, 3)));
        assertThat(read.times().get(39)).isCloseTo(4295.095, within(1e-9));
        assertThat(read.times().get(200)).isEqualTo(0.01);
        assertThat(read.tally.summary()).isEqualTo("203 samples");
    }

    @Test
    void aChangeOfRangeIsNeverReadWithTheOldScale() {
        byte[] narrow = stream(new BoardFrame(1, 0, 0, 200, 131, 16384, 8, 256, 21, "ICM-20948"), 0.05, 150);
        narrow[9] ^= 0x40;
        assertThat(Captured.of(join(stream(BOARD, 0, 10), narrow)).samples)
                .hasSize(160)
                .allMatch(s -> Math.abs(s.gx() - 1) < 1e-3);
    }

    @Test
    void aMissingSensorIsReported() {
        Captured read = Captured.of(stream(new BoardFrame(0, 1, 0, 0, 0, 0, 0, 0, 0, ""), 0, 1));
        assertThat(read.samples).isEmpty();
        assertThat(read.notices).anyMatch(line -> line.contains("no sensor"));
    }
}

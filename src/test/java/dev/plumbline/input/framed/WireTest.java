package dev.plumbline.input.framed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.framing.BoardFrame;
import dev.plumbline.framing.Counts;
import dev.plumbline.framing.WireWriter;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.imu.event.FixQuality;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.input.InputFault;
import dev.plumbline.input.Mistake;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.output.file.WireEncoder;
import dev.plumbline.testing.Captured;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WireTest {
    private static final BoardFrame BOARD =
            new BoardFrame(0, 0, 0x12345678, 200, 16.4f, 2048, 8, 256, 21, "ICM-20948", false, false);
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

    private static byte[] written(Consumer<WireWriter> sender) {
        ByteBuffer bytes = ByteBuffer.allocate(1 << 16);
        sender.accept(new WireWriter(bytes));
        return Arrays.copyOf(bytes.array(), bytes.position());
    }

    /** The sample with that number, of a board at 200 Hz. */
    private static void sample(WireWriter out, int number) {
        out.sample(0, number, 5000L * number, new Counts());
    }

    private static GnssFix sydney() {
        return new GnssFix()
                .quality(FixQuality.FIX_3D)
                .satellites(9)
                .position(Math.toRadians(-33.8688), Math.toRadians(151.2093))
                .altitude(1234.5)
                .verticalSpeed(-2.5)
                .utc(1_700_000_000.25);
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
                .mag(20, -10, -44);
        WireEncoder encoder = new WireEncoder(BOARD);
        ByteBuffer both = ByteBuffer.allocate(500).put(encoder.encode(six));
        encoder.accept(new AirData().set(1.005, 50));
        encoder.accept(new GnssFix().track(Math.toRadians(270)));
        both.put(encoder.encode(nine));
        byte[] events = written(out -> {
            out.pressure(100_653.25);
            out.position(sydney());
        });
        assertThat(join(Arrays.copyOf(both.array(), both.position()), events)).isEqualTo(golden());
    }

    @Test
    void decoderReadsTheGoldenFramesHoweverTheyAreSplit() throws IOException {
        for (int chunk = 1; chunk <= golden().length; chunk++) {
            Captured read = Captured.of(golden(), ReadingOptions.NONE, chunk);
            assertThat(read.times()).containsExactly(1.0, 1.005);
            ImuSample six = read.samples.get(0);
            ImuSample nine = read.samples.get(1);
            assertThat(new double[] {
                        Math.toDegrees(six.gy()),
                        six.ay(),
                        six.temperature(),
                        nine.mz(),
                        read.aided.get(1).airspeed()
                    })
                    .containsExactly(new double[] {-20, -G / 2, 25, -44, 50}, within(1e-5));
            assertThat(List.of(six.hasMag(), six.gyroClipped(), nine.gyroClipped()))
                    .containsExactly(false, false, true);
            assertThat(read.aided.get(1).groundSpeed()).isNaN();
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
        byte[] narrow =
                stream(new BoardFrame(1, 0, 0, 200, 131, 16384, 8, 256, 21, "ICM-20948", false, false), 0.05, 150);
        narrow[9] ^= 0x40;
        assertThat(Captured.of(join(stream(BOARD, 0, 10), narrow)).samples)
                .hasSize(160)
                .allMatch(s -> Math.abs(s.gx() - 1) < 1e-3);
    }

    @Test
    void aMissingSensorIsReported() {
        Captured read = Captured.of(stream(new BoardFrame(0, 1, 0, 0, 0, 0, 0, 0, 0, "", false, false), 0, 1));
        assertThat(read.samples).isEmpty();
        assertThat(read.notices).anyMatch(line -> line.contains("no sensor"));
    }

    @ParameterizedTest
    @CsvSource({"3,0x75,unknown identity 0x75", "4,MPU clone 0x72,does not read 1 g", "9,MPU-6050,state 9"})
    void eachOtherFailureIsNamedAndGivesNoSample(int state, String chip, String words) {
        Captured read =
                Captured.of(stream(new BoardFrame(0, state, 0, 200, 16.4f, 2048, 0, 0, 0, chip, false, false), 0, 5));
        assertThat(read.samples).isEmpty();
        assertThat(read.notices).anyMatch(line -> line.contains(words)).noneMatch(line -> line.contains("SDA"));
    }

    @Test
    void theGoldenPressureAndPositionGoWithTheNextSample() throws IOException {
        Captured read = Captured.of(join(golden(), written(out -> out.sample(0, 2, 1_010_000, new Counts()))));
        assertThat(read.pressures).containsExactly(100_653.25);
        assertThat(read.fixes).hasSize(2);
        assertThat(read.fixes.get(1))
                .usingRecursiveComparison()
                .withComparatorForType(Double::compare, Double.class)
                .isEqualTo(sydney().time(1.01));
    }

    @Test
    void speedsAndAPositionBeforeOneSampleAreOneFixInEitherOrder() {
        Captured read = Captured.of(written(out -> {
            out.board(BOARD);
            out.speeds(Double.NaN, 30, 1);
            out.position(sydney());
            out.speeds(50, Double.NaN, Double.NaN);
            sample(out, 0);
            out.position(sydney());
            out.speeds(Double.NaN, 31, 1);
            sample(out, 1);
            out.speeds(Double.NaN, 32, 1);
            sample(out, 2);
        }));
        assertThat(read.fixes).extracting(GnssFix::groundSpeed).containsExactly(30.0, 31.0, 32.0);
        assertThat(read.fixes).extracting(GnssFix::hasPosition).containsExactly(true, true, false);
    }

    @Test
    void aPressureOrPositionInTheWrongUnitIsLeftOutAndExplained() {
        Captured read = Captured.of(written(out -> {
            out.board(BOARD);
            out.pressure(1013.25);
            out.position(sydney().position(0, Math.toRadians(200)));
            sample(out, 0);
        }));
        assertThat(read.samples).hasSize(1);
        assertThat(read.pressures).isEmpty();
        assertThat(read.fixes).isEmpty();
        assertThat(read.notices).contains(Mistake.PRESSURE_UNIT.words(), Mistake.POSITION_UNIT.words());
    }

    @Test
    void framesThatComeLateOrTwiceAreNotCountedAsLostAgain() {
        Captured read = Captured.of(written(out -> {
            out.board(BOARD);
            IntStream.of(0, 1, 2, 3, 4, 2, 5, 5, 7, 6, 8, 9).forEach(number -> sample(out, number));
        }));
        assertThat(read.samples).hasSize(9);
        assertThat(read.tally.faults(InputFault.LOST_FRAME)).isEqualTo(1);
    }

    @Test
    void aClockInMillisecondsIsNamedAndThenReadAsSuchWithoutAJump() {
        Captured read = Captured.of(written(out -> {
            out.board(BOARD);
            IntStream.range(0, 300).forEach(i -> out.sample(0, i, 90_000 + 5L * i, new Counts()));
        }));
        assertThat(read.tally.mistakes()).containsExactly(Mistake.MILLISECONDS);
        assertThat(read.notices).containsOnlyOnce(Mistake.MILLISECONDS.words());
        assertThat(read.times().get(299) - read.times().get(0)).isCloseTo(235 * 0.005, within(0.001));
    }

    @Test
    void aConstantSequenceNumberIsNamedAndCostsNoSample() {
        Captured read = Captured.of(written(out -> {
            out.board(BOARD);
            IntStream.range(0, 100).forEach(i -> out.sample(0, 7, 5000L * i, new Counts()));
        }));
        assertThat(read.tally.mistakes()).containsExactly(Mistake.CONSTANT_SEQUENCE);
        assertThat(read.tally.summary()).isEqualTo("100 samples");
    }

    @Test
    void samplesWhoseSetupNoBoardFrameHasAreNamed() {
        Captured read = Captured.of(written(out -> {
            out.board(BOARD);
            IntStream.range(0, 400).forEach(i -> out.sample(1, i, 5000L * i, new Counts()));
        }));
        assertThat(read.tally.mistakes()).containsExactly(Mistake.NO_BOARD_FRAME);
    }

    @Test
    void aSenderThatStampsInBatchesOrLosesTwoBoardFramesHasMadeNoMistake() {
        Captured read = Captured.of(written(out -> {
            for (int i = 0; i < 600; i++) {
                if (i == 300) {
                    out.board(BOARD);
                }
                out.sample(0, i, 200_000L * (i / 40) + 4L * (i % 40), new Counts());
            }
        }));
        assertThat(read.samples).hasSize(600);
        assertThat(read.tally.mistakes()).isEmpty();
    }
}

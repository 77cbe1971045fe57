package dev.plumbline.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.estimation.Reason;
import dev.plumbline.framing.Decoder;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.pipeline.Pipeline;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import dev.plumbline.testing.Aided;
import dev.plumbline.testing.BoardLogs;
import dev.plumbline.testing.BoardLogs.Log;
import dev.plumbline.testing.Captured;
import dev.plumbline.testing.Extras;
import io.dronefleet.mavlink.common.GpsFixType;
import io.dronefleet.mavlink.common.GpsRawInt;
import io.dronefleet.mavlink.common.MavSysStatusSensor;
import io.dronefleet.mavlink.common.ScaledImu;
import io.dronefleet.mavlink.common.SysStatus;
import io.dronefleet.mavlink.common.VfrHud;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every input format. {@code -Dfuzz=N} runs N rounds of fuzzing for each; {@code -Dregenerate} rewrites the logs. */
class BoardsTest {
    private static final ReadingOptions AT_RATE = ReadingOptions.NONE.withHertz(BoardLogs.HERTZ);

    static List<Log> logs() {
        return BoardLogs.all();
    }

    private static Captured read(Log log, byte[] bytes, int chunk) {
        return Captured.of(bytes, log.timed() ? ReadingOptions.NONE : AT_RATE, chunk);
    }

    private static void assertSame(Log log, ImuSample read, ImuSample sent) {
        double flip = log.forwardRightDown() ? -1 : 1;
        assertThat(new double[] {read.gx(), flip * read.gy(), flip * read.gz()})
                .containsExactly(new double[] {sent.gx(), sent.gy(), sent.gz()}, within(0.008));
        assertThat(new double[] {read.ax(), flip * read.ay(), flip * read.az()})
                .containsExactly(new double[] {sent.ax(), sent.ay(), sent.az()}, within(0.05));
        assertThat(read.hasMag()).isEqualTo(log.compass());
        if (log.compass()) {
            assertThat(new double[] {read.mx(), flip * read.my(), flip * read.mz()})
                    .containsExactly(new double[] {sent.mx(), sent.my(), sent.mz()}, within(0.06));
        }
    }

    private static void assertEndsRight(Log log, Captured read) {
        for (int back = 2; back < 20; back++) {
            ImuSample last = read.samples.get(read.samples.size() - back);
            assertSame(log, last, BoardLogs.SAMPLES.get(BoardLogs.SAMPLES.size() - back));
        }
    }

    @ParameterizedTest
    @MethodSource("logs")
    void readsTheRightUnitsAndAxesHoweverTheBytesAreSplit(Log log) throws IOException {
        if (System.getProperty("regenerate") != null) {
            Files.write(log.path(), log.bytes());
        }
        for (int chunk : new int[] {1, 7, 1 << 16}) {
            Captured read = read(log, Files.readAllBytes(log.path()), chunk);
            assertThat(read.samples).hasSameSizeAs(BoardLogs.SAMPLES);
            for (int i = 0; i < read.samples.size(); i++) {
                assertSame(log, read.samples.get(i), BoardLogs.SAMPLES.get(i));
                assertThat(read.times().get(i))
                        .isCloseTo(BoardLogs.SAMPLES.get(i).time(), within(1e-9));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("logs")
    void joinsInMidStreamBehindGarbageAndAnEndlessLine(Log log) {
        byte[] whole = log.bytes();
        byte[] garbage = new byte[300];
        new Random(1).nextBytes(garbage);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.writeBytes(garbage);
        bytes.write(whole, 101, whole.length / 2 - 101);
        bytes.writeBytes("7".repeat(100_000).getBytes(StandardCharsets.UTF_8));
        bytes.write(whole, whole.length / 2 + 3, whole.length - whole.length / 2 - 3);
        Captured read = read(log, bytes.toByteArray(), 4096);
        assertThat(read.samples).hasSizeBetween(188, 200);
        assertEndsRight(log, read);
    }

    @ParameterizedTest
    @MethodSource("logs")
    void survivesFuzzingAndReadsTheNextGoodFrames(Log log) {
        byte[] whole = log.bytes();
        Function<DecoderOutput, Decoder> decoders =
                read(log, whole, 1 << 16).plan.decoder();
        Random random = new Random(log.name().hashCode());
        for (int round = 0; round < Integer.getInteger("fuzz", 20); round++) {
            byte[] damaged = whole.clone();
            for (int hits = random.nextInt(200); hits > 0; hits--) {
                int at = random.nextInt(whole.length / 2);
                switch (random.nextInt(3)) {
                    case 0 -> damaged[at] = (byte) random.nextInt();
                    case 1 -> damaged[at] = whole[random.nextInt(whole.length)];
                    default ->
                        System.arraycopy(whole, random.nextInt(whole.length - 40), damaged, at, random.nextInt(40));
                }
            }
            Trial trial = new Trial();
            Decoder decoder = decoders.apply(trial);
            decoder.accept(damaged, 0, damaged.length);
            assertThat(trial.times()).hasSizeGreaterThan(95);
            try {
                InputFormats.recognise(
                        new Head(damaged, random.nextInt(damaged.length / 4), Head.Extent.WHOLE), ReadingOptions.NONE);
            } catch (Failure refusal) {
                assertThat(refusal.reason()).contains(";");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"witmotion-11.bin", "mavlink1-scaled.bin", "mavlink2-raw.bin"})
    void aBadChecksumCostsOneSample(String name) {
        Log log = logs().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
        byte[] bytes = log.bytes();
        int third = IntStream.range(0, 2)
                .map(i -> log.encoder().apply(BoardLogs.SAMPLES.get(i)).length)
                .sum();
        bytes[third + 15] ^= 0x10;
        assertThat(read(log, bytes, 64).tally.summary()).isEqualTo("199 samples; 1 damaged frame");
    }

    @Test
    void anAutopilotsAirspeedIsMadeTrueAndCountsOnlyFromAPitot() {
        Function<Object, List<AirData>> after = other -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            for (int i = 0; i < 10; i++) {
                Object imu = ScaledImu.builder().timeBootMs(20L * i).zacc(-1000).build();
                for (Object message :
                        List.of(other, VfrHud.builder().airspeed(20).alt(3048).build(), imu)) {
                    bytes.writeBytes(BoardLogs.mavlink(true, message));
                }
            }
            return Captured.of(bytes.toByteArray()).airData;
        };
        GpsRawInt.Builder fix = GpsRawInt.builder().timeUsec(BigInteger.ONE).fixType(GpsFixType.GPS_FIX_TYPE_3D_FIX);
        // At 10,000 ft the air has 0.7385 of its density at sea level.
        assertThat(after.apply(fix.vel(2500).build()).get(0).airspeed())
                .isCloseTo(20 / Math.sqrt(0.7385), within(0.01));
        assertThat(after.apply(fix.vel(2000).build())).isEmpty();
        assertThat(after.apply(SysStatus.builder()
                        .onboardControlSensorsPresent(MavSysStatusSensor.MAV_SYS_STATUS_SENSOR_3D_GYRO)
                        .build()))
                .isEmpty();
    }

    @Test
    void mavlinkBringsGpsAndAirspeed() throws IOException {
        Aided first = Captured.of(Files.readAllBytes(Path.of("test-data/boards/mavlink2-highres.tlog")))
                .aided
                .get(0);
        assertThat(new double[] {first.groundSpeed(), Math.toDegrees(first.track()), first.airspeed()})
                .containsExactly(new double[] {0.12, 270, 1.5}, within(1e-9));
    }

    @Test
    void aBoardThatSendsOnlyAnglesIsToldSo() {
        assertThatThrownBy(() -> Captured.of("#YPR=112.40,-3.15,0.82\r\n".repeat(50)))
                .hasMessageContaining("only angles");
        assertThatThrownBy(() -> Captured.of(HexFormat.of().parseHex("55530000000000000000a8".repeat(50))))
                .hasMessageContaining("only angles");
    }

    @Test
    void aSlowBoardIsToldWhatToChange() {
        assertThat(Captured.of(logs().get(1).bytes(), ReadingOptions.NONE.withHertz(2), 99).notices)
                .anyMatch(line -> line.contains("too slow") && line.contains("delay()"));
    }

    @Test
    void aRealWitMotionCaptureIsNotStuck() throws IOException {
        byte[] bytes = Files.readAllBytes(Extras.shared("logs/wt901sd_frames.bin"));
        Tally tally = new Tally();
        Set<Reason> reasons = EnumSet.noneOf(Reason.class);
        PipelineSettings settings = PipelineSettings.DEFAULTS.withReading(ReadingOptions.NONE.withHertz(10));
        Pipeline pipeline =
                new Pipeline(settings, Origin.LOG, tally, Notices.NONE, estimate -> reasons.addAll(estimate.reasons()));
        pipeline.accept(bytes, bytes.length, 0);
        pipeline.finish();
        assertThat(tally.summary()).isEqualTo("2017 samples");
        assertThat(reasons).doesNotContain(Reason.STUCK);
    }
}

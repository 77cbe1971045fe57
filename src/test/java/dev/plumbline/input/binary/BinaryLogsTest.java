package dev.plumbline.input.binary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Motion;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.FixQuality;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.input.Origin;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.input.SampleSink;
import dev.plumbline.input.Tally;
import dev.plumbline.input.file.LogReader;
import dev.plumbline.pipeline.Intake;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.recording.Replay;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.EnumSource.Mode;

/** What holds for every format, and for the autopilots'. */
class BinaryLogsTest {
    private static final int STEPS = 600;

    private static Vector3 vector(double[] v) {
        return new Vector3(v[0], v[1], v[2]);
    }

    private static int step(double time) {
        return (int) Math.round((time - 60) * Rocking.HERTZ);
    }

    @ParameterizedTest
    @EnumSource
    void everySampleComesInTheVehiclesAxes(LargeLog simulated) throws IOException {
        ReadLog read = ReadLog.of(simulated.bytes(STEPS));
        Quaternion frd = read.plan.mounting().frdFromSensor();
        assertThat(read.samples).hasSize(STEPS);
        assertThat(read.said).doesNotContain("damaged", "cut short", "left out");
        for (int i = 0; i < STEPS; i++) {
            ImuSample s = read.samples.get(i);
            assertThat(s.time()).isCloseTo(Rocking.micros(i) / 1e6, within(1e-9));
            Vector3 gyro = frd.rotate(new Vector3(s.gx(), s.gy(), s.gz()));
            Vector3 accel = frd.rotate(new Vector3(s.ax(), s.ay(), s.az()));
            assertThat(gyro.minus(vector(Rocking.gyro(i))).norm()).isLessThan(1e-6);
            assertThat(accel.minus(vector(Rocking.accel(i))).norm()).isLessThan(1e-5);
            if (simulated != LargeLog.WORKBOOK && i < STEPS - Rocking.LATE) {
                assertThat(s.hasMag()).isEqualTo(i % Rocking.EVERY == 0);
            }
            if (s.hasMag()) {
                Vector3 field = frd.rotate(new Vector3(s.mx(), s.my(), s.mz()));
                assertThat(field.minus(vector(Rocking.field(i, 1))).norm()).isLessThan(0.1);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(mode = Mode.EXCLUDE, names = "WORKBOOK")
    void eventsWrittenLateComeAtTheirOwnTimes(LargeLog simulated) throws IOException {
        ReadLog read = ReadLog.of(simulated.bytes(STEPS));
        int count = (STEPS - Rocking.LATE) / Rocking.EVERY;
        assertThat(read.fixes).hasSize(count);
        GnssFix fix = read.fixes.get(20);
        assertThat(fix.time()).isCloseTo(62, within(1e-6));
        assertThat(Math.toDegrees(fix.latitude())).isCloseTo(Rocking.LATITUDE, within(1e-7));
        assertThat(Math.toDegrees(fix.longitude())).isCloseTo(Rocking.LONGITUDE, within(1e-7));
        assertThat(fix.altitude()).isCloseTo(Rocking.ALTITUDE, within(1e-3));
        assertThat(fix.groundSpeed() * Math.cos(fix.track())).isCloseTo(Rocking.NORTH, within(1e-6));
        assertThat(fix.groundSpeed() * Math.sin(fix.track())).isCloseTo(Rocking.EAST, within(1e-6));
        assertThat(fix.verticalSpeed()).isCloseTo(Rocking.CLIMB, within(1e-6));
        assertThat(fix.quality()).isEqualTo(FixQuality.DIFFERENTIAL);
        assertThat(read.pressures.get(20).pascals()).isCloseTo(Rocking.PASCALS, within(1.0));
        if (!simulated.isRos()) {
            assertThat(fix.utc()).isEqualTo((double) Rocking.UTC);
            assertThat(fix.satellites()).isEqualTo(12);
            assertThat(read.airData.get(20).airspeed()).isCloseTo(Rocking.AIRSPEED, within(1e-3));
        }
        assertThat(read.attitudes).hasSizeGreaterThanOrEqualTo(count).allSatisfy(attitude -> {
            Quat truth = new Quat().setRotationVector(Rocking.roll(step(attitude.time())), 0, 0);
            truth.multiply(Quat.of(read.plan.mounting().frdFromSensor()));
            assertThat(attitude.northEastDown).isTrue();
            assertThat(attitude.rotation.angleTo(truth)).isLessThan(1e-3);
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"ULOG", "DATAFLASH", "DATAFLASH_TEXT", "BAG", "MCAP", "BAG_LZ4", "MCAP_ZSTD"})
    void aCutLogGivesItsWholeRecords(LargeLog simulated) throws IOException {
        byte[] whole = simulated.bytes(2000);
        ReadLog read = ReadLog.of(Arrays.copyOf(whole, whole.length / 2 + 1));
        // Of a compressed chunk, the block that was cut is lost.
        assertThat(read.samples.size()).isBetween(simulated.name().matches(".*(LZ4|ZSTD)") ? 650 : 960, 1100);
        assertThat(read.samples.get(read.samples.size() - 1).az()).isNotZero();
        assertThat(read.said).contains("cut short").doesNotContain("damaged");
    }

    @ParameterizedTest
    @EnumSource(names = {"ULOG", "DATAFLASH"})
    void readingGoesOnAfterLostBytes(LargeLog simulated) throws IOException {
        byte[] whole = simulated.bytes(STEPS);
        Bytes spoilt =
                new Bytes().raw(Arrays.copyOf(whole, 15_000)).raw(Arrays.copyOfRange(whole, 15_509, whole.length));
        ReadLog read = ReadLog.of(spoilt.array());
        assertThat(read.samples.size()).isBetween(STEPS - 16, STEPS - 1);
        assertThat(read.said).contains("damaged in 1 place");
    }

    @ParameterizedTest
    @EnumSource(mode = Mode.MATCH_NONE, names = ".*LZ4")
    void spoiltBytesGiveSamplesOrAFailure(LargeLog simulated) throws IOException {
        byte[] whole = simulated.bytes(40);
        Random random = new Random(1);
        int noticed = 0;
        for (int i = 0; i < 60; i++) {
            byte[] bytes = whole.clone();
            for (int j = 0; j < 6; j++) {
                bytes[20 + random.nextInt(bytes.length - 20)] = (byte) (j % 2 == 0 ? 0xFF : random.nextInt());
            }
            try {
                noticed += ReadLog.of(bytes).samples.size() < 40 ? 1 : 0;
            } catch (Failure refused) {
                noticed++;
            }
        }
        assertThat(noticed).isPositive();
    }

    @ParameterizedTest
    @EnumSource(names = {"ULOG", "DATAFLASH", "DATAFLASH_TEXT", "BAG", "MCAP"})
    void aLongerLogAllocatesNoMore(LargeLog simulated) throws IOException {
        long shorter = allocated(simulated.bytes(4000));
        assertThat(allocated(simulated.bytes(14_000)) - shorter).isLessThan(10_000 * 8);
    }

    private static long allocated(byte[] bytes) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (int i = 0; i < 2; i++) {
            SampleSink deaf = new SampleSink() {
                @Override
                public void onPlan(ReadingPlan plan) {}

                @Override
                public void onSample(ImuSample sample) {}
            };
            Intake intake = new Intake(ReadingOptions.NONE, Origin.LOG, new Tally(), Notices.NONE, deaf);
            long before = threads.getCurrentThreadAllocatedBytes();
            LogReader.feed(ReadLog.log(bytes), intake, Notices.NONE, done -> true);
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        return least;
    }

    @ParameterizedTest
    @CsvSource({"DATAFLASH, IMU[1], 0", "OLD_DATAFLASH, IMU[1], imu[0]", "ULOG, sensor_combined, vehicle_imu[1]"})
    void thePrimaryImuIsTakenUnlessAnotherIsNamed(LargeLog simulated, String primary, String other) throws IOException {
        byte[] bytes = simulated.bytes(STEPS);
        assertThat(ReadLog.of(bytes).said).contains(primary + ", the primary IMU (--sensor can choose");
        assertThat(ReadLog.of(bytes, other).samples).isNotEmpty().allSatisfy(sample -> {
            assertThat(sample.gx()).isCloseTo(0.5, within(1e-6));
            assertThat(sample.az()).isCloseTo(-10, within(1e-6));
        });
        assertThatThrownBy(() -> ReadLog.of(bytes, "7")).hasMessageContainingAll("no IMU '7'", primary);
    }

    @ParameterizedTest
    @CsvSource({
        "ArduPlane V4.5.7, X, 0, AIRCRAFT",
        "ArduPlane V4.5.7, Q_ENABLE, 1, AUTO",
        "APM:Copter V3.3, FRAME_CLASS, 2, FREE",
        "ArduRover V4.2, FRAME_CLASS, 1, GROUND",
        "ArduRover V4.2, FRAME_CLASS, 2, BOAT",
        "Ready to fly, X, 0, AUTO"
    })
    void ardupilotStatesItsVehicle(String firmware, String parameter, double value, Motion motion) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new DataFlashLogs(out, false, false).write(5, firmware, Map.of(parameter, value));
        assertThat(ReadLog.of(out.toByteArray()).plan.motion()).isEqualTo(motion);
    }

    @Test
    void px4sNewerReceiverTopicIsRead() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(ULogs.header(0, 0));
        List<String> formats = List.of(
                "sensor_combined:uint64_t timestamp;float[3] gyro_rad;float[3] accelerometer_m_s2;",
                "vehicle_gnss:uint64_t timestamp;sensor_gnss receiver;",
                "sensor_gnss:uint64_t timestamp;double latitude;double longitude;double altitude_msl;float vel_north;float vel_east;float vel_down;uint8_t fix_type;");
        for (String format : formats) {
            out.write(ULogs.message('F', new Bytes().text(format)));
        }
        out.write(ULogs.message('A', new Bytes().whole(1, 0).whole(2, 0).text("sensor_combined")));
        out.write(ULogs.message('A', new Bytes().whole(1, 0).whole(2, 1).text("vehicle_gnss")));
        for (long micros = 1_000_000; micros < 1_200_000; micros += 10_000) {
            out.write(ULogs.message(
                    'D',
                    new Bytes()
                            .whole(2, 1)
                            .whole(8, micros, 5)
                            .doubles(48, -4, 35)
                            .floats(3, 4, -1)
                            .whole(1, 3)));
            out.write(
                    ULogs.message('D', new Bytes().whole(2, 0).whole(8, micros).floats(0, 0, 0, 0, 0, -9.8)));
        }
        assertThat(ReadLog.of(out.toByteArray()).fixes)
                .isNotEmpty()
                .allMatch(fix -> fix.groundSpeed() == 5
                        && fix.verticalSpeed() == 1
                        && fix.altitude() == 35
                        && fix.latitude() == Math.toRadians(48));
    }

    @Test
    void theFiltersPrimaryCoreDecidesThePrimaryImu() throws IOException {
        for (int core = 0; core < 2; core++) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            new DataFlashLogs(out, false, false)
                    .write(5, "", Map.of("INS_USE", 1.0, "AHRS_EKF_TYPE", 3.0, "EK3_PRIMARY", (double) core));
            assertThat(ReadLog.of(out.toByteArray()).said).contains("IMU[" + core + "], the primary");
        }
    }

    @Test
    void theStatedVehicleYieldsToTheUsersMotion() throws IOException {
        ByteArrayOutputStream copter = new ByteArrayOutputStream();
        ULogs.write(copter, 50, false, 2);
        PipelineSettings open = PipelineSettings.DEFAULTS;
        PipelineSettings auto = new PipelineSettings(
                open.reading(),
                open.estimator(),
                null,
                open.profile(),
                Map.of(),
                false,
                Set.of(PipelineSettings.Named.MOTION),
                Double.NaN);
        assertThat(said(copter.toByteArray(), open)).contains("--motion free is assumed");
        assertThat(said(LargeLog.ULOG.bytes(50), open)).contains("--motion aircraft is assumed");
        assertThat(said(copter.toByteArray(), auto)).doesNotContain("assumed");
        assertThat(said(
                        copter.toByteArray(),
                        open.withEstimator(EstimatorSettings.defaults().withMotion(Motion.BOAT))))
                .doesNotContain("assumed");
    }

    private static String said(byte[] bytes, PipelineSettings settings) {
        StringBuilder said = new StringBuilder();
        Replay.run(ReadLog.log(bytes), settings, new Tally(), said::append, estimate -> {}, null, done -> true);
        return said.toString();
    }

    @Test
    void dataAppendedAfterAnUnfinishedMessageIsRead() throws IOException {
        byte[] first = LargeLog.ULOG.bytes(25);
        byte[] whole = LargeLog.ULOG.bytes(100);
        byte[] header = ULogs.header(1, first.length - 9L);
        ReadLog read = ReadLog.of(new Bytes()
                .raw(header)
                .raw(Arrays.copyOfRange(first, header.length, first.length - 9))
                .raw(Arrays.copyOfRange(whole, first.length, whole.length))
                .raw(ULogs.message('O', new Bytes().whole(2, 250)))
                .array());
        assertThat(read.samples).hasSize(99);
        assertThat(read.said).contains("dropped 0.25 s").doesNotContain("damaged");
    }

    @Test
    void aULogThatCannotBeReadSaysWhy() {
        assertThatThrownBy(() -> ReadLog.of(ULogs.header(2, 0))).hasMessageContaining("newer than this reader");
        Bytes endless = new Bytes()
                .raw(ULogs.header(0, 0))
                .raw(ULogs.message('F', new Bytes().text("sensor_combined:sensor_combined[9999] again;")))
                .raw(ULogs.message('A', new Bytes().whole(3, 0).text("sensor_combined")));
        assertThatThrownBy(() -> ReadLog.of(endless.array())).hasMessageContaining("no readings in sensor_combined");
    }

    @ParameterizedTest
    @CsvSource({
        "53514c69746520666f726d6174203300, mcap convert",
        "482050726f647563743a426c61636b626f7820666c696768742064617461207265636f72646572, blackbox_decode",
        "255044462d312e37, a PDF",
        "89504e470d0a1a0a, a PNG",
        "d0cf11e0a1b11ae1, old Excel .xls",
        "894844460d0a1a0a, HDF5",
        "504152311504, Parquet",
        "28b52ffd, zstd -dc",
        "377abcaf271c, 7z archive"
    })
    void anotherTypeOfFileIsNamed(String start, String words) {
        byte[] bytes = Arrays.copyOf(HexFormat.of().parseHex(start), 2000);
        assertThatThrownBy(() -> ReadLog.of(bytes)).isInstanceOf(Failure.class).hasMessageContaining(words);
    }
}

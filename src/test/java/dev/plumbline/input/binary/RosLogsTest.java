package dev.plumbline.input.binary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.LoggedAttitude;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What robots' logs have that autopilots' do not: several equal devices, and drivers that stray from the standard. */
class RosLogsTest {
    private interface Step {
        void write(RosLogs log, int step) throws IOException;
    }

    private static byte[] mcap(int steps, Step each) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (RosLogs log = new RosLogs(out, false, true, "")) {
            for (int step = 0; step < steps; step++) {
                each.write(log, step);
            }
        }
        return out.toByteArray();
    }

    @ParameterizedTest
    @CsvSource({"/b, 0, '/a, /b', b", "/b, 3500, '/a, /b', /b", "/a, 0, '/a@left, /a@right', /a@right"})
    void twoImusAreNeverBlended(String topic, int from, String names, String sensor) throws IOException {
        byte[] bytes = mcap(from + 100, (log, step) -> {
            log.imu("/a", "left", step, 1);
            if (step >= from) {
                log.imu(topic, "right", step, 0.5);
            }
        });
        assertThatThrownBy(() -> ReadLog.of(bytes)).hasMessageContainingAll(names, "--sensor");
        assertThat(ReadLog.of(bytes, sensor).samples).hasSize(100).allMatch(sample -> sample.az() > 15);
    }

    @Test
    void anImuInsideADriversOwnTypeIsRead() throws IOException {
        ReadLog plain = ReadLog.of(mcap(50, (log, step) -> log.imu("/imu", "imu", step, 1)));
        assertThat(ReadLog.of(mcap(50, RosLogs::wrapped)).samples)
                .extracting(ImuSample::time, ImuSample::gx, ImuSample::ay)
                .isEqualTo(plain.samples.stream()
                        .map(s -> tuple(s.time(), s.gx(), s.ay()))
                        .toList());
    }

    @Test
    void mavrosGivesNoClimb() throws IOException {
        ReadLog read = ReadLog.of(mcap(50, (log, step) -> {
            log.twist("/mavros/global_position/raw/gps_vel", step);
            log.imu("/imu", "imu", step, 1);
        }));
        assertThat(read.fixes).isNotEmpty().allMatch(fix -> fix.groundSpeed() > 0 && Double.isNaN(fix.verticalSpeed()));
    }

    @Test
    void unitsThatStrayAreFoundAndSaid() throws IOException {
        ReadLog read = ReadLog.of(mcap(50, (log, step) -> {
            log.compass("imu", step, 100);
            log.imu("/imu", "imu", step, ImuSample.GRAVITY);
        }));
        assertThat(read.said).contains("accelerometer g", "taken to be in gauss");
        assertThat(read.samples.get(9).az()).isCloseTo(ImuSample.GRAVITY, within(0.01));
        assertThat(read.samples.get(9).mx()).isCloseTo(22, within(1e-6));
        assertThatThrownBy(() -> ReadLog.of(mcap(50, (log, step) -> log.imu("/imu", "imu", step, 100))))
                .hasMessageContaining("gravity has been removed");
    }

    @Test
    void aCompassInOtherAxesIsLeftOut() throws IOException {
        ReadLog read = ReadLog.of(mcap(50, (log, step) -> {
            log.compass("mast", step, 1e6);
            log.imu("/camera/imu", "camera_imu_optical_frame", step, 1);
        }));
        assertThat(read.said).contains("/imu/mag is left out");
        assertThat(read.samples).hasSize(50).noneMatch(ImuSample::hasMag);
        assertThat(read.plan.mounting().letters()).contains("rdf");
    }

    @Test
    void anOrientationCountsOnlyAsFarAsItCanBeBelieved() throws IOException {
        assertThat(attitudes(new double[] {0, 0, 0.6, 0.8}, 0)).isNotEmpty().allMatch(each -> each.northEastDown);
        assertThat(attitudes(new double[] {1, 0, 0, 0}, 0)).isNotEmpty().noneMatch(each -> each.northEastDown);
        assertThat(attitudes(new double[] {0, 0, 0.6, 0.8}, -1)).isEmpty();
        assertThat(attitudes(new double[] {0, 0, 0, 1}, 0)).isEmpty();
    }

    private static List<LoggedAttitude> attitudes(double[] xyzw, double variance) throws IOException {
        return ReadLog.of(mcap(9, (log, step) -> log.imu("/imu", "", step, xyzw, variance, new double[] {0, 0, 9.8})))
                .attitudes;
    }

    @Test
    void aTopicOnAnotherClockIsPlacedByWhenItWasLogged() throws IOException {
        ReadLog read = ReadLog.of(mcap(100, (log, step) -> {
            log.imu("/imu", "", step, 1);
            if (step == 50) {
                log.fix(step + 1800, step);
            }
        }));
        assertThat(read.fixes).hasSize(1);
        assertThat(read.fixes.get(0).time()).isCloseTo(60.5, within(0.011));
    }

    @Test
    void swappedSamplesAreSortedAndHopelessEventsAreOwnedUpTo() throws IOException {
        ReadLog read = ReadLog.of(mcap(4000, (log, step) -> {
            log.imu("/imu", "", step ^ 1, 1);
            if (step == 3900) {
                log.fix(100, 100);
            }
        }));
        assertThat(read.samples).hasSize(4000);
        assertThat(read.fixes).isEmpty();
        assertThat(read.said).contains("too far from the samples");
    }

    @Test
    void aDamagedChunkCostsOnlyItself() throws IOException {
        byte[] bytes = LargeLog.BAG_BZ2.bytes(2000);
        bytes[bytes.length / 2] ^= 0x55;
        ReadLog read = ReadLog.of(bytes);
        assertThat(read.said).contains("damaged in");
        assertThat(read.samples.size()).isBetween(1300, 1999);
        assertThat(read.samples.get(read.samples.size() - 1).time()).isCloseTo(79.99, within(1e-6));
    }

    @Test
    void aLogWithNoImuNamesWhatItHas() throws IOException {
        byte[] bytes = mcap(3, (log, step) -> log.put("/scan", "sensor_msgs/LaserScan", step, new Bytes().whole(8, 0)));
        assertThatThrownBy(() -> ReadLog.of(bytes)).hasMessageContainingAll("no sensor_msgs/Imu", "LaserScan");
    }

    @Test
    void aCompressionBombIsRefused() throws IOException {
        byte[] plain = RosLogs.record(0x80, new Bytes().raw(new byte[8 << 20]));
        byte[] packed = RosLogs.pack("zstd", plain);
        Bytes chunk = new Bytes().whole(8, 0, 0, plain.length).whole(4, 0).counted("zstd");
        byte[] record = RosLogs.record(6, chunk.whole(8, packed.length).raw(packed));
        Bytes bomb = new Bytes().text("\u0089MCAP0\r\n");
        IntStream.range(0, 40).forEach(i -> bomb.raw(record));
        assertThatThrownBy(() -> ReadLog.of(bomb.array())).hasMessageContaining("compression bomb");
    }
}

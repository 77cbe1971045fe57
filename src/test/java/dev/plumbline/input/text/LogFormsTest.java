package dev.plumbline.input.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.input.Columns;
import dev.plumbline.input.InputFault;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.simulation.HandMotion;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.support.Statistics;
import dev.plumbline.support.Words;
import dev.plumbline.testing.BoardLogs;
import dev.plumbline.testing.Captured;
import dev.plumbline.testing.Extras;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Logs as people save them. Each is made from the same samples, and must read back as them. */
class LogFormsTest {
    private static final List<ImuSample> SAMPLES = BoardLogs.SAMPLES;

    private static String table(String header, String row, double time, double gyro, double accel) {
        return header + "\n"
                + SAMPLES.stream()
                        .map(s -> Words.format(
                                row + "\n",
                                s.time() * time,
                                s.gx() * gyro,
                                s.gy() * gyro,
                                s.gz() * gyro,
                                s.ax() * accel,
                                s.ay() * accel,
                                s.az() * accel))
                        .collect(Collectors.joining());
    }

    private static String plain() {
        return table("t,gx,gy,gz,ax,ay,az", "%.2f" + ",%.4f".repeat(6), 1, 1, 1);
    }

    private static void assertReadsBack(Captured read) {
        assertThat(read.tally.summary()).isEqualTo(SAMPLES.size() + " samples");
        for (int i = 0; i < SAMPLES.size(); i++) {
            ImuSample s = read.samples.get(i);
            ImuSample t = SAMPLES.get(i);
            assertThat(new double[] {s.time() - read.times().get(0), s.gx(), s.gz(), s.ay(), s.az()})
                    .containsExactly(new double[] {t.time(), t.gx(), t.gz(), t.ay(), t.az()}, within(0.006));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "AccX_g | ax | g",
                "Accel_X | ax |",
                "gyro x | gx |",
                "wx(deg/s) | gx | deg/s",
                "Gyroscope X (deg/s) | gx | deg/s",
                "w_RS_S_x [rad s^-1] | gx | rad/s",
                "a_RS_S_z [m s^-2] | az | m/s2",
                "angular_velocity.x | gx |",
                "field.linear_acceleration.y | ay |",
                "GyroZ_dps | gz | deg/s",
                "left_wrist_acc_y | ay |",
                "Magnetometer Y (uT) | my | uT",
                "Time_us | t | us",
                "#timestamp [ns] | t | ns",
                "acc angle x | |",
                "gyro_bias_x | |",
                "gravity x | |",
                "numero_amostra | |",
                "max | |",
                "T(°) | temperature | C"
            })
    void names(String name, String channel, String unit) {
        ColumnNames.Meaning meaning = ColumnNames.meaning(name);
        assertThat(meaning.channel() == null ? null : meaning.channel().word()).isEqualTo(channel);
        assertThat(meaning.unit() == null ? null : meaning.unit().name()).isEqualTo(unit);
    }

    static Stream<String> forms() {
        String named = "time,gyro_x,gyro_y,gyro_z,acc_x,acc_y,acc_z";
        return Stream.of(
                plain().replace(',', ';').replace('.', ','),
                plain().replace(",", "  ").replace("\n", "\r"),
                plain().replaceAll("[^,\n]+", "\"$0\""),
                "\uFEFFMy flight, 3 May\n\n# a comment\n"
                        + plain().replace("\n2.00,", "\n\nt,gx,gy,gz,ax,ay,az\n2.00,"),
                plain().replaceAll("(?m)^", "12:00:00.123 -> "),
                plain().replaceAll("(?m)^(\\d)\\.", "2024-02-29T23:59:0$1."),
                plain().replaceAll("(?m)^([01])\\.", "23:59:5$1.")
                        .replace(":51.", ":59.")
                        .replace(":50.", ":58.")
                        .replaceAll("(?m)^2\\.", "00:00:00.")
                        .replaceAll("(?m)^3\\.", "00:00:01."),
                table(named, "%.0f" + ",%.4f".repeat(6), 1e3, Math.toDegrees(1), 1 / ImuSample.GRAVITY),
                table(named, "17000000%011.0f" + ",%.4f".repeat(6), 1e9, 1, 1000 / ImuSample.GRAVITY),
                table(
                        "timestamp,gyro_rad[0],gyro_rad[1],gyro_rad[2],accelerometer_m_s2[0],accelerometer_m_s2[1],accelerometer_m_s2[2]",
                        "%.0f" + ",%.4f".repeat(6),
                        1e6,
                        1,
                        1),
                table(
                        "time,AsX(°/s),AsY(°/s),AsZ(°/s),AccX(g),AccY(g),AccZ(g)",
                        "%.2f" + ",%.4f".repeat(6),
                        1,
                        Math.toDegrees(1),
                        1 / ImuSample.GRAVITY),
                table(
                        "t,gyroRotationX(rad/s),gyroRotationY(rad/s),gyroRotationZ(rad/s),accelerometerAccelerationX(G),"
                                + "accelerometerAccelerationY(G),accelerometerAccelerationZ(G)",
                        "%.2f" + ",%.4f".repeat(6),
                        1,
                        1,
                        -1 / ImuSample.GRAVITY),
                table("t,gx,gy,gz,ax,ay,az", "%.2f" + ",%.3e".repeat(6), 1, Math.toDegrees(1), 1));
    }

    @ParameterizedTest(name = "form {index}")
    @MethodSource("forms")
    void readsWithNoFlags(String text) {
        assertReadsBack(Captured.of(text));
    }

    /** Twenty seconds of a stock chip turned by hand, with times in that many ticks a second. */
    private static String turning(double hertz, double ticks, String row, double gyro, double accel) {
        SimulatedBoard board = new SimulatedBoard(new HandMotion(), SimulatedChip.stock(Chip.MPU_6050, 1), hertz, 1);
        return Stream.generate(board::next)
                .limit((long) (20 * hertz))
                .map(s -> Words.format(
                        row + "\n",
                        s.time() * ticks,
                        gyro * s.gx(),
                        gyro * s.gy(),
                        gyro * s.gz(),
                        accel * s.ax(),
                        accel * s.ay(),
                        accel * s.az()))
                .collect(Collectors.joining());
    }

    @ParameterizedTest
    @CsvSource({
        "65.5, counts:65.5 (by gravity's turning)",
        "16.4, counts:16.4 (by gravity's turning)",
        "114.286, add --gyro-unit counts:114.286"
    })
    void countsAreScaledByGravityAndItsTurning(String perDegree, String expected) {
        String rows = turning(
                50,
                1e3,
                "%.0f" + ",%.0f".repeat(6),
                Math.toDegrees(Double.parseDouble(perDegree)),
                8192 / ImuSample.GRAVITY);
        assertThat(Captured.of("ms,GyX,GyY,GyZ,AcX,AcY,AcZ\n" + rows).plan.description())
                .contains("counts:8192", expected);
    }

    @Test
    void theTurningOutranksASketchsRangeAndADoubtfulTimeUnit() {
        String sketch = turning(
                50,
                1,
                "a/g: %5$.0f %6$.0f %7$.0f %2$.0f %3$.0f %4$.0f",
                Math.toDegrees(32.8),
                4096 / ImuSample.GRAVITY);
        assertThat(Captured.of(sketch.getBytes(StandardCharsets.US_ASCII), ReadingOptions.NONE.withHertz(50), 4096)
                        .plan
                        .description())
                .contains("counts:32.8");
        assertThat(Captured.of("time,gx,gy,gz,ax,ay,az\n" + turning(2500, 1e6, "%.0f" + ",%.3f".repeat(6), 1, 1))
                        .plan
                        .description())
                .contains("time in us");
    }

    @Test
    void aHeaderThatTheDataContradictsIsOverruled() {
        String rows = turning(50, 1, "%.2f" + ",%.3f".repeat(6), 1, 1);
        assertThat(Captured.of("t,gx(deg/s),gy(deg/s),gz(deg/s),ax,ay,az\n" + rows)
                        .plan
                        .description())
                .contains("gyro in rad/s (by gravity's turning, though said to be in deg/s)");
        assertThatThrownBy(() ->
                        Captured.of("t,gx,gy,gz,ax,ay,az\n" + turning(50, -1, "%.2f" + ",%.3f".repeat(6), 1, 1)))
                .hasMessageContaining("backwards");
    }

    @Test
    void aMicrosecondCounterMayWrap() {
        String text = Pattern.compile("(?m)^\\d\\.\\d\\d")
                .matcher(plain())
                .replaceAll(t -> String.valueOf(
                        (4_293_000_000L + Math.round(Double.parseDouble(t.group()) * 1e6)) % (1L << 32)));
        assertReadsBack(Captured.of(text.replaceFirst("t", "micros")));
    }

    @Test
    void aCutLastLineIsNotASample() {
        assertThat(Captured.of(plain().substring(0, plain().length() - 5)).tally.summary())
                .isEqualTo("199 samples; 1 malformed row");
    }

    @Test
    void whatIsAmbiguousStopsAndNamesItsFlags() {
        assertThatThrownBy(() -> Captured.of(table("t,gx,gy,gz,ax,ay,az", "%.0f" + ",%.4f".repeat(6), 50, 1, 1)))
                .hasMessageContaining("sample index")
                .hasMessageContaining("--rate");
        assertThatThrownBy(() -> Captured.of(table("", "%5$.3f %6$.3f %7$.3f %2$.3f %3$.3f %4$.3f", 1, 1, 1)))
                .hasMessageContaining("--columns ax,ay,az,gx,gy,gz --rate HZ");
        assertThatThrownBy(() -> Captured.of(plain() + "t,ax,ay,az,gx,gy,gz\n" + "9,0,0,9.8,0,0,0\n"))
                .hasMessageContaining("later header");
    }

    @ParameterizedTest
    @CsvSource({
        "mpu6050_g_dps_us.csv, , 5740, 0.960", "jy901b_pc_export.txt, , 1515, 1.005",
        "mpu6050_headerless_quat.csv, 't,ax,ay,az,gx,gy,gz', 307, 0.924",
                "mpu_pi_gyro_first.csv, 'gx,gy,gz,ax,ay,az,_,_,t', 2014, 1.000"
    })
    void realLogs(String name, String columns, int rows, double g) throws IOException {
        ReadingOptions options = new ReadingOptions(
                null, columns == null ? null : Columns.parse(columns), null, null, null, null, null, null, null, null);
        Captured read = Captured.of(Files.readAllBytes(Extras.shared("logs/" + name)), options, 1 << 16);
        assertThat(read.tally.samples() + read.tally.faults(InputFault.BAD_TIME))
                .isEqualTo(rows);
        assertThat(read.plan.description()).contains("gyro in deg/s");
        assertThat(Statistics.median(read.samples.stream().mapToDouble(s -> new Vector3(s.ax(), s.ay(), s.az()).norm()))
                        / 9.80665)
                .isCloseTo(g, within(0.002));
    }
}

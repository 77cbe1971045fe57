package dev.plumbline.input.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Measurements;
import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Columns;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.io.SensorLog;
import dev.plumbline.testing.Captured;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CsvTest {
    private static final String HEADER = "t,gx,gy,gz,ax,ay,az\n";

    private static String rows(double... times) {
        return HEADER
                + DoubleStream.of(times).mapToObj(t -> t + ",0,0,0,0,0,9.8\n").collect(Collectors.joining());
    }

    @Test
    void readsColumnsByNameWithEmptyCellsHoweverSplit() {
        byte[] text =
                "ax,ay,az,t,note,gx,gy,gz,mx,my,mz,track\r\n0,0,9.8,0.5,a,1,2,3,,,,\r\n0,0,9.8,0.6,b,1,2,3,4,5,6,90\r\n"
                        .getBytes(StandardCharsets.UTF_8);
        for (int chunk = 1; chunk <= text.length; chunk++) {
            Captured read = Captured.of(text, ReadingOptions.NONE, chunk);
            assertThat(read.tally.summary()).isEqualTo("2 samples");
            assertThat(read.samples.get(0).hasMag()).isFalse();
            assertThat(read.samples.get(1).mz()).isEqualTo(6);
            assertThat(read.aided.get(1).track()).isEqualTo(Math.PI / 2);
        }
    }

    @Test
    void flagsGiveColumnsUnitsAndAxes() {
        ReadingOptions options = new ReadingOptions(
                null,
                Columns.parse("t,_,gx,-gy,gz,ax,ay,az,mx,my,mz"),
                null,
                Unit.time("ms"),
                Unit.gyro("counts:131"),
                Unit.accel("mg"),
                Unit.mag("gauss"),
                AxisMap.parse("y,x,-z"),
                null,
                null);
        ImuSample s = Captured.of(
                        "1500,7,131,262,0,0,0,1000,0.1,0.2,0.4\n".getBytes(StandardCharsets.UTF_8), options, 99)
                .samples
                .get(0);
        assertThat(new double[] {
                    s.time(), Math.toDegrees(s.gx()), Math.toDegrees(s.gy()), s.az(), s.mx(), s.my(), s.mz()
                })
                .containsExactly(new double[] {1.5, 1, -2, 9.80665, 20, 10, -40}, within(1e-9));
    }

    @Test
    void badRowsAreSkippedCountedAndReportedOnce() {
        Captured read = Captured.of(rows(0, 0.01) + "0.02,x,0,0,0,0,9.8\n0.03,0,0\n0.04,NaN,0,0,0,0,9.8\n"
                + "9".repeat(40_000) + "\n0.05,0,0,0,0,0,9.8,1,2\n0.06,0,0,0,0,0,9.8\n");
        assertThat(read.tally.summary()).isEqualTo("3 samples; 5 malformed rows");
        assertThat(read.notices)
                .filteredOn(line -> line.contains("skipped line"))
                .singleElement()
                .asString()
                .contains("line 4");
    }

    @Test
    void oneWildTimeIsDroppedButAGapOrRestartIsKept() {
        assertThat(Captured.of(rows(10, 10.01, 9999, 10.02, 10.02, 0.5, 10.03, 60, 60.01, 1, 1.01))
                        .times())
                .containsExactly(10.0, 10.01, 10.02, 10.03, 60.0, 60.01, 1.0, 1.01);
    }

    @Test
    void whatCannotBeReadNamesItsCure() {
        assertThatThrownBy(() -> Captured.of("1,2,3\n".repeat(5))).hasMessageContaining("--columns");
        assertThatThrownBy(() -> Captured.of("gx,gy,gz,ax,ay,az\n0,0,0,0,0,9.8\n"))
                .hasMessageContaining("--rate");
        assertThatThrownBy(() -> Columns.parse("t,gx,gy,ax,ay,az")).hasMessageContaining("gz is missing");
        assertThatThrownBy(() -> Unit.gyro("counts:0")).hasMessageContaining("above zero");
    }

    @ParameterizedTest
    @CsvSource({"°, UTF-8", "°, windows-1252", "°, UTF-16", "Â°, UTF-8", "\uFFFD, UTF-8", "?, UTF-8"})
    void aDegreeSignMeansDegreesHoweverItWasSavedOrMangled(String sign, String charset, @TempDir Path folder)
            throws IOException {
        String text = "t,gx (S/s),gy (S/s),gz (S/s),ax,ay,az\n".replace("S", sign)
                + IntStream.range(0, 50)
                        .mapToObj(i -> i / 50.0 + ",0,0,3." + i + ",0,0,9.8\n")
                        .collect(Collectors.joining());
        List<Double> rates = new ArrayList<>();
        SensorLog.of(Files.write(folder.resolve("a.csv"), text.getBytes(Charset.forName(charset))))
                .read(sample -> rates.add(sample.gz()), new Measurements() {});
        assertThat(rates.get(0)).isCloseTo(Math.toRadians(3), within(1e-9));
    }
}

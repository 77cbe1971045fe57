package dev.plumbline.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.input.Origin;
import dev.plumbline.input.Tally;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.support.Notices;
import dev.plumbline.support.Words;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A level board lies still, and its log says that it points at 123°. */
class HeadingColumnTest {
    private static String heading(String header, String cells, boolean smooth) {
        Estimate last = new Estimate();
        PipelineSettings d = PipelineSettings.DEFAULTS;
        PipelineSettings settings = new PipelineSettings(
                d.reading(), d.estimator(), null, d.profile(), d.learned(), smooth, d.named(), Double.NaN);
        Pipeline pipeline = new Pipeline(settings, Origin.LOG, new Tally(), Notices.NONE, last::copyFrom);
        StringBuilder log = new StringBuilder("t,gx,gy,gz,ax,ay,az," + header + "\n");
        SimulatedBoard board =
                new SimulatedBoard(t -> Quaternion.IDENTITY, SimulatedChip.stock(Chip.MPU_6050, 1), 50, 1);
        for (int i = 0; i < 500; i++) {
            ImuSample s = board.next();
            log.append(Words.format(
                    "%.2f,%.5f,%.5f,%.5f,%.4f,%.4f,%.4f,%s\n",
                    s.time(), s.gx(), s.gy(), s.gz(), s.ax(), s.ay(), s.az(), cells));
        }
        byte[] bytes = log.toString().getBytes(StandardCharsets.UTF_8);
        pipeline.accept(bytes, bytes.length, 0);
        pipeline.finish();
        return last.headingReference.word() + " " + Math.round(last.yawDegrees()) % 360;
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"heading|123", "True Heading (rad)|2.14675", "HDT|-237", "roll,pitch,true_heading|0,0,123"})
    void itIsATrueHeading(String header, String cells) {
        assertThat(heading(header, cells, false)).isEqualTo("true 123");
        assertThat(heading(header, cells, true)).isEqualTo("true 123");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"roll,pitch,heading|0,0,123", "mag_heading|123"})
    void aDevicesOwnHeadingIsNoAid(String header, String cells) {
        assertThat(heading(header, cells, false)).isEqualTo("relative 0");
    }
}

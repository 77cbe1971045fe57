package dev.plumbline.estimation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.framing.BoardFrame;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.input.Origin;
import dev.plumbline.input.Tally;
import dev.plumbline.output.file.WireEncoder;
import dev.plumbline.pipeline.Pipeline;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.testing.Poses;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A board lies still on a magnetic heading of 040° near Seattle, where the declination in 2026 is 15° east. */
class TrueHeadingTest {
    private static final EstimatorSettings DATED = EstimatorSettings.defaults().withDate(LocalDate.of(2026, 3, 15));
    private static final EstimatorSettings PLACED = DATED.withPositionDegrees(47.5, -122.25);
    private static final Vector3 FIELD = new Vector3(19.1, 0, 49.2);

    private final List<String> notices = new ArrayList<>();

    private Estimate after20Seconds(EstimatorSettings settings, Vector3 field, GnssFix fix) {
        Estimate last = new Estimate();
        Pipeline pipeline = new Pipeline(
                PipelineSettings.DEFAULTS.withEstimator(settings),
                Origin.LOG,
                new Tally(),
                notices::add,
                last::copyFrom);
        SimulatedBoard board =
                new SimulatedBoard(t -> Quaternion.IDENTITY, SimulatedChip.perfect(Chip.ICM_20948), 50, 1);
        WireEncoder encoder = new WireEncoder(BoardFrame.widest(Chip.ICM_20948, 50));
        Vector3 seen = Poses.degrees(40, 0, 0).inverse().rotate(field);
        for (int i = 0; i < 1000; i++) {
            pipeline.receive(fix);
            ByteBuffer frames = encoder.encode(board.next().mag(seen.x(), -seen.y(), -seen.z()));
            byte[] bytes = new byte[frames.remaining()];
            frames.get(bytes);
            pipeline.accept(bytes, bytes.length, 0);
        }
        return last;
    }

    private static GnssFix fixAt(double latitude, double longitude) {
        return new GnssFix().position(Math.toRadians(latitude), Math.toRadians(longitude));
    }

    @ParameterizedTest
    @EnumSource
    void aPlaceMakesTheHeadingTrueAndAGivenDeclinationWins(Filter filter) {
        GnssFix oldTable = fixAt(47.5, -122.25).groundSpeed(0).variation(Math.toRadians(19));
        EstimatorSettings elsewhere = DATED.withPositionDegrees(50, 10).withFilter(filter);
        assertThat(List.of(
                        after20Seconds(PLACED.withFilter(filter), FIELD, new GnssFix()),
                        after20Seconds(elsewhere, FIELD, oldTable),
                        after20Seconds(elsewhere.withDeclinationRadians(Math.toRadians(-5)), FIELD, oldTable)))
                .extracting(e -> e.headingReference + " " + Math.round(e.yawDegrees()) + " " + e.reasons())
                .containsExactly("TRUE 55 []", "TRUE 55 []", "TRUE 35 []");
    }

    @ParameterizedTest
    @CsvSource({"30, 0, 62", "38, 0, 35", "12, 0, 22"})
    void aFieldOfTheWrongStrengthOrDipIsDoubted(double north, double east, double down) {
        Vector3 foreign = new Vector3(north, east, down);
        assertThat(after20Seconds(DATED, foreign, new GnssFix()).reasons()).isEmpty();
        Estimate judged = after20Seconds(PLACED, foreign, new GnssFix());
        assertThat(judged.reasons()).containsExactly(Reason.MAG_DISTURBED);
        assertThat(Math.toDegrees(judged.headingSigma)).isGreaterThan(15);
    }

    @Test
    void anExpiredModelAndAPoleAreMentioned() {
        after20Seconds(PLACED, FIELD, new GnssFix());
        assertThat(notices).noneMatch(line -> line.contains("model") || line.contains("pole"));
        after20Seconds(DATED, new Vector3(1, 0, 57), fixAt(85, 140).utc(1.95e9));
        assertThat(String.join("\n", notices))
                .containsOnlyOnce("expired, as this is 2031")
                .containsOnlyOnce("magnetic pole");
    }
}

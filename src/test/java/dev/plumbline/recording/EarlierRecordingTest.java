package dev.plumbline.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.estimation.Attitude;
import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.framing.RecordFile;
import dev.plumbline.imu.event.FixQuality;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.input.Tally;
import dev.plumbline.input.file.Log;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.testing.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a release recorded must always open, whatever becomes of the estimator. */
class EarlierRecordingTest {
    private static final Path FOLDER = Path.of("test-data/recording-9baf826");
    private static final Path SECOND_FILE = FOLDER.resolve("plumbline-00000002.rec");
    private static final double STEP_SECONDS = 0.02;

    private final List<String> notices = new ArrayList<>();
    private final Tally tally = new Tally();

    private List<Attitude> replay(Path path) {
        List<Attitude> rows = new ArrayList<>();
        Replay.run(
                Log.file(path.toString()),
                PipelineSettings.DEFAULTS,
                tally,
                notices::add,
                estimate -> rows.add(estimate.snapshot()),
                null,
                done -> true);
        return rows;
    }

    private static void assertEvenlyTimed(List<Attitude> rows, double first) {
        for (int i = 0; i < rows.size(); i++) {
            assertThat(rows.get(i).time()).isCloseTo(first + i * STEP_SECONDS, within(1e-9));
        }
    }

    @Test
    void theFolderGivesEverySampleAndAboutTheSameAttitude() throws IOException {
        List<Attitude> rows = replay(FOLDER);
        assertThat(tally.summary()).isEqualTo("2000 samples");
        assertThat(rows).hasSize(2000);
        assertEvenlyTimed(rows, 0);
        assertThat(notices).noneMatch(line -> line.contains("another release") || line.contains("cut short"));

        Table then = Table.read(FOLDER.resolve("replay.csv"));
        assertThat(then.size()).isEqualTo(40);
        for (int i = 0; i < then.size(); i++) {
            Attitude now = rows.get(50 * i + 49);
            assertThat(now.time()).isEqualTo(then.number(i, "t"));
            assertThat(now.rollDegrees()).isCloseTo(then.number(i, "roll"), within(3.0));
            assertThat(now.pitchDegrees()).isCloseTo(then.number(i, "pitch"), within(3.0));
        }
    }

    @Test
    void theSecondReleasesRecordingKeepsItsPlaceAndDate() {
        List<Attitude> rows = replay(Path.of("test-data/recording-0.2.0.rec"));
        Estimate last = (Estimate) rows.get(199);
        GnssFix fix = last.instruments.fix;
        assertThat(new double[] {
                    Math.toDegrees(fix.latitude()),
                    Math.toDegrees(fix.longitude()),
                    fix.altitude(),
                    fix.geoid(),
                    fix.satellites()
                })
                .containsExactly(new double[] {48.9, -3.2, 2.5, 50.9, 11}, within(1e-9));
        assertThat(last.utc()).isCloseTo(1_798_200_008, within(0.1));
        assertThat(fix.quality()).isEqualTo(FixQuality.DIFFERENTIAL);
        assertThat(last.headingReference).isEqualTo(HeadingReference.TRUE);
    }

    /** In the standard atmosphere 950 hPa is 540.3 m up, and 1030 hPa is 138.5 m down. */
    @Test
    void theThirdReleasesRecordingKeepsItsHeadingAndAltimeterSetting() {
        List<Attitude> rows = replay(Path.of("test-data/recording-0.3.0.rec"));
        assertThat(rows).hasSize(200);
        Estimate last = (Estimate) rows.get(199);
        assertThat(last.headingReference).isEqualTo(HeadingReference.TRUE);
        assertThat(last.yawDegrees()).isCloseTo(123.4, within(0.5));
        assertThat(last.instruments.indicatedAltitude).isCloseTo(678.8, within(0.2));
    }

    @Test
    void aLaterFileOpensAloneWithAllItsFrames() {
        List<Byte> kinds = new ArrayList<>();
        RecordFile.read(SECOND_FILE, (kind, payload) -> kinds.add(kind));
        assertThat(kinds).contains(RecordFile.LEARNED, RecordFile.STATE, RecordFile.GNSS);

        List<Attitude> rows = replay(SECOND_FILE);
        assertThat(tally.summary()).isEqualTo("891 samples");
        assertThat(rows).hasSize(891);
        assertEvenlyTimed(rows, 21.78);
        assertThat(notices).anyMatch(line -> line.contains("another release"));
    }
}

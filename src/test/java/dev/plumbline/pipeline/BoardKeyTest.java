package dev.plumbline.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.log.Log;
import dev.plumbline.protocol.ReadingOptions;
import dev.plumbline.settings.PipelineSettings;
import dev.plumbline.settings.Profile;
import dev.plumbline.settings.TomlFile;
import dev.plumbline.support.Notices;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BoardKeyTest {
    /** Users have state files under these names. Rewording how a stream is described must not orphan them. */
    @ParameterizedTest
    @CsvSource({
        "wire-v1.bin, '', icm20948-0-6bfe1893",
        "wire-v1.bin, profile-v1.toml, icm20948-0-7ef65f64",
        "hand.csv, '', board-294bb58b",
        "boards/i2cdevlib.txt, '', board-67a1b489",
        "boards/json.txt, '', board-4d286485",
        "boards/mavlink2-raw.bin, '', board-735602f6",
        "boards/witmotion-11.bin, '', board-bb113c8d"
    })
    void namesStayAsReleased(String capture, String profile, String key) {
        PipelineSettings settings = PipelineSettings.DEFAULTS
                .withReading(ReadingOptions.NONE.withHertz(50))
                .withProfile(
                        profile.isEmpty() ? Profile.NONE : Profile.of(TomlFile.read(Path.of("test-data", profile))));
        Pipeline pipeline = new Pipeline(settings, Origin.LOG, new Tally(), Notices.NONE, estimate -> {});
        Replay.feed(Log.file("test-data/" + capture), pipeline, Notices.NONE, done -> true);
        assertThat(pipeline.boardKey()).isEqualTo(key);
    }
}

package dev.plumbline.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.calibration.Profile;
import dev.plumbline.calibration.TomlFile;
import dev.plumbline.estimation.Learned;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.input.Origin;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.Tally;
import dev.plumbline.input.file.Log;
import dev.plumbline.input.file.LogReader;
import dev.plumbline.support.Notices;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BoardKeyTest {
    /** Users have state files under these names: as releases 0.1.0 and 0.2.0 gave them, and as they are now. */
    @ParameterizedTest
    @CsvSource({
        "wire-v1.bin, '', icm20948-0-6bfe1893, icm20948-0-6bfe1893",
        "wire-v1.bin, profile-v1.toml, icm20948-0-7ef65f64, icm20948-0-7ef65f64",
        "hand.csv, '', board-294bb58b, text-2230def5",
        "boards/i2cdevlib.txt, '', board-67a1b489, text-4766c3ac",
        "boards/json.txt, '', board-4d286485, text-2a0843c9",
        "boards/mavlink2-raw.bin, '', board-735602f6, mavlink-3cd12bcf",
        "boards/witmotion-11.bin, '', board-bb113c8d, witmotion-eb18d8e5"
    })
    void filesOfEveryReleaseAreFound(String capture, String profile, String former, String key) {
        PipelineSettings settings = PipelineSettings.DEFAULTS
                .withReading(ReadingOptions.NONE.withHertz(50))
                .withProfile(
                        profile.isEmpty() ? Profile.NONE : Profile.of(TomlFile.read(Path.of("test-data", profile))));
        Vector3 iron = new Vector3(3, 4, 5);
        Learned learned = new Learned(Vector3.ZERO, 0.001, true, iron, Vector3.ZERO);
        for (String name : List.of(former, key)) {
            List<Vector3> irons = new ArrayList<>();
            Pipeline pipeline = new Pipeline(
                    settings.withLearned(Map.of(name, learned)),
                    Origin.LOG,
                    new Tally(),
                    Notices.NONE,
                    e -> irons.add(e.hardIron.toVector()));
            LogReader.feed(Log.file("test-data/" + capture), pipeline, Notices.NONE, done -> true);
            assertThat(irons.get(0)).as(name).isEqualTo(iron);
            assertThat(pipeline.boardKey()).isEqualTo(key);
        }
    }
}

package dev.plumbline.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.calibration.TomlFile;
import dev.plumbline.estimation.Learned;
import dev.plumbline.geometry.Vector3;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class LearnedFileTest {
    private static final Vector3 BIAS = new Vector3(0.01, -0.02, 0.003);
    private static final Vector3 IRON = new Vector3(1.5, 0, -2);

    @Test
    void version1OpensAsUnconfirmed() {
        Learned learned = LearnedFile.of(TomlFile.read(Path.of("test-data/learned-v1.state.toml")));
        assertThat(learned.gyroBias()).isEqualTo(BIAS);
        assertThat(learned.hardIron()).isEqualTo(IRON);
        assertThat(learned.confirmed()).isFalse();
        assertThat(learned.hardIronSigma().x()).isEqualTo(1.25);
    }

    @Test
    void version2OpensWholeAndIsWhatIsWritten() {
        Path sample = Path.of("test-data/learned-v2.state.toml");
        Learned learned = new Learned(BIAS, 2.5e-4, true, IRON, new Vector3(0.3, 0.4, 8));
        assertThat(LearnedFile.of(TomlFile.read(sample))).isEqualTo(learned);
        assertThat(sample).hasContent(LearnedFile.toml(learned));
    }
}

package dev.plumbline.estimation.heading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.testing.Extras;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MagneticModelTest {
    @Test
    void itMatchesEveryPublishedTestValue() throws IOException {
        List<double[]> rows = Files.readAllLines(Extras.shared("reference/wmm/WMM2025_TEST_VALUES.txt")).stream()
                .filter(line -> !line.startsWith("#") && !line.isBlank())
                .map(line -> Stream.of(line.strip().split("\\s+", -1))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toList();
        MagneticModel model = new MagneticModel();
        EarthField field = new EarthField();
        assertThat(rows).hasSize(100).allSatisfy(row -> {
            model.evaluate(Math.toRadians(row[2]), Math.toRadians(row[3]), row[1] * 1000, row[0], field);
            assertThat(Math.toDegrees(field.declination)).isCloseTo(row[4], within(0.0051));
            assertThat(Math.toDegrees(Math.atan2(field.down, field.level))).isCloseTo(row[5], within(0.0051));
            assertThat(field.level).isCloseTo(row[6] / 1000, within(1e-5));
        });
    }

    @Test
    void thePolesThemselvesHaveAField() {
        EarthField at = new EarthField();
        EarthField near = new EarthField();
        for (double sign : new double[] {1, -1}) {
            new MagneticModel().evaluate(sign * Math.PI / 2, 1, 0, 2027, at);
            new MagneticModel().evaluate(sign * (Math.PI / 2 - 1e-7), 1, 0, 2027, near);
            assertThat(at.declination).isCloseTo(near.declination, within(1e-4));
        }
    }
}

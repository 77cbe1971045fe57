package dev.plumbline.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.imu.units.Unit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumbersTest {
    @ParameterizedTest
    @CsvSource({"46, 46", "4.6e1, 46", "46m/s, 46", "90kt, 46.3", "90 KTS, 46.3", "180km/h, 50", "100mph, 44.704"})
    void aSpeedMayHaveAUnit(String text, double metresPerSecond) {
        assertThat(Unit.parseSpeed(text, 0.1, 400)).isCloseTo(metresPerSecond, within(1e-9));
    }

    @Test
    void aWrongUnitOrSizeIsExplained() {
        assertThatThrownBy(() -> Unit.parseSpeed("90km", 0.1, 400)).hasMessageContaining("m/s, kt, km/h, mph");
        assertThatThrownBy(() -> Unit.parseSpeed("2000km/h", 0.1, 400)).hasMessageContaining("to 1440");
    }
}

package dev.plumbline.calibration.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.Mounting;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoughMountingTest {
    @ParameterizedTest
    @ValueSource(strings = {"flu", "frd", "rfu", "bru", "dlf", "ubr"})
    void twoPosesGiveTheLetters(String letters) {
        Quaternion toSensor = Mounting.parse(letters).frdFromSensor().inverse();
        Vector3 level = toSensor.rotate(new Vector3(0.5, -0.6, -9.8));
        assertThat(RoughMounting.letters(level, toSensor.rotate(new Vector3(3, -0.4, -9.3))))
                .isEqualTo(letters);
        assertThatThrownBy(() -> RoughMounting.letters(level, toSensor.rotate(new Vector3(2.5, 1.4, -9.3))))
                .hasMessageContaining("a wing dropped");
        assertThatThrownBy(() -> RoughMounting.letters(level, level)).hasMessageContaining("hardly risen");
    }
}

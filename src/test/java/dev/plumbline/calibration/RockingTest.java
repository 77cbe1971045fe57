package dev.plumbline.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.simulation.Trajectory;
import dev.plumbline.testing.Poses;
import org.junit.jupiter.api.Test;

class RockingTest {
    private static Fit relevel(Trajectory motion) {
        SimulatedBoard board = new SimulatedBoard(motion, SimulatedChip.perfect(Chip.MPU_6050), 50, 1);
        Readings readings = new Readings();
        while (readings.seconds() < 30) {
            readings.add(board.next());
        }
        return LevelFit.fit(readings, Calibration.NONE, Mounting.FLU, true);
    }

    @Test
    void theMeanOfTheWavesIsLevel() {
        Fit fit = relevel(t -> Poses.degrees(0, 0, 2 * Math.sin(1.4 * t)));
        assertThat(Math.toDegrees(fit.calibration().level().up().angleTo(Vector3.Z)))
                .isLessThan(0.1);
        assertThat(fit.lines()).singleElement().asString().contains("waves");
    }

    @Test
    void aListThatChangesHasNoMean() {
        assertThatThrownBy(() -> relevel(t -> Poses.degrees(0, 0, t / 5 + 2 * Math.sin(1.4 * t))))
                .hasMessageContaining("moved");
    }
}

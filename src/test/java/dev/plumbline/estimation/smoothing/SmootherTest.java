package dev.plumbline.estimation.smoothing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.estimation.Estimator;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Motion;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.chip.Chip;
import dev.plumbline.simulation.Flight;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.Specimen;
import dev.plumbline.testing.Poses;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.DoubleSummaryStatistics;
import org.junit.jupiter.api.Test;

class SmootherTest {
    @Test
    void hindsightHelpsThroughoutALogOfSeveralWindows() {
        SimulatedBoard board = new SimulatedBoard(Flight.circuit(), Specimen.calibrated(Chip.MPU_6050, 1), 20, 1);
        EstimatorSettings settings = EstimatorSettings.defaults().withMotion(Motion.AIRCRAFT);
        Estimator forward = Estimator.create(settings);
        Deque<Quaternion> truth = new ArrayDeque<>();
        DoubleSummaryStatistics before = new DoubleSummaryStatistics();
        DoubleSummaryStatistics after = new DoubleSummaryStatistics();
        Smoother smoother = new Smoother(settings, e -> after.accept(Poses.tiltError(e.quaternion(), truth.remove())));
        int mostHeld = 0;
        for (int i = 0; i < 40_000; i++) {
            ImuSample sample = board.next().airspeed(Double.NaN);
            truth.add(board.truth());
            before.accept(Poses.tiltError(forward.update(sample).quaternion(), board.truth()));
            smoother.accept(sample);
            mostHeld = Math.max(mostHeld, truth.size());
        }
        smoother.finish();
        assertThat(truth).isEmpty();
        assertThat(mostHeld).isLessThan(13_000);
        assertThat(after.getAverage()).isLessThan(0.8 * before.getAverage());
    }
}

package dev.plumbline.estimation.smoothing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.estimation.Estimator;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Motion;
import dev.plumbline.estimation.Status;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.simulation.Flight;
import dev.plumbline.simulation.Scenario;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.testing.Aided;
import dev.plumbline.testing.Poses;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SmootherTest {
    /** Each case starts so many seconds into its motion, and has a break of 5 s after 40 s. */
    @ParameterizedTest
    @CsvSource({
        "HAND, 0, false",
        "HAND, 21, false",
        "HAND, 21, true",
        "BOAT, 40, true",
        "FLIGHT, 0, true",
        "FLIGHT, 150, false"
    })
    void rowsFromBeforeAlignmentAreFilledWithinTheirSigma(Scenario scenario, int start, boolean stock) {
        SimulatedChip chip =
                stock ? SimulatedChip.stock(Chip.ICM_20948, 1) : SimulatedChip.calibrated(Chip.ICM_20948, 1);
        SimulatedBoard board = new SimulatedBoard(scenario.trajectory(), chip, 50, 1);
        Estimator forward = Estimator.create(EstimatorSettings.defaults());
        List<Estimate> smoothed = new ArrayList<>();
        Smoother smoother = new Smoother(EstimatorSettings.defaults(), smoothed::add);
        Map<Integer, Quaternion> aligning = new TreeMap<>();
        for (int i = -50 * start, row = 0; i < 50 * 80; i++) {
            Aided sample = Aided.next(board);
            if (i >= 0 && (i < 50 * 40 || i > 50 * 45)) {
                if (sample.feed(forward).status() == Status.ALIGNING) {
                    aligning.put(row, board.truth());
                }
                smoother.accept(sample.after(smoother.tracker()));
                row++;
            }
        }
        smoother.finish();
        assertThat(aligning).hasSizeGreaterThan(100);
        aligning.forEach((row, truth) -> {
            Estimate e = smoothed.get(row);
            // A stock gyro that has never rested cannot be run back far without the tilt becoming too uncertain.
            assertThat(e.status().isUsable() || (stock && start > 0))
                    .as("row " + row)
                    .isTrue();
            assertThat(Poses.tiltError(e.quaternion(), truth))
                    .as("row " + row)
                    .isLessThan(3 * Math.toDegrees(e.tiltSigma));
        });
    }

    @Test
    void aStretchThatNeverAlignsIsNotFilledAcrossTheBreakAfterIt() {
        SimulatedBoard board =
                new SimulatedBoard(Scenario.REST.trajectory(), SimulatedChip.calibrated(Chip.MPU_6050, 1), 50, 1);
        List<Status> statuses = new ArrayList<>();
        Smoother smoother = new Smoother(EstimatorSettings.defaults(), e -> statuses.add(e.status()));
        for (int i = 0; i < 700; i++) {
            ImuSample sample = board.next();
            if (i < 25 || i > 300) {
                smoother.accept(sample);
            }
        }
        smoother.finish();
        assertThat(statuses.subList(0, 25)).containsOnly(Status.ALIGNING);
        assertThat(statuses.subList(25, statuses.size())).allMatch(Status::isUsable);
    }

    @Test
    void hindsightHelpsThroughoutALogOfSeveralWindows() {
        SimulatedBoard board = new SimulatedBoard(Flight.circuit(), SimulatedChip.calibrated(Chip.MPU_6050, 1), 20, 1);
        EstimatorSettings settings = EstimatorSettings.defaults().withMotion(Motion.AIRCRAFT);
        Estimator forward = Estimator.create(settings);
        Deque<Quaternion> truth = new ArrayDeque<>();
        DoubleSummaryStatistics before = new DoubleSummaryStatistics();
        DoubleSummaryStatistics after = new DoubleSummaryStatistics();
        Smoother smoother = new Smoother(settings, e -> after.accept(Poses.tiltError(e.quaternion(), truth.remove())));
        int mostHeld = 0;
        for (int i = 0; i < 40_000; i++) {
            Aided sample = Aided.next(board).airspeed(Double.NaN);
            truth.add(board.truth());
            before.accept(Poses.tiltError(sample.feed(forward).quaternion(), board.truth()));
            smoother.accept(sample.after(smoother.tracker()));
            mostHeld = Math.max(mostHeld, truth.size());
        }
        smoother.finish();
        assertThat(truth).isEmpty();
        assertThat(mostHeld).isLessThan(13_000);
        assertThat(after.getAverage()).isLessThan(0.8 * before.getAverage());
    }
}

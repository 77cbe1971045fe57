package dev.plumbline.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.sensor.Affine;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.simulation.HandMotion;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.simulation.Trajectory;
import dev.plumbline.testing.Poses;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The compass of a vehicle that can only go round. */
class CirclesTest {
    private static final Vector3 IRON = new Vector3(25, -18, 30);
    private static final Trajectory ROUND = t -> Poses.degrees(12 * t, 0, 0);
    private static final Consumer<ImuSample> FLIPPED = s -> s.mag(s.mx(), -s.my(), -s.mz());

    private static Consumer<ImuSample> iron(Vector3 v) {
        return s -> s.mag(s.mx() + v.x(), s.my() + v.y(), s.mz() + v.z());
    }

    private static Readings record(Trajectory motion, double seconds, Consumer<ImuSample> meddle) {
        SimulatedBoard board = new SimulatedBoard(motion, SimulatedChip.perfect(Chip.ICM_20948), 50, 1);
        Readings readings = new Readings();
        for (int i = 0; i < 50 * seconds; i++) {
            ImuSample sample = board.next();
            meddle.accept(sample);
            readings.add(sample);
        }
        return readings;
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "0, 90", "-50, 130"})
    void theGuideFillsOneRowAsTheCircleCloses(double pitch, double roll) {
        Trajectory mounted = t -> ROUND.attitude(t).times(Poses.degrees(0, pitch, roll));
        for (double seconds : new double[] {1, 2, 4, 15, 24}) {
            MagGuide part = MagFit.guide(record(mounted, seconds, iron(IRON)), Calibration.NONE);
            assertThat(part.enough()).as("after %s s", seconds).isFalse();
        }
        assertThat(MagFit.guide(record(mounted, 15, iron(IRON)), Calibration.NONE)
                        .coverage()
                        .cells())
                .filteredOn(seen -> seen)
                .hasSizeBetween(4, 6);
        MagGuide whole = MagFit.guide(record(mounted, 60, iron(IRON)), Calibration.NONE);
        assertThat(whole.enough()).isTrue();
        assertThat(whole.advice()).contains("enough");
        assertThat(whole.coverage().cells().subList(16, 24)).containsOnly(true);
    }

    @Test
    void circlesKeepTheVerticalOffsetAndTheAxesOfAFullCalibration() {
        Readings tumble = record(new HandMotion(), 120, FLIPPED.andThen(iron(IRON)));
        assertThat(MagFit.guide(tumble, Calibration.NONE).enough()).isTrue();
        Calibration full = MagFit.fit(tumble, Calibration.NONE).calibration();
        Vector3 moved = IRON.plus(new Vector3(6, 9, 0));
        Affine found = MagFit.fit(record(ROUND, 60, FLIPPED.andThen(iron(moved))), full)
                .calibration()
                .mag();
        assertThat(found.offset().minus(moved).norm()).isLessThan(1);
        assertThat(found.apply(moved.plus(new Vector3(10, -20, -30)))
                        .minus(new Vector3(10, 20, 30))
                        .norm())
                .isLessThan(1.5);
    }

    /** A bias that outweighs the turn is told from it by the wait before the circles. */
    @ParameterizedTest
    @CsvSource({"12, 0, 0", "-12, 4, 0", "3, 8, 20", "-3, 8, 20"})
    void aCompassThatTurnsTheWrongWayIsRefused(double rate, double bias, double wait) {
        Trajectory motion = t -> Poses.degrees(rate * Math.max(0, t - wait), 0, 0);
        double seconds = wait + 720 / Math.abs(rate);
        Consumer<ImuSample> board = iron(IRON).andThen(s -> s.gyro(s.gx(), s.gy(), s.gz() + Math.toRadians(bias)));
        assertThat(MagFit.fit(record(motion, seconds, board), Calibration.NONE)
                        .calibration()
                        .mag()
                        .offset()
                        .minus(new Vector3(25, -18, 0))
                        .norm())
                .isLessThan(0.5);
        assertThatThrownBy(() -> MagFit.fit(record(motion, seconds, FLIPPED.andThen(board)), Calibration.NONE))
                .hasMessageContaining("opposite way")
                .hasMessageContaining("--mag-axes");
    }
}

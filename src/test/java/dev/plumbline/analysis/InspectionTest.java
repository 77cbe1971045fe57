package dev.plumbline.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.sensor.Affine;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.input.Channel;
import dev.plumbline.input.Origin;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.Tally;
import dev.plumbline.output.file.LogEncoder;
import dev.plumbline.pipeline.Intake;
import dev.plumbline.simulation.Flight;
import dev.plumbline.simulation.HandMotion;
import dev.plumbline.simulation.Scenario;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.simulation.Trajectory;
import dev.plumbline.support.Notices;
import dev.plumbline.testing.Aided;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class InspectionTest {
    private static List<Finding> findings(Trajectory motion, double hertz, Consumer<ImuSample> spoil) {
        return findings(motion, hertz, 60, spoil);
    }

    private static List<Finding> findings(Trajectory motion, double hertz, double seconds, Consumer<ImuSample> spoil) {
        return findings(motion, hertz, seconds, spoil, new Survey());
    }

    private static List<Finding> findings(
            Trajectory motion, double hertz, double seconds, Consumer<ImuSample> spoil, Survey survey) {
        SimulatedBoard board = new SimulatedBoard(motion, SimulatedChip.calibrated(Chip.ICM_20948, 1), hertz, 1);
        Intake intake = new Intake(ReadingOptions.NONE, Origin.INSPECTION, survey.tally(), Notices.NONE, survey);
        LogEncoder encoder = new LogEncoder(Channel.ALL);
        for (int i = 0; i < seconds * hertz; i++) {
            ImuSample sample = Aided.next(board).after(encoder);
            spoil.accept(sample);
            ByteBuffer row = encoder.encode(sample);
            intake.accept(row.array(), row.arrayOffset(), row.limit(), 0);
        }
        intake.finish();
        return new Inspection(survey, false).findings();
    }

    private static void assertFinds(Consumer<ImuSample> spoil, String kind, String words) {
        assertThat(findings(new HandMotion(), 100, spoil))
                .anyMatch(finding ->
                        finding.kind().equals(kind) && finding.words().contains(words));
    }

    @ParameterizedTest
    @EnumSource
    void isQuietOnHealthyLogs(Scenario scenario) {
        assertThat(findings(scenario.trajectory(), 100, s -> {})).isEmpty();
    }

    @Test
    void diagnosesEachFaultWithItsCure() {
        assertFinds(s -> s.gyro(2 * s.gx(), 2 * s.gy(), 2 * s.gz()), "gyro_scale", "--gyro-unit");
        assertFinds(s -> s.time(s.time() / 4), "gyro_scale", "--rate");
        assertFinds(s -> s.gyro(s.gx(), -s.gy(), s.gz()), "gyro_axes", "gx,-gy,gz");
        assertFinds(s -> s.gyro(s.gy(), s.gx(), s.gz()), "gyro_axes", "gy,gx,gz");
        assertFinds(s -> s.mag(s.mx(), -s.my(), -s.mz()), "compass_axes", "--mag-axes x,-y,-z");
        assertFinds(s -> s.mag(s.mx() + 25, s.my(), s.mz()), "compass_calibration", "calibrate mag");
        assertFinds(s -> s.accel(s.gx() / 3, s.gy() / 3, s.gz() / 3), "no_gravity", "with gravity");
        assertFinds(
                s -> s.gyro(s.time() < 50 ? s.gx() : 0.1, s.time() < 50 ? s.gy() : 0.1, 0.1)
                        .accel(1, 2, s.time() < 50 ? s.az() : 9),
                "stuck",
                "wiring");
        assertFinds(s -> s.gyro(s.gx(), s.time() < 50 ? s.gy() : 0, s.gz()), "stuck", "in gy,");
        Random random = new Random(1);
        assertFinds(s -> s.gyro(s.gx() + 0.1 * random.nextGaussian(), s.gy(), s.gz()), "vibration", "floor is 0.5");
        assertThat(findings(new HandMotion(), 4, s -> {}))
                .anyMatch(finding -> finding.kind().equals("low_rate"));
    }

    @ParameterizedTest
    @CsvSource({"100, 0, smooth", "100, 2, 'rough, but usable'", "20, 2, not judged"})
    void theMountGetsAVerdict(double hertz, double shake, String verdict) {
        Survey survey = new Survey();
        Random random = new Random(1);
        findings(
                Flight.circuit(),
                hertz,
                30,
                s -> s.accel(s.ax() + shake * random.nextGaussian(), s.ay(), s.az()),
                survey);
        assertThat(new Inspection(survey, false).facts().get("Vibration")).startsWith(verdict);
    }

    @Test
    void aFlightWhoseTurnsFitSeveralCompassAxesGetsNoAdviceOnThem() {
        assertThat(findings(Flight.circuit(), 50, 180, s -> {}))
                .noneMatch(finding -> finding.kind().equals("compass_axes"));
    }

    @Test
    void aCompassIsJudgedAfterItsCalibration() {
        Survey calibrated = new Survey(new Tally(), new Affine(new Vector3(25, 0, 0), Vector3.X, Vector3.Y, Vector3.Z));
        assertThat(findings(new HandMotion(), 100, 60, s -> s.mag(s.mx() + 25, s.my(), s.mz()), calibrated))
                .isEmpty();
    }
}

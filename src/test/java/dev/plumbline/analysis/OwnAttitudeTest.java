package dev.plumbline.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.tracking.Tracker;
import dev.plumbline.geometry.Frame;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.event.LoggedAttitude;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.input.Channel;
import dev.plumbline.input.Origin;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.input.SampleSink;
import dev.plumbline.input.Tally;
import dev.plumbline.input.file.Log;
import dev.plumbline.output.AttitudeSink;
import dev.plumbline.output.Reporting;
import dev.plumbline.output.file.LogEncoder;
import dev.plumbline.pipeline.Intake;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.recording.RecordedFlight;
import dev.plumbline.simulation.Scenario;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.support.Notices;
import dev.plumbline.testing.Aided;
import dev.plumbline.testing.Poses;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OwnAttitudeTest {
    private static final Offsets.Wanted NONE = new Offsets.Wanted(false, false, false);

    private final Tally tally = new Tally();
    private final OwnAttitude own = new OwnAttitude(Calibration.NONE);
    private final Track truth = new Track();

    /** Reads a simulated log, whose device logs at every third sample what {@code device} makes of the true attitude. */
    private void play(
            Scenario scenario, boolean stated, UnaryOperator<Quaternion> device, SampleSink tap, AttitudeSink sink) {
        SimulatedBoard board =
                new SimulatedBoard(scenario.trajectory(), SimulatedChip.calibrated(Chip.ICM_20948, 1), 50, 1);
        Deque<Quaternion> poses = new ArrayDeque<>();
        Tracker tracker = new Tracker(EstimatorSettings.defaults());
        Intake intake = new Intake(ReadingOptions.NONE, Origin.LOG, tally, Notices.NONE, new SampleSink() {
            @Override
            public void onPlan(ReadingPlan plan) {
                tap.onPlan(plan);
            }

            @Override
            public void onSample(ImuSample sample) {
                Quaternion pose = poses.remove();
                truth.add(sample.time(), Quat.of(pose));
                if (truth.size() % 3 == 0) {
                    LoggedAttitude logged = new LoggedAttitude();
                    logged.rotation.set(Quat.of(device.apply(pose.times(Mounting.FLU.frdFromSensor()))));
                    logged.northEastDown = stated;
                    logged.time(sample.time());
                    tap.accept(logged);
                }
                tap.onSample(sample);
                if (sample.time() < 30) {
                    sink.accept(tracker.update(sample));
                }
            }
        });
        LogEncoder encoder = new LogEncoder(Channel.ALL);
        for (int i = 0; i < (scenario == Scenario.FLIGHT ? 12_000 : 1500); i++) {
            ByteBuffer row = encoder.encode(Aided.next(board).after(encoder));
            poses.add(board.truth());
            intake.accept(row.array(), row.arrayOffset(), row.limit(), 0);
        }
        intake.finish();
    }

    private static Quaternion written(Quaternion nedFromSensor, Convention convention) {
        Quaternion q = Poses.degrees(70, 0, 0).times(nedFromSensor);
        q = convention.zUp() ? Frame.ENU.worldFromNed().times(q) : q;
        q = convention.inverse() ? q.inverse() : q;
        return convention.scalarLast() ? new Quaternion(q.x(), q.y(), q.z(), q.w()) : q;
    }

    @ParameterizedTest
    @EnumSource(names = {"HAND", "FLIGHT", "BOAT"})
    void everyConventionIsFoundAndNamed(Scenario scenario) {
        for (Convention convention : Convention.ALL) {
            OwnAttitudeTest run = new OwnAttitudeTest();
            run.play(scenario, false, q -> written(q, convention), run.own, e -> {});
            Reference reference = run.own.reference();
            assertThat(reference.words()).contains("as " + convention.words()).doesNotContain("too little");
            assertThat(reference.compare(run.truth, NONE).total().worst()).isLessThan(0.01);
        }
    }

    @Test
    void aStillBoardLeavesTheConventionInDoubt() {
        play(Scenario.REST, false, q -> Quaternion.IDENTITY, own, e -> {});
        assertThat(own.reference().words()).contains("too little to rule out");
    }

    @Test
    void aQuaternionOfSomeOtherBodyFitsNoConvention() {
        play(Scenario.HAND, false, q -> Poses.degrees(0, 0, 180).times(q).times(Poses.degrees(90, 0, 0)), own, e -> {});
        assertThatThrownBy(own::reference).hasMessageContaining("fits no convention");
    }

    @Test
    void aStatedAttitudeIsBelievedAndItsFaultIsShown() {
        SelfCheck check = new SelfCheck(own);
        play(
                Scenario.HAND,
                true,
                q -> Poses.degrees(20, 0, 0).times(Poses.degrees(0, 9, 0)).times(q),
                own,
                check);
        Match match = check.match(NONE, 0);
        assertThat(match.comparison().tilt().rms()).isCloseTo(9, within(1.0));
        assertThat(match.comparison().offsets().heading()).isZero();
        assertThat(match.comparison().heading().rms()).isGreaterThan(10);
        assertThat(String.join("\n", match.notes())).contains("horizons disagree", "Left out");
    }

    @Test
    void aReportDrawsBoth(@TempDir Path folder) {
        RecordedFlight recorded = RecordedFlight.whole(Log.file("a.ulg"), PipelineSettings.DEFAULTS);
        Report report = new Report(new Provenance(recorded, Reporting.AVIATION, null, "test"), tally, null, null);
        play(Scenario.HAND, true, q -> q, report.tap(), report);
        report.page(NONE, Notices.NONE).write(folder.resolve("a.html"));
        assertThat(folder.resolve("a.html"))
                .content()
                .contains("horizons agree", "\"the log's own\":[", "\"Plumbline\":[");
    }
}

package dev.plumbline.cli;

import dev.plumbline.calibration.CalibrationStep;
import dev.plumbline.calibration.Fit;
import dev.plumbline.calibration.MagFit;
import dev.plumbline.calibration.Profile;
import dev.plumbline.calibration.Readings;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.input.Board;
import dev.plumbline.input.Problem;
import dev.plumbline.input.Problem.Lack;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.input.SampleSink;
import dev.plumbline.input.Tally;
import dev.plumbline.input.file.Log;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Words;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers one step's readings, from a log or with prompts from a port. */
final class CalibrationSession implements SampleSink {
    private static final Terminal TERMINAL = Terminal.STANDARD_ERROR;

    private final CalibrationStep step;
    private final boolean levelOnly;
    private final Profile profile;
    private final Readings readings = new Readings();
    private final Tally tally = new Tally();
    private Mounting mounting = Mounting.FLU;
    private String chip = "";
    private boolean compassAxesUnknown;
    private boolean timed = true;
    private double judgedAt;
    private CalibrationStep.Progress progress = new CalibrationStep.Progress(false, "");

    CalibrationSession(CalibrationStep step, boolean levelOnly, Profile profile) {
        this.step = step;
        this.levelOnly = levelOnly;
        this.profile = profile;
    }

    @Override
    public void onPlan(ReadingPlan plan) {
        mounting = plan.mounting();
        boolean needsGyro =
                step == CalibrationStep.GYRO || step == CalibrationStep.TEMPERATURE || step == CalibrationStep.NOISE;
        // A profile in the wrong unit would be worse than none.
        Set<Lack> fatal = needsGyro
                ? Set.of(Lack.ACCEL_UNIT, Lack.GRAVITY, Lack.GYRO, Lack.GYRO_UNIT, Lack.GYRO_SCALE)
                : Set.of(Lack.ACCEL_UNIT, Lack.GRAVITY);
        if (plan.lacks(Lack.COLUMNS)) {
            TERMINAL.say(
                    "there is no header, so the columns above are a guess from their numbers; if it is wrong, give --columns");
        }
        for (Problem problem : plan.problems()) {
            if (!Collections.disjoint(problem.lacks(), fatal)) {
                throw Failure.of(problem.words());
            }
        }
        timed &= !plan.lacks(Lack.TIMES);
    }

    @Override
    public void onBoard(Board board) {
        chip = board.chip();
        compassAxesUnknown = board.compassAxesUnknown() && profile.calibration().mag() == null;
        profile.requireChip(chip);
    }

    @Override
    public void onSample(ImuSample sample) {
        readings.add(sample);
    }

    void read(Log log, ReadingOptions options) {
        RawInput.readLog(log, options, tally, TERMINAL, this, readings::seconds, () -> hasEnough(Double.NaN));
    }

    /** For that many seconds, or with NaN until the step has enough. */
    void listen(String port, @Nullable String baud, ReadingOptions options, double seconds) {
        TERMINAL.say(step.prompt());
        RawInput.readPort(port, baud, options, tally, this, () -> hasEnough(seconds));
    }

    private boolean hasEnough(double seconds) {
        if (readings.seconds() - judgedAt > Math.max(0.5, readings.size() / 40_000.0)) {
            judgedAt = readings.seconds();
            CalibrationStep.Progress now = step.progress(readings, profile.calibration(), levelOnly);
            if (!now.advice().equals(progress.advice()) && !now.advice().isEmpty()) {
                TERMINAL.say(now.advice());
            }
            progress = now;
            TERMINAL.show(Words.format("%.0f s", judgedAt));
        }
        return Double.isNaN(seconds) ? progress.done() : readings.seconds() >= seconds;
    }

    Fit fit(@Nullable Mounting given, String givenChip) {
        if (readings.size() == 0) {
            throw Failure.of("no samples came; check the input with 'plumbline inspect'");
        }
        if (step == CalibrationStep.MAG && compassAxesUnknown && !MagFit.isTumble(readings, profile.calibration())) {
            throw Failure.of(
                    "level circles cannot show a separate compass's axes; turn both boards every way together, or give --mag-axes");
        }
        String name = chip.isEmpty() ? givenChip : chip;
        profile.requireChip(name);
        Calibration known =
                name.isEmpty() ? profile.calibration() : profile.calibration().withChip(name);
        return step.fit(
                readings,
                new CalibrationStep.Context(known, Objects.requireNonNullElse(given, mounting), timed, levelOnly));
    }
}

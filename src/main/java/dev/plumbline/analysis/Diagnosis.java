package dev.plumbline.analysis;

import dev.plumbline.estimation.Reason;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.input.Channel;
import dev.plumbline.input.InputFault;
import dev.plumbline.input.Problem;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.input.judge.CompassReadings;
import dev.plumbline.input.judge.Excerpt;
import dev.plumbline.input.judge.Judge;
import dev.plumbline.input.judge.Judgement;
import dev.plumbline.input.judge.Proposal;
import dev.plumbline.output.Vibration;
import dev.plumbline.support.Statistics;
import dev.plumbline.support.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What is wrong with a surveyed log, each thing with its cure. */
final class Diagnosis {
    private static final double LEAST_HERTZ = 9.5;

    /** More turning than this between samples, in radians, is not being followed. */
    private static final double MOST_TURN_A_STEP = 0.5;

    /** The share of the field that an offset may be, and its size may swing by, on a compass that needs no calibration. */
    private static final double MOST_IRON = 0.2;

    private static final String FAILED = "_failed";

    private final Survey survey;
    private final ReadingPlan plan;
    private final double hertz;
    private final List<Finding> findings = new ArrayList<>();

    private Diagnosis(Survey survey, ReadingPlan plan, double hertz) {
        this.survey = survey;
        this.plan = plan;
        this.hertz = hertz;
    }

    /** {@code hertz} is NaN for a log with no times. */
    static List<Finding> of(Survey survey, ReadingPlan plan, double hertz) {
        return new Diagnosis(survey, plan, hertz).examine();
    }

    private List<Finding> examine() {
        survey.tally.mistakes().forEach(mistake -> findings.add(new Finding("firmware", mistake.words())));
        plan.problems().forEach(problem -> findings.add(new Finding(kind(problem), problem.words())));
        if (!survey.lacks(ReadingPlan.Trait.NO_ACCEL)) {
            checkGravity();
            if (!survey.lacks(ReadingPlan.Trait.NO_GYRO)
                    && !Double.isNaN(hertz)
                    && plan.problems().isEmpty()) {
                checkGyro();
            }
            checkCompass();
        }
        checkStream();
        return List.copyOf(findings);
    }

    private static String kind(Problem problem) {
        return switch (Collections.max(problem.lacks())) {
            case GRAVITY -> "no_gravity";
            case GYRO -> "no_gyro";
            case GYRO_SCALE -> "gyro_scale";
            case GYRO_AXES -> "gyro_axes";
            default -> "needs_flags";
        };
    }

    /** The judge saw only the head, and took the user's word. Here it has all that was kept, as it was read. */
    private void checkGyro() {
        Judgement judgement = Judge.of(
                new Excerpt(survey.kept),
                Proposal.inSiUnits(Set.of(Channel.T, Channel.GX, Channel.AX)),
                ReadingOptions.NONE);
        double times = judgement.scales().gyro().factor();
        judgement.problems().stream()
                .filter(problem -> kind(problem).startsWith("gyro"))
                .forEach(problem -> findings.add(new Finding(kind(problem), problem.words())));
        add(
                times != 1 && judgement.problems().isEmpty(),
                "gyro_scale",
                "the gyro's unit is degrees, not radians: add --gyro-unit deg/s");
    }

    private void checkCompass() {
        Excerpt excerpt = new Excerpt(survey.kept);
        List<Vector3> fields = excerpt.vectors(Channel.MX);
        if (fields.size() < 20) {
            return;
        }
        double size = Excerpt.size(fields);
        double swing = (Statistics.quantile(fields.stream().mapToDouble(Vector3::norm), 0.95)
                        - Statistics.quantile(fields.stream().mapToDouble(Vector3::norm), 0.05))
                / size;
        boolean offset = swing > MOST_IRON
                && CompassReadings.sphere(fields)
                        .filter(s -> s.centre().norm() > MOST_IRON * s.radius())
                        .isPresent();
        add(
                swing > 1.5 * MOST_IRON || size < 18 || size > 75 || offset,
                "compass_calibration",
                Words.format(
                        "the field reads %.0f uT and varies by %.0f %%, where the Earth's is a steady 22 to 67; the compass needs calibration "
                                + "(plumbline calibrate mag), or is near iron",
                        size, 100 * swing));
        AxisMap axes = CompassReadings.axes(excerpt, AxisMap.SAME);
        add(
                !axes.equals(AxisMap.SAME),
                "compass_axes",
                "the compass's axes differ from the gyro's; add --mag-axes " + axes.after(plan.magAxes()));
    }

    private void checkGravity() {
        double g = survey.gravity() / ImuSample.GRAVITY;
        if ((g < 0.6 || g > 3) && !plan.lacks(Problem.Lack.GRAVITY, Problem.Lack.ACCEL_UNIT)) {
            findings.add(new Finding(
                    "no_gravity",
                    Words.format(
                            "the accelerometer's median size is %.2f g; check --accel-unit, and that gravity has not been removed",
                            g)));
        }
    }

    private void checkStream() {
        long samples = survey.tally.samples();
        double rate = Statistics.quantile(
                survey.kept.stream()
                        .mapToDouble(row -> Excerpt.vector(row, Channel.GX).norm()),
                0.99);
        add(
                hertz < LEAST_HERTZ || (hertz < 50 && rate / hertz > MOST_TURN_A_STEP),
                "low_rate",
                Words.format("%.1f samples a second is too slow to follow the motion; %s", hertz, plan.faster()));
        checkHealth();
        add(
                survey.gyroClipped > 0,
                "gyro_clipped",
                "the gyro is clipped in " + Words.count(survey.gyroClipped, "sample") + "; set a wider range");
        add(
                survey.accelClipped > 0,
                "accel_clipped",
                "the accelerometer is clipped in " + Words.count(survey.accelClipped, "sample")
                        + "; set a wider range, or damp the mount");
        add(
                survey.longestGap > 0.25 || survey.gaps() > samples / 200,
                "gaps",
                Words.format(
                        "%s, the longest %.3g s; the attitude is in doubt after each, so keep the logger from pausing, or split the runs",
                        Words.count(survey.gaps(), "gap"), survey.longestGap));
        long damaged = survey.tally.faults(InputFault.DAMAGED_RECORDING);
        add(
                damaged > 0,
                "damaged",
                "the recording is cut or damaged in " + Words.count(damaged, "place")
                        + ", and each is a gap; all that is sound was read. After a power cut that is normal at its end; otherwise check the card");
        add(
                survey.runs > 1,
                "restarts",
                "time starts again, so there are " + survey.runs + " runs; each is aligned afresh, or split the file");
        add(
                survey.bad() - damaged > 1 + samples / 1000,
                "bad_rows",
                "input was skipped (" + survey.tally.summary()
                        + "); it was damaged on its way from the board, as by a noisy line or a wrong baud rate");
    }

    private void checkHealth() {
        String axes = survey.reasons.keySet().stream()
                .map(Reason::word)
                .filter(word -> word.endsWith(FAILED))
                .map(word -> word.replace(FAILED, ""))
                .collect(Collectors.joining(", "));
        add(
                survey.reasons.containsKey(Reason.STUCK),
                "stuck",
                "the sensor is stuck" + (axes.isEmpty() ? "" : " in " + axes) + ", repeating one reading, for "
                        + samples(Reason.STUCK)
                        + "; check its wiring and reset it, or add --noiseless for a synthetic log");
        for (Reason reason : List.of(Reason.GARBLED, Reason.WRONG_RANGE)) {
            add(
                    survey.reasons.containsKey(reason),
                    reason.word(),
                    reason.word() + " for " + samples(reason) + ". " + reason.explanation());
        }
        Vibration vibration = survey.vibration(hertz);
        add(vibration.grade() == Vibration.Grade.TOO_ROUGH, "vibration", vibration.cause());
    }

    private String samples(Reason reason) {
        return Words.count(survey.reasons.getOrDefault(reason, 0L), "sample");
    }

    private void add(boolean holds, String kind, String words) {
        if (holds) {
            findings.add(new Finding(kind, words));
        }
    }
}

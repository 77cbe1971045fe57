package dev.plumbline.analysis;

import dev.plumbline.estimation.Reason;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.input.InputFault;
import dev.plumbline.input.Problem;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.support.Statistics;
import dev.plumbline.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What is wrong with a surveyed log, each thing with its cure. */
final class Diagnosis {
    private static final double LEAST_HERTZ = 9.5;

    /** More turning than this between samples, in radians, is not being followed. */
    private static final double MOST_TURN_A_STEP = 0.5;

    /** A gyro's noise matters above this, deg/s/√Hz. It can be told from quick motion only at this rate or more. */
    private static final double MOST_GYRO_NOISE = 0.3;

    private static final double LEAST_HERTZ_FOR_NOISE = 40;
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
            if (!survey.lacks(ReadingPlan.Trait.NO_GYRO) && !Double.isNaN(hertz)) {
                AxisDoctor.gyro(survey.kept).ifPresent(findings::add);
            }
            findings.addAll(AxisDoctor.compass(survey.kept, plan.magAxes()));
        }
        checkStream();
        return List.copyOf(findings);
    }

    private static String kind(Problem problem) {
        return problem.lacks().contains(Problem.Lack.GRAVITY)
                ? "no_gravity"
                : problem.lacks().contains(Problem.Lack.GYRO) ? "no_gyro" : "needs_flags";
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
                survey.kept.stream().mapToDouble(k -> k.point().gyro().norm()), 0.99);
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
        double noise = Math.toDegrees(survey.noise.worstGyroAxis());
        add(
                hertz >= LEAST_HERTZ_FOR_NOISE && noise > MOST_GYRO_NOISE,
                "vibration",
                Words.format(
                        "the gyro's noise floor is %.2f deg/s/rtHz, where a chip's own is about 0.01, and that alone turns the attitude by %.1f deg in a minute; it is vibration that has aliased, so damp the mount, or switch on the chip's low-pass filter and sample faster",
                        noise, noise * Math.sqrt(60)));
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

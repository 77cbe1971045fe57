package dev.plumbline.analysis;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.protocol.Fault;
import dev.plumbline.protocol.ReadingPlan;
import dev.plumbline.support.Failure;
import dev.plumbline.support.JsonText;
import dev.plumbline.support.Statistics;
import dev.plumbline.support.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** What a survey of a log comes to: its facts, and what is wrong with it. */
public final class Inspection {
    private static final double LEAST_HERTZ = 9.5;

    /** More turning than this between samples, in radians, is not being followed. */
    private static final double MOST_TURN_A_STEP = 0.5;

    private final Survey survey;
    private final ReadingPlan plan;
    private final List<Finding> findings = new ArrayList<>();
    private final double hertz;

    /** {@code rateGiven} says that the user supplied the times. */
    public Inspection(Survey survey, boolean rateGiven) {
        if (survey.plan == null || survey.tally.samples() == 0) {
            throw Failure.of("no samples came (" + survey.tally.summary() + "); check the board, --baud and --columns");
        }
        this.survey = survey;
        plan = survey.plan;
        boolean untimed = !rateGiven && plan.problems().stream().anyMatch(problem -> problem.contains("--rate"));
        hertz = untimed ? Double.NaN : survey.hertz();
        plan.problems().forEach(problem -> findings.add(new Finding(kind(problem), problem)));
        if (!survey.lacks(ReadingPlan.Trait.NO_ACCEL)) {
            checkGravity();
            if (!survey.lacks(ReadingPlan.Trait.NO_GYRO) && !untimed) {
                AxisDoctor.gyro(survey.kept).ifPresent(findings::add);
            }
            findings.addAll(AxisDoctor.compass(survey.kept));
        }
        checkStream();
    }

    private static String kind(String problem) {
        return problem.contains("gravity has been removed")
                ? "no_gravity"
                : problem.startsWith("there is no gyro") ? "no_gyro" : "needs_flags";
    }

    public List<Finding> findings() {
        return findings;
    }

    private double gravity() {
        return survey.lacks(ReadingPlan.Trait.NO_ACCEL)
                ? Double.NaN
                : Statistics.median(
                        survey.kept.stream().mapToDouble(k -> k.point().accel().norm()));
    }

    private void checkGravity() {
        double g = gravity() / ImuSample.GRAVITY;
        if ((g < 0.6 || g > 3) && plan.problems().stream().noneMatch(problem -> problem.contains("gravity"))) {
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
        add(
                survey.stuck > 0,
                "stuck",
                "the sensor is stuck, repeating one reading, for " + Words.count(survey.stuck, "sample")
                        + "; check its wiring and reset it, or add --noiseless for a synthetic log");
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
                survey.longestGap > 0.25 || survey.gaps > samples / 200,
                "gaps",
                Words.format(
                        "%s, the longest %.3g s; the attitude is in doubt after each, so keep the logger from pausing, or split the runs",
                        Words.count(survey.gaps, "gap"), survey.longestGap));
        add(
                survey.runs > 1,
                "restarts",
                "time starts again, so there are " + survey.runs + " runs; each is aligned afresh, or split the file");
        add(
                bad() > 1 + samples / 1000,
                "bad_rows",
                "input was skipped (" + survey.tally.summary() + "); check the cable and the baud rate");
    }

    private long bad() {
        return Stream.of(Fault.values()).mapToLong(survey.tally::faults).sum();
    }

    private void add(boolean holds, String kind, String words) {
        if (holds) {
            findings.add(new Finding(kind, words));
        }
    }

    private double still(ToDoubleFunction<Survey.Still> part) {
        return Statistics.median(survey.stills.stream().mapToDouble(part));
    }

    private List<Double> bias() {
        double unit = survey.lacks(ReadingPlan.Trait.NO_GYRO) ? Double.NaN : Math.toDegrees(1);
        return List.of(
                unit * still(s -> s.gyro().x()),
                unit * still(s -> s.gyro().y()),
                unit * still(s -> s.gyro().z()));
    }

    private double jitter() {
        return Math.sqrt(survey.steps()
                .filter(step -> step < 3.5 / hertz)
                .map(step -> Math.pow(step - 1 / hertz, 2))
                .average()
                .orElse(Double.NaN));
    }

    public String json() {
        return JsonText.of(JsonText.object(
                "reading", survey.tally.reading(),
                "samples", survey.tally.samples(),
                "seconds", Double.isNaN(hertz) ? Double.NaN : survey.seconds,
                "rate", hertz,
                "jitter", jitter(),
                "gaps", survey.gaps,
                "runs", survey.runs,
                "bad_rows", bad(),
                "gravity", gravity(),
                "gyro_bias", bias(),
                "gyro_noise", Math.toDegrees(still(Survey.Still::gyroNoise)),
                "accel_noise", still(Survey.Still::accelNoise),
                "gyro_clipped", survey.gyroClipped,
                "accel_clipped", survey.accelClipped,
                "findings",
                        findings.stream()
                                .map(f -> JsonText.object("kind", f.kind(), "text", f.words()))
                                .toList()));
    }

    /** Names and values, in plain words. */
    public Map<String, String> facts() {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Format", survey.tally.reading());
        facts.put(
                "Samples",
                survey.tally.samples() + (Double.isNaN(hertz) ? "" : Words.format(" over %.1f s", survey.seconds)));
        facts.put(
                "Rate",
                Double.isNaN(hertz) ? "not recorded" : Words.format("%.1f Hz, jitter %.2f ms", hertz, 1000 * jitter()));
        facts.put(
                "Gaps",
                survey.gaps == 0 ? "none" : Words.format("%d, the longest %.3g s", survey.gaps, survey.longestGap));
        facts.put("Bad rows", bad() == 0 ? "none" : survey.tally.summary().replaceFirst(".*?; ", ""));
        facts.put(
                "Gravity",
                Double.isNaN(gravity()) ? "no accelerometer" : Words.format("%.3f m/s2 (median size)", gravity()));
        facts.put(
                "Rest bias",
                Double.isNaN(bias().get(0))
                        ? "not known: no gyro at rest"
                        : Words.format("%.2f, %.2f, %.2f deg/s", bias().toArray()));
        facts.put(
                "Noise",
                survey.stills.isEmpty()
                        ? "not known: never at rest"
                        : Words.format(
                                "gyro %.3f deg/s, accelerometer %.3f m/s2",
                                Math.toDegrees(still(Survey.Still::gyroNoise)), still(Survey.Still::accelNoise)));
        facts.put(
                "Clipping",
                survey.gyroClipped + survey.accelClipped == 0
                        ? "none"
                        : "gyro " + survey.gyroClipped + ", accelerometer " + survey.accelClipped + " samples");
        return facts;
    }

    public String text() {
        StringBuilder text = new StringBuilder();
        facts().forEach((name, value) -> text.append(Words.format("%-10s %s\n", name, value)));
        text.append(findings.isEmpty() ? "\nNothing to report.\n" : "\nFindings\n");
        findings.forEach(finding -> text.append("- ").append(finding.words()).append('\n'));
        return text.toString();
    }
}

package dev.plumbline.analysis;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.input.Problem;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.output.Vibration;
import dev.plumbline.support.Failure;
import dev.plumbline.support.JsonText;
import dev.plumbline.support.Statistics;
import dev.plumbline.support.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** What a survey of a log comes to: its facts, and what is wrong with it. */
public final class Inspection {
    private final Survey survey;
    private final List<Finding> findings;
    private final double hertz;

    /** {@code rateGiven} says that the user supplied the times. */
    public Inspection(Survey survey, boolean rateGiven) {
        if (survey.plan == null || survey.tally.samples() == 0) {
            throw Failure.of("no samples came (" + survey.tally.summary() + "); "
                    + survey.tally.cureForNoSamples("check the board, --baud and --columns"));
        }
        this.survey = survey;
        ReadingPlan plan = survey.plan;
        boolean untimed = !rateGiven && plan.lacks(Problem.Lack.TIMES);
        hertz = untimed ? Double.NaN : survey.hertz();
        findings = Diagnosis.of(survey, plan, hertz);
    }

    /** NaN for a log with no times. */
    double hertz() {
        return hertz;
    }

    public List<Finding> findings() {
        return findings;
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

    /** The gyro's reading at rest, in degrees a second about the sensor's own axes; NaN if it never rested. */
    Vector3 restBias() {
        List<Double> bias = bias();
        return new Vector3(bias.get(0), bias.get(1), bias.get(2));
    }

    private List<Double> floor(int first, double unit) {
        return IntStream.range(first, first + 3)
                .mapToObj(axis -> unit * survey.noise.median(axis))
                .toList();
    }

    private double jitter() {
        return Math.sqrt(survey.steps()
                .filter(step -> step < 3.5 / hertz)
                .map(step -> Math.pow(step - 1 / hertz, 2))
                .average()
                .orElse(Double.NaN));
    }

    public String json() {
        return JsonText.of(fields());
    }

    /** What {@link #json} holds. */
    public Map<String, Object> fields() {
        return JsonText.object(
                "reading",
                survey.tally.reading(),
                "samples",
                survey.tally.samples(),
                "seconds",
                Double.isNaN(hertz) ? Double.NaN : survey.seconds,
                "rate",
                hertz,
                "jitter",
                jitter(),
                "gaps",
                survey.gaps(),
                "runs",
                survey.runs,
                "bad_rows",
                survey.bad(),
                "gravity",
                survey.gravity(),
                "gyro_bias",
                bias(),
                "gyro_noise",
                Math.toDegrees(still(Survey.Still::gyroNoise)),
                "accel_noise",
                still(Survey.Still::accelNoise),
                "gyro_noise_floor",
                floor(0, Math.toDegrees(1)),
                "accel_noise_floor",
                floor(3, 1),
                "gyro_clipped",
                survey.gyroClipped,
                "accel_clipped",
                survey.accelClipped,
                "vibration",
                Words.of(survey.vibration(hertz).grade()),
                "findings",
                findings.stream()
                        .map(f -> JsonText.object("kind", f.kind(), "text", f.words()))
                        .toList());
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
                survey.gaps() == 0 ? "none" : Words.format("%d, the longest %.3g s", survey.gaps(), survey.longestGap));
        facts.put(
                "Bad rows", survey.bad() == 0 ? "none" : survey.tally.summary().replaceFirst(".*?; ", ""));
        facts.put(
                "Gravity",
                Double.isNaN(survey.gravity())
                        ? "no accelerometer"
                        : Words.format("%.3f m/s2 (median size)", survey.gravity()));
        facts.put(
                "Rest bias",
                Double.isNaN(bias().get(0))
                        ? "not known: no gyro at rest"
                        : Words.format("%.2f, %.2f, %.2f deg/s about the sensor's x, y, z", bias().toArray()));
        facts.put(
                "Noise",
                survey.stills.isEmpty()
                        ? "not known: never at rest"
                        : Words.format(
                                "gyro %.3f deg/s, accelerometer %.3f m/s2",
                                Math.toDegrees(still(Survey.Still::gyroNoise)), still(Survey.Still::accelNoise)));
        facts.put(
                "Floor",
                Double.isNaN(survey.noise.median(0))
                        ? "not known: too short"
                        : Words.format(
                                        "gyro %.3f, %.3f, %.3f deg/s/rtHz",
                                        floor(0, Math.toDegrees(1)).toArray())
                                + Words.format(
                                        ", accelerometer %.4f, %.4f, %.4f m/s2/rtHz",
                                        floor(3, 1).toArray()));
        facts.put(
                "Clipping",
                survey.gyroClipped + survey.accelClipped == 0
                        ? "none"
                        : "gyro " + survey.gyroClipped + ", accelerometer " + survey.accelClipped + " samples");
        Vibration vibration = survey.vibration(hertz);
        facts.put(
                "Vibration",
                vibration.grade() == Vibration.Grade.TOO_ROUGH ? "too rough; see the findings" : vibration.words());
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

package dev.plumbline.input.binary;

import dev.plumbline.framing.Decoder;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.input.Scales;
import dev.plumbline.input.judge.Excerpt;
import dev.plumbline.input.judge.Judge;
import dev.plumbline.input.judge.Judgement;
import dev.plumbline.input.judge.Proposal;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Statistics;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * How the chosen IMU's numbers are taken. An autopilot is believed. A robot's drivers often stray from what ROS
 * prescribes, so the {@link Judge} is asked about its first readings.
 *
 * @param eastNorthUp whether the IMU's own orientation agrees with its accelerometer about which way is up
 */
record ImuReading(Scales scales, Mounting mounting, boolean eastNorthUp, Optional<Judgement> judgement) {
    /** The cosine of the most by which an orientation's up may differ from the accelerometer's, on average. */
    private static final double AGREEMENT = 0.8;

    static ImuReading of(Series imu, LogFacts facts, ReadingOptions options) {
        Scales prescribed = options.over(new Scales(
                Unit.SECONDS, Unit.RADIANS_PER_SECOND, Unit.METRES_PER_SECOND2, facts.compassUnit(), AxisMap.SAME));
        if (facts.isAutopilot()) {
            return new ImuReading(prescribed, facts.mounting(), false, Optional.empty());
        }
        List<double[]> rows =
                IntStream.range(0, imu.size()).mapToObj(i -> row(imu, i)).toList();
        String cure = " readings; choose a topic of raw readings with --sensor";
        for (Channel first : List.of(Channel.GX, Channel.AX)) {
            if (rows.stream()
                    .noneMatch(
                            row -> Excerpt.vector(row, first).norm() >= (first == Channel.GX ? 0 : Double.MIN_VALUE))) {
                throw Failure.of(Choice.printable(imu.name) + " has no "
                        + (first == Channel.GX ? "gyro" : "accelerometer") + cure);
            }
        }
        Judgement judgement =
                Judge.of(new Excerpt(rows), Proposal.inSiUnits(Set.of(Channel.T, Channel.GX, Channel.AX)), options);
        return new ImuReading(
                new Scales(
                        Unit.SECONDS,
                        judgement.scales().gyro(),
                        judgement.scales().accel(),
                        prescribed.mag(),
                        prescribed.magAxes()),
                mounting(imu.frame, facts),
                Statistics.median(IntStream.range(0, imu.size()).mapToDouble(i -> upwards(imu, i))) > AGREEMENT,
                Optional.of(judgement));
    }

    private static double[] row(Series imu, int index) {
        double[] row = Excerpt.emptyRow();
        row[Channel.T.ordinal()] = imu.time(index);
        for (int axis = 0; axis < 3; axis++) {
            row[Channel.GX.ordinal() + axis] = imu.get(index, LogMessage.VECTOR + axis);
            row[Channel.AX.ordinal() + axis] = imu.get(index, LogMessage.ACCEL + axis);
        }
        return row;
    }

    /** ROS marks the two exceptions to its forward-left-up by the ending of the frame's name. */
    private static Mounting mounting(String frame, LogFacts facts) {
        if (frame.matches(".*_optical(_frame)?")) {
            return Mounting.parse("rdf");
        }
        return frame.matches(".*_(ned|frd)") ? Mounting.FRD : facts.mounting();
    }

    /** The share of the specific force that the orientation turns onto the world's z axis. */
    private static double upwards(Series imu, int i) {
        double w = imu.get(i, LogMessage.ROTATION);
        double x = imu.get(i, LogMessage.ROTATION + 1);
        double y = imu.get(i, LogMessage.ROTATION + 2);
        double z = imu.get(i, LogMessage.ROTATION + 3);
        Vector3 force = Excerpt.vector(row(imu, i), Channel.AX);
        return new Vector3(2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)).dot(force) / force.norm();
    }

    /** Tells the pipeline, and so the user, how the log will be read. */
    ReadingPlan plan(Series imu, List<Series> imus, List<Series> companions, LogFacts facts) {
        StringBuilder words = new StringBuilder(facts.format());
        if (facts.vehicle() != Vehicle.UNSTATED) {
            words.append(" of ").append(facts.vehicle().words);
        }
        words.append(": ").append(Choice.names(List.of(imu), imus));
        List<Series> others = imus.stream().filter(other -> other != imu).toList();
        if (!others.isEmpty()) {
            words.append(imu.name.equals(facts.primary()) ? ", the primary IMU" : "")
                    .append(" (--sensor can choose ")
                    .append(Choice.names(others, imus))
                    .append(')');
        }
        words.append(", axes ").append(mounting.letters().orElseThrow());
        words.append(", gyro ").append(scales.gyro()).append(remark("gyro", "--gyro-unit " + scales.gyro()));
        words.append(", accelerometer ")
                .append(scales.accel())
                .append(remark("accelerometer", "--accel-unit " + scales.accel()));
        companions.forEach(series -> words.append("; ").append(series.source()));
        return ReadingPlan.of("log", words.toString(), out -> Decoder.NONE)
                .mounted(mounting)
                .timed(judgement.map(Judgement::clock).orElse(ReadingPlan.Clock.EXACT), facts.faster())
                .with(Set.of(), judgement.map(Judgement::problems).orElse(List.of()))
                .doubting(judgement.map(Judgement::gyroRivals).orElse(List.of()), AxisMap.SAME)
                .moving(facts.vehicle().motion);
    }

    /** The judge's remark on that sensor, if it has made one. */
    private String remark(String sensor, String flag) {
        return judgement.stream()
                .flatMap(found -> found.findings().stream())
                .filter(finding -> finding.startsWith(sensor) && finding.endsWith(")"))
                .map(finding ->
                        finding.substring(finding.indexOf(" ("), finding.length() - 1) + "; as with " + flag + ")")
                .findFirst()
                .orElse("");
    }
}

package dev.plumbline.input.binary;

import dev.plumbline.framing.Decoder;
import dev.plumbline.input.ReadingPlan;
import java.util.List;
import java.util.Set;

/** Tells the pipeline, and so the user, how a log will be read. */
final class Plans {
    private Plans() {}

    static ReadingPlan of(Series imu, List<Series> imus, List<Series> companions, LogFacts facts, Conventions how) {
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
        words.append(", axes ").append(how.mounting().letters().orElseThrow());
        words.append(", gyro ").append(how.gyro()).append(", accelerometer ").append(how.accel());
        companions.forEach(series -> words.append("; ").append(source(series)));
        return ReadingPlan.of("log", words.toString(), out -> Decoder.NONE)
                .mounted(how.mounting())
                .timed(how.clock(), facts.faster())
                .with(Set.of(), how.problems())
                .moving(facts.vehicle().motion);
    }

    static String source(Series series) {
        return series.kind.noun + " from " + Choice.printable(series.name);
    }
}

package dev.plumbline.input.binary;

import dev.plumbline.support.Failure;
import dev.plumbline.support.Words;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which of a log's series are read: one IMU, and one of each other kind. Two devices are never blended. */
final class Choice {
    private static final int MOST_NAMED = 12;

    private Choice() {}

    /** Whether {@code --sensor} names it: in full, without the leading slash, with its frame, or by its instance. */
    static boolean isNamed(Series imu, String sensor) {
        return sensor.equalsIgnoreCase(imu.name)
                || imu.name.equals("/" + sensor)
                || sensor.equals(imu.name + "@" + imu.frame)
                || imu.name.endsWith("[" + sensor + "]");
    }

    static Series imu(List<Series> imus, @Nullable String sensor, LogFacts facts) {
        if (imus.isEmpty()) {
            throw Failure.of(facts.withoutImu());
        }
        List<Series> wanted = imus.stream()
                .filter(imu -> sensor == null || isNamed(imu, sensor))
                .toList();
        if (sensor != null && wanted.isEmpty()) {
            throw Failure.of("it has no IMU " + Words.quote(sensor) + "; give --sensor one of " + names(imus, imus));
        }
        if (wanted.size() > 1 && !facts.isAutopilot()) {
            throw several(wanted);
        }
        return wanted.stream()
                .min(Comparator.comparing((Series imu) -> !imu.name.equals(facts.primary()))
                        .thenComparingInt(imu -> imu.rank))
                .orElseThrow();
    }

    static Failure several(List<Series> imus) {
        return Failure.of("it holds several IMUs, " + names(imus, imus) + "; choose one with --sensor NAME");
    }

    /** A compass is of use only if it shares the IMU's axes. */
    static boolean suits(Series other, Series imu) {
        return other.kind != Series.Kind.COMPASS
                || other.frame.isEmpty()
                || imu.frame.isEmpty()
                || other.frame.equals(imu.frame);
    }

    /** The best ranked, and of equals the one whose topic lies nearest the IMU's. */
    static Optional<Series> companion(List<Series> all, Series.Kind kind, Series imu) {
        return all.stream()
                .filter(other -> other.kind == kind && suits(other, imu))
                .min(Comparator.comparingInt((Series other) -> other.rank)
                        .thenComparingInt(other -> -Arrays.mismatch(other.name.toCharArray(), imu.name.toCharArray())));
    }

    /** As {@code --sensor} takes them. Devices that share a topic are told apart by their frames. */
    static String names(List<Series> some, List<Series> all) {
        return some.stream()
                        .limit(MOST_NAMED)
                        .map(one -> all.stream().anyMatch(other -> other != one && other.name.equals(one.name))
                                ? one.name + "@" + one.frame
                                : one.name)
                        .map(Choice::printable)
                        .collect(Collectors.joining(", "))
                + (some.size() > MOST_NAMED ? " and more" : "");
    }

    static String printable(String name) {
        return name.replaceAll("\\p{C}", "?");
    }
}

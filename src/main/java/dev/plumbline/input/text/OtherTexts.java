package dev.plumbline.input.text;

import dev.plumbline.support.Failure;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Text that gives no readings though people expect it to, and what to tell them. */
final class OtherTexts {
    /** The Razor AHRS firmware, and the like. */
    private static final Pattern ANGLES =
            Pattern.compile("(?i)\\W*(ypr|euler|orientation|quat|yaw|pitch|roll|heading|angle)[^\\d-]{0,20}-?\\d.*");

    /** By how the text starts. */
    private static final List<Map.Entry<String, String>> FILES = List.of(
            Map.entry(
                    "version https://git-lfs",
                    "it is a Git LFS pointer, and not the log itself; fetch that with 'git lfs pull'"),
            Map.entry(
                    "<!doctype html|<html", "it is a web page; download the raw file, and not the page that shows it"),
            Map.entry(
                    "(<\\?xml[^>]*>\\s*)?<(gpx|kml|TrainingCenterDatabase)",
                    "it is a GPS track, which has no gyro or accelerometer; name the sensors' log"),
            Map.entry(
                    ".*gyr.*\\n.*\"[\\[(][-+.e\\d]+([, ]+[-+.e\\d]+){2}[\\])]\"",
                    "each sensor's three axes are in one cell; give each axis a column of its own"),
            Map.entry("<\\?xml", "it is XML, which is not read; export it as CSV"),
            Map.entry("\\{\\\\rtf", "it is a rich-text document; save it as plain text"),
            Map.entry(
                    "(.*\\n)?(\\$G[A-Z]{4},.*\\n){3}",
                    "it is NMEA from a GNSS receiver, which has no gyro or accelerometer; name the sensors' log, or give a receiver to --gnss"));

    private OtherTexts() {}

    /** Throws if the lines are of a known kind that holds no readings. */
    static void refuse(List<Line> lines) {
        String start = Makers.text(lines).stripLeading();
        for (Map.Entry<String, String> file : FILES) {
            if (Pattern.compile(file.getKey(), Pattern.CASE_INSENSITIVE)
                    .matcher(start)
                    .lookingAt()) {
                throw Failure.of(file.getValue());
            }
        }
        if (2
                        * lines.stream()
                                .filter(line -> ANGLES.matcher(line.text).matches())
                                .count()
                > lines.size()) {
            throw Failure.of("the board sends only angles, and Plumbline needs its raw gyro and accelerometer; "
                    + "switch it to raw output, or flash Plumbline's firmware");
        }
    }
}

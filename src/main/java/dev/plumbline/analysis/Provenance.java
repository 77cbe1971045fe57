package dev.plumbline.analysis;

import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.output.Reporting;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.recording.RecordedFlight;
import dev.plumbline.recording.SettingsText;
import dev.plumbline.support.Words;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a result was made from and with, so that it can be made again.
 *
 * @param profile the calibration file that the user named, if any
 */
public record Provenance(
        RecordedFlight recorded,
        Reporting reporting,
        @Nullable Path profile,
        String version) {
    /** One of the settings as a recording stores them. What was learned, and the day of the run, are no choices. */
    private static final Pattern SETTING = Pattern.compile("(?m)^(?!boards |date )(\\w+) = \\[\"(.*?)\"[,\\]]");

    /** Every setting in force, the defaults included. For a recording they are its own, with the flags on top. */
    String settings() {
        PipelineSettings settings = recorded.settings();
        List<String> parts = new ArrayList<>();
        SETTING.matcher(SettingsText.of(settings))
                .results()
                .forEach(found -> parts.add(found.group(1) + "=" + found.group(2)));
        if (settings.mounting() == null) {
            parts.add("mount=default");
        }
        parts.add("calibration="
                + (profile != null
                        ? profile
                        : settings.profile().calibration().equals(Calibration.NONE) ? "none" : "recorded"));
        parts.add("smooth=" + settings.smooth());
        parts.add("frame=" + Words.of(reporting.frame()));
        parts.add("euler=" + reporting.order().axes() + (reporting.order().intrinsic() ? "" : "-extrinsic"));
        return String.join("; ", parts);
    }

    /** The log's own date comes first, since a recorder's clock may never have been set. */
    Optional<Instant> start(Figures figures) {
        return figures.start().or(() -> Optional.ofNullable(recorded.recordedAt()));
    }

    String date(Figures figures) {
        return start(figures)
                .map(start -> start + (figures.start().isPresent() ? "" : ", by the recorder's clock"))
                .orElse("not in the log");
    }
}

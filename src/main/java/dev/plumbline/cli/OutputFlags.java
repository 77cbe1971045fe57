package dev.plumbline.cli;

import dev.plumbline.settings.HttpSettings;
import dev.plumbline.settings.OutputSettings;
import dev.plumbline.settings.TargetSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where live attitude goes. */
final class OutputFlags {
    @Option(
            names = "--udp",
            paramLabel = "URL",
            description = "Send to FORMAT://HOST[:PORT][?rate=HZ], with FORMAT json or gdl90. May be repeated.")
    private List<TargetSettings> targets = new ArrayList<>();

    @Option(
            names = "--http",
            paramLabel = "[HOST:]PORT|off",
            description = "Where to serve HTTP. Default: 127.0.0.1:8750, and off for replay.")
    private @Nullable HttpSettings http;

    @Mixin
    private ReportingFlags reporting = new ReportingFlags();

    /** Whether the user asked for any live output. */
    boolean anyAsked() {
        return !targets.isEmpty() || (http != null && http.endpoint() != null);
    }

    /** The flags, with these defaults for those that were not given. */
    OutputSettings settings(HttpSettings defaultHttp, List<TargetSettings> defaultTargets) {
        return new OutputSettings(
                targets.isEmpty() ? defaultTargets : targets,
                Objects.requireNonNullElse(http, defaultHttp),
                reporting.reporting());
    }
}

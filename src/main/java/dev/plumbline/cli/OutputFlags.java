package dev.plumbline.cli;

import dev.plumbline.daemon.HttpSettings;
import dev.plumbline.daemon.OutputSettings;
import dev.plumbline.output.TargetSettings;
import dev.plumbline.output.display.ForeFlightAnnouncement;
import dev.plumbline.support.Endpoint;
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
            description =
                    "Send to FORMAT://HOST[:PORT][?rate=HZ], with FORMAT json, gdl90, mavlink, flightgear, xatt, nmea, "
                            + "signalk, xcsoar or opentrack. May be repeated.")
    private List<TargetSettings> targets = new ArrayList<>();

    @Option(
            names = "--http",
            paramLabel = "[HOST:]PORT|off",
            description = "Where to serve HTTP. Default: 127.0.0.1:8750, and off for replay.")
    private @Nullable HttpSettings http;

    @Option(
            names = "--http-name",
            paramLabel = "NAME",
            description = "A further name that HTTP answers to, as behind a proxy. May be repeated.")
    private List<String> httpNames = new ArrayList<>();

    @Option(
            names = "--token",
            paramLabel = "TEXT",
            description = "What the page's buttons must present. Default: made up, when --http is not on loopback.")
    private @Nullable String token;

    @Option(
            names = "--discover",
            description = "Send gdl90 to each ForeFlight that announces itself on an attached network.")
    private boolean discover;

    @Option(names = "--discover-on", paramLabel = "HOST[:PORT]", description = "The same, listening only there.")
    private @Nullable String discoverOn;

    @Mixin
    private ReportingFlags reporting = new ReportingFlags();

    /** Whether the user asked for any live output. */
    boolean anyAsked() {
        return !targets.isEmpty() || discover || discoverOn != null || (http != null && http.endpoint() != null);
    }

    /** The flags, with these defaults for those that were not given. */
    OutputSettings settings(HttpSettings defaultHttp, List<TargetSettings> defaultTargets) {
        HttpSettings web = Objects.requireNonNullElse(http, defaultHttp);
        for (String name : httpNames) {
            web = Objects.requireNonNull(Parse.flag("--http-name", name, web::withName));
        }
        Endpoint discovery = Parse.flag(
                "--discover-on",
                discoverOn == null && discover ? "0.0.0.0" : discoverOn,
                text -> Endpoint.parse(text, ForeFlightAnnouncement.PORT));
        return new OutputSettings(
                targets.isEmpty() ? defaultTargets : targets,
                discovery,
                Objects.requireNonNullElse(Parse.flag("--token", token, web::withToken), web),
                reporting.reporting());
    }
}

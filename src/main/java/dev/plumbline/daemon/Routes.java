package dev.plumbline.daemon;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.plumbline.daemon.web.AttitudeStream;
import dev.plumbline.daemon.web.PageFiles;
import dev.plumbline.daemon.web.Reply;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.input.Tally;
import dev.plumbline.output.Broadcaster;
import dev.plumbline.output.LatestAttitude;
import dev.plumbline.output.Reporting;
import dev.plumbline.output.Target;
import dev.plumbline.output.display.JsonEncoder;
import dev.plumbline.support.Failure;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the web server answers. */
final class Routes {
    private static final String PROMETHEUS = "text/plain; version=0.0.4; charset=utf-8";

    private final LatestAttitude latest;
    private final Broadcaster broadcaster;
    private final @Nullable Controls controls;
    private final StatusReport report;
    private final @Nullable LiveSettings changes;
    private final Tally tally;
    private final List<Part> parts;
    private @Nullable Metrics metrics;
    private final AttitudeStream stream;
    private final JsonEncoder json;

    Routes(
            Instance instance,
            Tally tally,
            LatestAttitude latest,
            Broadcaster broadcaster,
            @Nullable Controls controls,
            AttitudeStream stream,
            List<Part> parts,
            Reporting reporting) {
        this.latest = latest;
        changes = instance.changes();
        this.broadcaster = broadcaster;
        this.stream = stream;
        this.controls = controls;
        report = new StatusReport(instance, tally, latest, broadcaster, controls, parts);
        this.parts = parts;
        this.tally = tally;
        json = new JsonEncoder(reporting);
    }

    Map<String, HttpHandler> pages() {
        Map<String, HttpHandler> pages = PageFiles.routes();
        pages.put(
                "/metrics",
                exchange -> Reply.send(exchange, 200, PROMETHEUS, metrics().scrape(broadcaster.targets(), parts)));
        pages.put("/health", this::health);
        pages.put("/status", exchange -> Reply.text(exchange, 200, report.text()));
        pages.put("/api/status", exchange -> Reply.send(exchange, 200, Reply.JSON, report.json() + "\n"));
        pages.put("/api/attitude", exchange -> Reply.send(exchange, 200, Reply.JSON, attitude()));
        pages.put("/api/stream", stream);
        pages.put("/api/clock", stream::tellClock);
        return pages;
    }

    Map<String, HttpHandler> actions() {
        Map<String, Supplier<String>> buttons = new HashMap<>(controls == null ? Map.of() : controls.actions());
        buttons.put("shut-down", () -> PowerOff.run(latest.read(new Estimate())));
        Map<String, HttpHandler> actions = new HashMap<>(Map.of("/api/recentre", this::recentre));
        buttons.forEach((name, action) -> actions.put("/api/" + name, exchange -> {
            try {
                Reply.text(exchange, 200, action.get());
            } catch (Failure refusal) {
                Reply.text(exchange, 409, refusal.reason());
            }
        }));
        return actions;
    }

    Map<String, HttpHandler> resources() {
        return changes == null
                ? Map.of()
                : Map.of(
                        "/api/settings",
                        new SettingsRoute(changes, latest, broadcaster),
                        "/api/flights",
                        new FlightsRoute(changes));
    }

    /** Built when first asked for, as Micrometer costs start-up time and memory that most users never need. */
    private synchronized Metrics metrics() {
        metrics = metrics == null ? new Metrics(tally, latest, stream) : metrics;
        return metrics;
    }

    private void health(HttpExchange exchange) throws IOException {
        Estimate estimate = latest.read(new Estimate());
        String reasons = estimate.reasons().stream().map(r -> " " + r.word()).collect(Collectors.joining());
        Reply.text(
                exchange,
                estimate.status().isUsable() ? 200 : 503,
                estimate.status().word() + reasons);
    }

    private synchronized String attitude() {
        return json.encode(latest.read(new Estimate())).toString();
    }

    private void recentre(HttpExchange exchange) throws IOException {
        boolean any = false;
        for (Target target : broadcaster.targets()) {
            any |= target.recentre();
        }
        Reply.text(
                exchange,
                any ? 200 : 409,
                any ? "This pose is now straight ahead." : "There is no opentrack target to re-centre.");
    }
}

package dev.plumbline.daemon;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.plumbline.estimation.core.Estimate;
import dev.plumbline.pipeline.LatestAttitude;
import dev.plumbline.protocol.Reporting;
import dev.plumbline.protocol.json.JsonEncoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.stream.Collectors;

/** What the web server answers. */
final class Routes {
    private static final String PROMETHEUS = "text/plain; version=0.0.4; charset=utf-8";

    private final LatestAttitude latest;
    private final Metrics metrics;
    private final JsonEncoder json;

    Routes(LatestAttitude latest, Metrics metrics, Reporting reporting) {
        this.latest = latest;
        this.metrics = metrics;
        this.json = new JsonEncoder(reporting);
    }

    Map<String, HttpHandler> table() {
        return Map.of(
                "/metrics", exchange -> WebServer.respond(exchange, 200, PROMETHEUS, metrics.scrape()),
                "/health", this::health,
                "/api/attitude", exchange -> WebServer.respond(exchange, 200, WebServer.JSON, attitude()));
    }

    private void health(HttpExchange exchange) throws IOException {
        Estimate estimate = latest.read(new Estimate());
        String reasons = estimate.reasons().stream().map(r -> " " + r.word()).collect(Collectors.joining());
        WebServer.respond(
                exchange,
                estimate.status().isUsable() ? 200 : 503,
                WebServer.TEXT,
                estimate.status().word() + reasons + "\n");
    }

    private synchronized String attitude() {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        json.attitude(latest.read(new Estimate()), (bytes, length) -> text.write(bytes, 0, length));
        return text.toString(StandardCharsets.US_ASCII);
    }
}

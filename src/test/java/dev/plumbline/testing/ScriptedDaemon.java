package dev.plumbline.testing;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.plumbline.daemon.web.PageFiles;
import dev.plumbline.daemon.web.Reply;
import dev.plumbline.daemon.web.WebServer;
import dev.plumbline.output.InstrumentField;
import dev.plumbline.support.Endpoint;
import dev.plumbline.support.JsonText;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** The real server and page, with whatever attitude and report a test wants. It reaches states that take a flight. */
public final class ScriptedDaemon implements AutoCloseable {
    private final long startNanos = System.nanoTime();
    private final Map<String, Object> event = new HashMap<>();
    private final Map<String, Object> report = new HashMap<>();
    private final WebServer server;
    private volatile boolean reporting = true;

    public ScriptedDaemon() {
        reset();
        Map<String, HttpHandler> pages = PageFiles.routes();
        pages.put("/api/stream", this::stream);
        pages.put("/api/clock", exchange -> Reply.send(exchange, 200, Reply.JSON, "{\"millis\":" + millis() + "}"));
        pages.put("/api/status", exchange -> Reply.send(exchange, 200, Reply.JSON, reporting ? json(report) : "{"));
        server = new WebServer(new Endpoint("127.0.0.1", 0), null, List.of(), pages, Map.of(), Map.of());
    }

    /** A level aircraft that heads true north, and knows nothing else. */
    public synchronized ScriptedDaemon reset() {
        reporting = true;
        report.clear();
        InstrumentField.ALL.forEach(field -> event.put(field.word, null));
        send("status", "ok", "reasons", List.of(), "heading_reference", "true", "mag", List.of(20, 0, 44));
        send("turn_rate", 0, "slip", 0, "load_factor", 1, "tilt_sigma", 1, "heading_sigma", 2);
        report("motion", "aircraft", "motion_seems", "unknown", "reasons", List.of(), "targets", List.of());
        return report("health", Map.of("Source", "a script")).pose(0, 0, 0);
    }

    /** In degrees. */
    public ScriptedDaemon pose(double yaw, double pitch, double roll) {
        double[] c = {cosHalf(yaw), cosHalf(pitch), cosHalf(roll)};
        double[] s = {cosHalf(180 - yaw), cosHalf(180 - pitch), cosHalf(180 - roll)};
        List<Double> q = List.of(
                c[0] * c[1] * c[2] + s[0] * s[1] * s[2],
                c[0] * c[1] * s[2] - s[0] * s[1] * c[2],
                c[0] * s[1] * c[2] + s[0] * c[1] * s[2],
                s[0] * c[1] * c[2] - c[0] * s[1] * s[2]);
        return send("q", q, "dcm", List.of(1, 0, 0, 0, 1, 0, 0, 0, 1), "yaw", yaw, "pitch", pitch, "roll", roll);
    }

    /** Sets fields of the stream, from names and values in turn. NaN is sent as null. */
    public synchronized ScriptedDaemon send(Object... namesAndValues) {
        event.putAll(JsonText.object(namesAndValues));
        return this;
    }

    /** Sets fields of {@code /api/status} likewise. */
    public synchronized ScriptedDaemon report(Object... namesAndValues) {
        report.putAll(JsonText.object(namesAndValues));
        return this;
    }

    public void cutReportsShort() {
        reporting = false;
    }

    public String address() {
        return server.address();
    }

    private static double cosHalf(double degrees) {
        return Math.cos(Math.toRadians(degrees) / 2);
    }

    private long millis() {
        return (System.nanoTime() - startNanos) / 1_000_000;
    }

    private synchronized String json(Map<String, Object> fields) {
        return JsonText.of(fields);
    }

    private void stream(HttpExchange exchange) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
        exchange.sendResponseHeaders(200, 0);
        while (!Thread.currentThread().isInterrupted()) {
            String text = "id: " + millis() + "\ndata: " + json(event) + "\n\n";
            exchange.getResponseBody().write(text.getBytes(StandardCharsets.UTF_8));
            exchange.getResponseBody().flush();
            LockSupport.parkNanos(40_000_000);
        }
    }

    @Override
    public void close() {
        server.close();
    }
}

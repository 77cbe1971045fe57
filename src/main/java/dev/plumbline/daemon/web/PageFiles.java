package dev.plumbline.daemon.web;

import com.sun.net.httpserver.HttpHandler;
import dev.plumbline.support.Resources;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The instrument page's files, all from the jar, so that it works with no internet. */
public final class PageFiles {
    private static final List<String> OWN = List.of(
            "index.html",
            "style.css",
            "manifest.webmanifest",
            "icon.svg",
            "icon-192.png",
            "icon-512.png",
            "actions.js",
            "airdata.js",
            "awake.js",
            "bank.js",
            "boat.js",
            "camera.js",
            "charts.js",
            "clock.js",
            "cockpit.js",
            "dom.js",
            "feed-worker.js",
            "feed.js",
            "flights.js",
            "gauges.js",
            "heading.js",
            "inks.js",
            "instrument.js",
            "layout.js",
            "link.js",
            "main.js",
            "mounting.js",
            "orbit.js",
            "panels.js",
            "pen.js",
            "recipes.js",
            "reports.js",
            "rotation.js",
            "scene.js",
            "settings.js",
            "setup.js",
            "status.js",
            "swell.js",
            "tape.js",
            "units.js",
            "vehicles.js");
    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "svg", "image/svg+xml; charset=utf-8",
            "webmanifest", "application/manifest+json",
            "png", "image/png");

    private PageFiles() {}

    public static Map<String, HttpHandler> routes() {
        Map<String, HttpHandler> routes = new HashMap<>();
        OWN.forEach(
                name -> routes.put(name.equals("index.html") ? "/" : "/" + name, file("/dev/plumbline/page/" + name)));
        routes.put("/uplot.js", file(Resources.UPLOT_SCRIPT));
        routes.put("/uplot.css", file(Resources.UPLOT_STYLE));
        return routes;
    }

    private static HttpHandler file(String resource) {
        String type = Objects.requireNonNull(TYPES.get(resource.substring(resource.lastIndexOf('.') + 1)), resource);
        return exchange -> {
            try (InputStream in = Objects.requireNonNull(PageFiles.class.getResourceAsStream(resource), resource)) {
                Reply.send(exchange, 200, type, in.readAllBytes());
            }
        };
    }
}

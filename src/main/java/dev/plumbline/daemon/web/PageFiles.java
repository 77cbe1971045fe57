package dev.plumbline.daemon.web;

import com.sun.net.httpserver.HttpHandler;
import dev.plumbline.support.Resources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The instrument page's files, all from the jar, so that it works with no internet. */
public final class PageFiles {
    private static final List<String> OWN = List.of(
            "index.html",
            "style.css",
            "icon.svg",
            "main.js",
            "link.js",
            "rotation.js",
            "camera.js",
            "scene.js",
            "vehicles.js",
            "cockpit.js",
            "charts.js",
            "panels.js");
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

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
        String type = TYPES.get(resource.substring(resource.lastIndexOf('.') + 1)) + "; charset=utf-8";
        return exchange -> Reply.send(exchange, 200, type, Resources.text(resource));
    }
}

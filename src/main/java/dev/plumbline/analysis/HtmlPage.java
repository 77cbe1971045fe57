package dev.plumbline.analysis;

import dev.plumbline.calibration.Fit;
import dev.plumbline.output.file.Output;
import dev.plumbline.support.JsonText;
import dev.plumbline.support.Resources;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One self-contained page of words and charts. Everything given to it goes in as text, never as markup. */
public final class HtmlPage {
    private static final String OWN = "/dev/plumbline/report/";

    public static final String HOW_TO_ZOOM =
            "To zoom, drag across a chart or pinch it; one finger then slides it. Double-click or double-tap to go back.";

    private final String title;
    private final StringBuilder body = new StringBuilder();
    private final List<Axis> axes = new ArrayList<>();
    private final List<Object> charts = new ArrayList<>();

    public HtmlPage(String title) {
        this.title = title;
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    public HtmlPage add(String tag, String text) {
        body.append('<')
                .append(tag)
                .append('>')
                .append(escape(text))
                .append("</")
                .append(tag)
                .append(">\n");
        return this;
    }

    public HtmlPage facts(Map<String, String> facts) {
        body.append("<dl>");
        facts.forEach((name, value) -> add("dt", name).add("dd", value));
        body.append("</dl>\n");
        return this;
    }

    /** A heading that leads to another page in the same folder. */
    public HtmlPage link(String text, String fileName) {
        String address = URLEncoder.encode(fileName, StandardCharsets.UTF_8).replace("+", "%20");
        body.append("<h2><a href=\"" + address + "\">" + escape(text) + "</a></h2>\n");
        return this;
    }

    /** The x values that charts share. Charts whose axes have the same label zoom together. */
    record Axis(String label, List<Double> values) {}

    /**
     * Adds a chart.
     *
     * @param kind {@code lines}, {@code angles} (broken where they wrap), {@code status} or {@code log}; or, with one
     *     scale for x and y, {@code points} or {@code path}
     */
    HtmlPage chart(String heading, String kind, Axis x, Map<String, List<Double>> series) {
        return chart(heading, kind, x, series, Double.NaN);
    }

    /** Adds a calibration's chart. All the charts of points on a page have one scale. */
    public HtmlPage plot(Fit.Plot plot) {
        String label = plot.kind().equals("points") ? "x" : plot.xName();
        return chart(plot.heading(), plot.kind(), new Axis(label, plot.x()), plot.series(), plot.circle());
    }

    private HtmlPage chart(String heading, String kind, Axis x, Map<String, List<Double>> series, double circle) {
        if (!axes.contains(x)) {
            axes.add(x);
        }
        body.append("<div class=\"chart " + escape(kind) + "\"></div>\n");
        charts.add(JsonText.object(
                "heading", heading, "kind", kind, "axis", axes.indexOf(x), "series", series, "circle", circle));
        return this;
    }

    public void write(Path file) {
        List<Map<String, Object>> shared = axes.stream()
                .map(axis -> JsonText.object("label", axis.label, "values", axis.values))
                .toList();
        String json =
                JsonText.of(JsonText.object("axes", shared, "charts", charts)).replace("<", "\\u003c");
        try (Output out = Output.open(file)) {
            out.write(
                    "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
            out.write("<title>" + escape(title) + "</title>\n<style>" + Resources.text(Resources.UPLOT_STYLE)
                    + Resources.text(OWN + "report.css") + "</style>\n");
            out.write("<h1>" + escape(title) + "</h1>\n" + body);
            out.write("<script type=\"application/json\" id=\"data\">" + json + "</script>\n");
            out.write("<!-- uPlot draws the charts.\n" + Resources.text(Resources.UPLOT_LICENCE) + "-->\n");
            out.write("<script>" + Resources.text(Resources.UPLOT_SCRIPT) + "</script>\n<script>"
                    + Resources.text(OWN + "report.js") + "</script></html>\n");
            out.commit();
        }
    }
}

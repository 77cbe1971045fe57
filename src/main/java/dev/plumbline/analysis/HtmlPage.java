package dev.plumbline.analysis;

import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Mustache;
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

    /** Each has one key, which is a section of the template. */
    private final List<Map<String, Map<String, ?>>> blocks = new ArrayList<>();

    private final List<Axis> axes = new ArrayList<>();
    private final List<Object> charts = new ArrayList<>();

    public HtmlPage(String title) {
        this.title = title;
    }

    public HtmlPage add(String tag, String text) {
        blocks.add(Map.of("element", Map.of("tag", tag, "text", text)));
        return this;
    }

    public HtmlPage facts(Map<String, String> facts) {
        blocks.add(Map.of(
                "facts",
                Map.of(
                        "rows",
                        facts.entrySet().stream()
                                .map(fact -> Map.of("name", fact.getKey(), "value", fact.getValue()))
                                .toList())));
        return this;
    }

    /** The first row is the headings. */
    HtmlPage table(List<List<String>> rows) {
        blocks.add(Map.of("table", Map.of("rows", rows)));
        return this;
    }

    /** A heading that leads to another page in the same folder. */
    public HtmlPage link(String text, String fileName) {
        String address = URLEncoder.encode(fileName, StandardCharsets.UTF_8).replace("+", "%20");
        blocks.add(Map.of("link", Map.of("address", address, "text", text)));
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
        blocks.add(Map.of("chart", Map.of("kind", kind)));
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
            out.write(Mustache.compiler()
                    .withEscaper(Escapers.simple(
                            new String[][] {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}}))
                    .compile(Resources.text(OWN + "page.mustache"))
                    .execute(Map.of(
                            "title",
                            title,
                            "blocks",
                            blocks,
                            "data",
                            json,
                            "style",
                            Resources.text(Resources.UPLOT_STYLE) + Resources.text(OWN + "report.css"),
                            "licence",
                            Resources.text(Resources.UPLOT_LICENCE),
                            "uplot",
                            Resources.text(Resources.UPLOT_SCRIPT),
                            "script",
                            Resources.text(OWN + "report.js") + Resources.text(OWN + "moments.js"))));
            out.commit();
        }
    }

    /** A paragraph ahead of all that has been added. */
    void lead(String text) {
        blocks.add(0, Map.of("element", Map.of("tag", "p", "text", text)));
    }
}

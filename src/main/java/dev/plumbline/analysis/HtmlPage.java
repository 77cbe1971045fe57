package dev.plumbline.analysis;

import dev.plumbline.log.Output;
import dev.plumbline.support.JsonText;
import dev.plumbline.support.Resources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One self-contained page of words and charts. Everything given to it goes in as text, never as markup. */
public final class HtmlPage {
    private static final String OWN = "/dev/plumbline/report/";

    private final String title;
    private final StringBuilder body = new StringBuilder();
    private final Map<String, Object> data = new LinkedHashMap<>();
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

    /**
     * Adds a chart. Lines with the same {@code xName} share their x values and zoom together.
     *
     * @param kind {@code lines}, {@code angles} (broken where they wrap), {@code status}, {@code log} or {@code points}
     */
    public HtmlPage chart(String heading, String kind, String xName, List<Double> x, Map<String, List<Double>> series) {
        data.putIfAbsent(xName, x);
        body.append("<div class=\"chart\"></div>\n");
        charts.add(JsonText.object("heading", heading, "kind", kind, "x", xName, "series", series));
        return this;
    }

    public void write(Path file) {
        String json = JsonText.of(JsonText.object("x", data, "charts", charts)).replace("<", "\\u003c");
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

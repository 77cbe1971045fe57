package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.analysis.HtmlPage;
import dev.plumbline.calibration.Fit;
import dev.plumbline.support.Words;
import dev.plumbline.testing.Await;
import dev.plumbline.testing.Browser;
import dev.plumbline.testing.Product;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportIT {
    private static final String TRUTH = "test-data/flight.truth.csv.gz";

    @TempDir
    Path folder;

    private static double number(Browser browser, String expression) {
        return ((Number) browser.script("return " + expression)).doubleValue();
    }

    private static double span(Browser browser, int plot) {
        return number(browser, "plots.at(" + plot + ").scales.x.max - plots.at(" + plot + ").scales.x.min");
    }

    private static void awaitSpan(Browser browser, int plot, DoublePredicate wanted) {
        Await.until(() -> "another span than " + span(browser, plot), () -> wanted.test(span(browser, plot)));
    }

    /** Scrolls to a chart, and gives the places of fingers that lie so many pixels to the right of its middle. */
    private static List<Double> fingers(Browser browser, int plot, int... offsets) {
        browser.script("plots[" + plot + "].over.scrollIntoView({block: 'center'})");
        String box = "plots[" + plot + "].over.getBoundingClientRect()";
        double x = number(browser, box + ".left + " + box + ".width / 2");
        double y = number(browser, box + ".top + " + box + ".height / 2");
        return IntStream.of(offsets)
                .boxed()
                .flatMap(offset -> List.of(x + offset, y).stream())
                .toList();
    }

    @Test
    void aFlightsReportHasItsFactsAndZoomsByTouchAndMouse() throws Exception {
        List<String> lines = Files.readAllLines(Path.of("test-data/flight.csv"));
        Path log = Files.write(
                folder.resolve("flight.csv"),
                IntStream.range(0, lines.size())
                        .mapToObj(i -> lines.get(i)
                                + (i == 0
                                        ? ",latitude,longitude,altitude"
                                        : Words.format(
                                                ",%f,%f,%f", 48 + 0.01 * Math.sin(i / 900.0), -4 + 1e-5 * i, i / 10.0)))
                        .toList());
        Path page = folder.resolve("flight.html");
        Product.Result result = Product.run(
                "report", log, "--reference", TRUTH, "--reference-frame", "enu", "--fit-heading", "-o", page);
        assertThat(result.err()).contains("these errors are large");
        assertThat(page)
                .content()
                .contains(
                        "Warning: these errors are large",
                        "heading offset",
                        "motion=auto",
                        "Bank",
                        "to 1476 ft at 180.0 s",
                        "it seems to be in an aircraft",
                        "Spectrum of the gyro")
                .contains("x forward 0.23, y right -0.49, z down 0.21", "Track, m east and north", "Speed, kt");

        try (Browser browser = new Browser()) {
            browser.open(page.toUri().toString(), 420, 800);
            browser.awaitText("h1", "flight");
            double whole = span(browser, -3);
            double map = span(browser, 0);
            browser.touch(fingers(browser, 1, -25, 25), fingers(browser, 1, -100, 100));
            awaitSpan(browser, -3, span -> Math.abs(span - whole / 4) < 1);
            double start = number(browser, "plots.at(-3).scales.x.min");
            browser.touch(fingers(browser, 1, 80), fingers(browser, 1, -80));
            Await.until(() -> "a slide", () -> number(browser, "plots.at(-3).scales.x.min") > start + 10);
            List<Double> middle = fingers(browser, 1, 0);
            // On a busy machine two taps can come too far apart to be a double tap, so it taps until two are close.
            Await.until(() -> "a double tap", () -> {
                browser.touch(middle, middle);
                return span(browser, -3) == whole;
            });
            fingers(browser, 1);
            browser.mouse()
                    .dragAndDropBy(browser.find(".angles .u-over"), 60, 0)
                    .perform();
            awaitSpan(browser, -3, span -> span < whole / 3);
            assertThat(span(browser, 0)).isEqualTo(map);

            double moment = number(browser, "parseFloat(document.querySelector('dd .moment').textContent)");
            browser.find("dd .moment").click();
            awaitSpan(browser, -3, span -> Math.abs(span - 30) < 0.1);
            assertThat(number(browser, "plots[1].posToVal(plots[1].cursor.left, 'x')"))
                    .isCloseTo(moment, within(0.2));
            assertThat(number(browser, "plots[1].over.getBoundingClientRect().top"))
                    .isBetween(0.0, 200.0);
            assertThat(number(browser, "document.documentElement.scrollWidth")).isLessThanOrEqualTo(420);
            assertThat(browser.errors()).isEmpty();
        }
    }

    @Test
    void aLogChartIsDrawnFromJustShortOfAPowerOfTenAndWithAZero() {
        HtmlPage page = new HtmlPage("Noise");
        List<Double> taus = List.of(0.009996, 1.0, 99.96);
        page.plot(new Fit.Plot("Allan", "log", "τ, s", taus, Map.of("gyro", List.of(0.1, 0.01, 0.0)), Double.NaN));
        page.write(folder.resolve("n.html"));
        try (Browser browser = new Browser()) {
            browser.open(folder.resolve("n.html").toUri().toString(), 1000, 800);
            browser.awaitText("h2", "Allan");
            assertThat(span(browser, 0)).as("decades").isCloseTo(4, within(1e-6));
            assertThat(browser.strings("return plots[0].axes[0]._values")).contains("0.1", "1", "10");
            assertThat(browser.errors()).isEmpty();
        }
    }

    @Test
    void aReportOpensWithItsVerdict() throws Exception {
        Path page = folder.resolve("verdict.html");
        Product.run("report", "test-data/flight.csv", "--reference", TRUTH, "-o", page);
        assertThat(page).content().containsPattern("</h1>\\s*<p>The horizon was sound[^<]* agrees with the reference");
        Product.run("report", "test-data/flight.csv", "--reference", TRUTH, "--reference-frame", "enu", "-o", page);
        assertThat(page).content().contains("differs from the reference").doesNotContain("agrees with");
    }

    @Test
    void aCalibrationsPointsShareOneScaleAndZoomTogether() {
        HtmlPage page = new HtmlPage("Calibration");
        page.plot(new Fit.Plot("Before", "points", "a", List.of(20.0, 100.0), Map.of("y", List.of(0.0, 5.0)), 40));
        page.plot(new Fit.Plot("After", "points", "b", List.of(-40.0, 40.0), Map.of("y", List.of(0.0, 5.0)), 40));
        page.write(folder.resolve("c.html"));
        try (Browser browser = new Browser()) {
            browser.open(folder.resolve("c.html").toUri().toString(), 1000, 800);
            browser.awaitText("h2", "circle of 40");
            assertThat(span(browser, 1)).isEqualTo(span(browser, 0)).isCloseTo(220, within(0.1));
            assertThat(number(browser, "plots[0].bbox.width - plots[0].bbox.height"))
                    .isCloseTo(0, within(1.0));
            browser.touch(fingers(browser, 0, -50, 50), fingers(browser, 0, -100, 100));
            awaitSpan(browser, 1, span -> Math.abs(span - 110) < 2);
            assertThat(number(browser, "plots[1].scales.y.max - plots[1].scales.y.min"))
                    .isCloseTo(110, within(2.0));
            assertThat(browser.errors()).isEmpty();
        }
    }
}

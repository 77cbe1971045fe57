package dev.plumbline.cli;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.testing.Await;
import dev.plumbline.testing.Browser;
import dev.plumbline.testing.ScriptedDaemon;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

/** What the page draws in Chromium, for states that a script dictates. */
class PageFacesIT {
    private static final Color AMBER = new Color(0xFFB000);
    private static final Color MAGENTA = new Color(0xFF7DF3);

    private static Browser browser;
    private static ScriptedDaemon daemon;

    @BeforeAll
    static void start() {
        browser = new Browser();
        browser.probe();
        daemon = new ScriptedDaemon();
    }

    @AfterEach
    void forget() {
        browser.script("localStorage.clear()");
        daemon.reset();
        assertThat(browser.errors()).isEmpty();
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
            daemon.close();
        }
    }

    private static void open(int width, int height) {
        browser.open(daemon.address(), width, height);
        awaitFrames();
    }

    private static void awaitFrames() {
        double before = browser.number("return probe.frames()");
        Await.until(() -> "frames" + browser.errors(), () -> browser.number("return probe.frames()") > before + 1);
    }

    private static void press(String button) {
        browser.script("document.querySelector('" + button + "').click()");
    }

    private static void awaitNoWord(String part) {
        Await.until(
                () -> "no " + part + " in " + browser.words(),
                () -> !browser.words().toString().contains(part));
    }

    /** Where the canvas has such pixels, as x and y from its middle. */
    private static List<int[]> pixels(Predicate<Color> wanted) {
        BufferedImage picture = browser.canvas("#scene");
        List<int[]> found = new ArrayList<>();
        for (int x = 0; x < picture.getWidth(); x++) {
            for (int y = 0; y < picture.getHeight(); y++) {
                if (wanted.test(Browser.colour(picture, x, y))) {
                    found.add(new int[] {x - picture.getWidth() / 2, y - picture.getHeight() / 2});
                }
            }
        }
        return found;
    }

    private static void flying() {
        daemon.send("airspeed", 51.44, "ground_speed", 61.73, "track", 20, "vertical_speed", 2.54);
        daemon.send("altitude", 1524, "pressure_altitude", 1463.04, "heave", 0.61);
    }

    @Test
    void tapesSayWhatTheyShowInTheChosenUnitsAndGoWhenItIsUnknown() {
        flying();
        open(800, 600);
        browser.awaitWords("TAS kt", "100", "GS 120", "TK 020°T", "GPS ft", "5000", "+500 fpm");
        browser.choose("#speed-unit", "km/h");
        browser.choose("#altitude-unit", "m");
        browser.choose("#altitude-source", "pressure");
        browser.choose("#climb-unit", "m/s");
        open(800, 600);
        browser.awaitWords("TAS km/h", "185", "GS 222", "PRESS m", "1463", "+2.5 m/s");

        daemon.send("airspeed", NaN, "pressure_altitude", NaN);
        browser.awaitWords("GS km/h", "222", "GPS m", "1524");
        daemon.send("ground_speed", NaN, "altitude", NaN, "track", NaN, "vertical_speed", NaN);
        awaitNoWord("km/h");
        assertThat(browser.words().toString()).doesNotContain("222", "1524", "GPS", "TK", "m/s");
    }

    @Test
    void theTapesOutlastTheAttitude() {
        flying();
        open(320, 568);
        daemon.send("status", "invalid", "q", NaN);
        awaitNoWord("BANK");
        browser.awaitText("#failure-title", "ATTITUDE FAIL");
        browser.awaitWords("TAS kt", "100", "5000");
        Await.until(() -> "room beside the X", () -> browser.find("#failure").getSize().width < 200);
        assertThat(browser.strings("return probe.faults()")).isEmpty();
        assertThat(pixels(colour -> colour.getBlue() > 150 && colour.getRed() < 30))
                .as("sky")
                .isEmpty();
    }

    /** Pixels right of the middle; NaN if there is no mark. */
    private static double trackMark() {
        return pixels(MAGENTA::equals).stream()
                .filter(at -> at[1] < -200)
                .mapToInt(at -> at[0])
                .average()
                .orElse(NaN);
    }

    @Test
    void theTrackMarkIsMeasuredFromTheHeadingsOwnNorth() {
        daemon.pose(350, 0, 0).send("ground_speed", 50, "track", 10);
        open(800, 600);
        double twentyDegrees = trackMark();
        assertThat(twentyDegrees).isGreaterThan(50);
        daemon.send("heading_reference", "magnetic", "declination", 30);
        browser.awaitWords("MAG");
        assertThat(trackMark()).isCloseTo(-twentyDegrees / 2, within(2.0));
        daemon.send("declination", NaN, "track", 11);
        browser.awaitWords("TK 011°T");
        assertThat(trackMark()).isNaN();
        daemon.send("heading_reference", "relative", "declination", 30);
        browser.awaitWords("REL", "GYRO");
        assertThat(trackMark()).isNaN();
        assertThat(pixels(AMBER::equals)).isEmpty();
    }

    @Test
    void aTrueHeadingIsShownAsMagneticIfThatIsChosenAndTheDeclinationIsKnown() {
        daemon.pose(10, 0, 0).send("declination", 15);
        open(800, 600);
        browser.awaitWords("010°", "TRUE");
        browser.choose("#north", "magnetic");
        browser.awaitWords("355°", "MAG");
        daemon.send("declination", NaN);
        browser.awaitWords("010°", "TRUE");
    }

    @Test
    void theGroundCheckSeesAWingThatIsDownByTheFirstAttitudeAfterTheTap() {
        open(1200, 800);
        assertThat((String) browser.script("""
                return import("./mounting.js").then(({ followGroundCheck }) => {
                  followGroundCheck({ q: [], roll: 0, pitch: 0 });
                  document.querySelector("#ground-check").click();
                  followGroundCheck({ q: [], roll: 8, pitch: 0 });
                  return document.querySelector("#mounting-words").textContent;
                });""")).startsWith("Right wing down is right");
    }

    @Test
    void theCompassGuideComesIntoViewWhenItBegins() {
        daemon.report("health", Map.of("Source", "a long story ".repeat(60)));
        open(390, 800);
        press("#details");
        browser.awaitText("#health", "story");
        daemon.report("compass_coverage", List.of(true, false), "compass_advice", "Keep turning.");
        daemon.send("reasons", List.of("news_that_prompts_a_report"));
        browser.awaitText("#compass-advice", "Keep turning.");
        assertThat(browser.number("return document.querySelector('#compass-advice').getBoundingClientRect().bottom"))
                .isBetween(400.0, 800.0);
    }

    @Test
    void aDoubtfulNorthIsNotShownAndThePageSaysWhatToDo() {
        daemon.pose(16, 0, 0).send("heading_reference", "magnetic", "heading_sigma", 20);
        open(800, 600);
        browser.awaitWords("REL");
        browser.awaitText("#caution", "calibrate the compass, or turn a circle");
        daemon.send("heading_sigma", 5);
        browser.awaitWords("MAG");
        Await.until(
                () -> browser.find("#caution").getText(),
                () -> browser.find("#caution").getText().isEmpty());
    }

    @Test
    void theLadderHasNumbersOnAnUprightPhone() {
        daemon.pose(0, 0, 0).report("motion", "aircraft");
        open(390, 800);
        browser.awaitWords("5");
        assertThat(browser.strings("return probe.faults()")).isEmpty();
    }

    @Test
    void aBoatGetsHeelAndHeave() {
        daemon.pose(0, 2, -17)
                .send("heave", 0.61, "ground_speed", 3.2, "track", 75)
                .report("motion", "boat");
        open(800, 600);
        browser.awaitWords("17° PORT", "HEAVE m", "+0.6", "SOG kt", "6.2", "075°T", "2° UP");
        daemon.pose(0, 2, 5).send("heave", -0.59);
        browser.awaitWords("5° STBD", "≥17°", "-0.6", "≥1.2 m");
        daemon.send("heave", NaN);
        awaitNoWord("HEAVE");
        browser.choose("#face", "aircraft");
        browser.awaitWords("BANK", "5° R");
    }

    @ParameterizedTest
    @ValueSource(strings = {"aircraft", "boat"})
    void nothingIsTinyOrCoveredAtAnySize(String motion) {
        flying();
        daemon.pose(238, -12, -35).send("altitude", 4100, "vertical_speed", -12.7, "turn_rate", -12);
        daemon.send("status", "degraded", "reasons", List.of("tilt_uncertain", "airspeed_lost", "mag_disturbed"));
        daemon.report("motion", motion);
        open(750, 342);
        browser.choose("#speed-unit", "km/h");
        browser.awaitWords("GYRO", motion.equals("boat") ? "HEEL" : "BANK");
        for (int details = 0; details < 2; details++) {
            for (int[] size : new int[][] {{320, 150}, {320, 568}, {568, 320}, {768, 1024}, {1280, 720}, {750, 342}}) {
                browser.resize(size[0], size[1]);
                awaitFrames();
                assertThat(browser.strings("return probe.faults()"))
                        .as("%d by %d, details %d", size[0], size[1], details)
                        .isEmpty();
                assertThat(browser.words()).contains("238°", "GYRO");
            }
            assertThat(browser.find("#instrument").getSize().height).isGreaterThan(290);
            press("#details");
        }
    }

    @Test
    void itKeepsOutOfTheNotch() {
        open(750, 342);
        press("#details");
        browser.command(
                "Emulation.setSafeAreaInsetsOverride", Map.of("insets", Map.of("left", 47, "right", 47, "bottom", 21)));
        try {
            awaitFrames();
            assertThat(browser.strings("return [...document.querySelectorAll('#instrument, #line, nav, aside')]"
                            + ".filter((e) => { const box = e.getBoundingClientRect();"
                            + " return box.left < 47 || box.right > 703.5 || box.bottom > 321.5; }).map((e) => e.id)"))
                    .isEmpty();
            assertThat(browser.strings("return probe.faults()")).isEmpty();
        } finally {
            browser.command("Emulation.setSafeAreaInsetsOverride", Map.of("insets", Map.of()));
        }
    }

    @Test
    void itOutlivesHavingNoRoom() {
        flying();
        open(320, 150);
        for (String size : List.of("height: 0", "width: 0", "height: 1px", "width: 1px; height: 1px")) {
            browser.script("document.querySelector('#scene').style.cssText = '" + size + "';"
                    + " return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
        }
        browser.script("document.querySelector('#scene').style.cssText = ''");
        daemon.pose(123, 0, 0);
        browser.awaitWords("123°", "TAS kt");
    }

    @Test
    void nightDimsTheSkyButNoWarning() {
        daemon.report("reasons", List.of(Map.of("reason", "mag_lost", "explanation", "No compass.")));
        daemon.report("targets", List.of(Map.of("target", "gdl90://tablet", "last_error", "no route")));
        open(1200, 600);
        assertThat(pixels(AMBER::equals)).isEmpty();
        assertThat(pixels(colour -> colour.getBlue() > 200)).hasSizeGreaterThan(10_000);
        daemon.send("reasons", List.of("mag_lost"));
        press("#night");
        browser.awaitText("#targets .trouble", "no route");
        browser.awaitWords("GYRO");
        assertThat(pixels(AMBER::equals).size()).isGreaterThan(500);
        assertThat(pixels(colour -> colour.getBlue() > 200).size()).isZero();
        assertThat(browser.number("return probe.leastContrast('#reasons li, .trouble')"))
                .isGreaterThan(10);
        assertThat(browser.number("return probe.leastContrast('aside *, nav *, #line *')"))
                .isGreaterThan(4.5);
    }

    @Test
    void aHugeHeadingSigmaLeavesTheTiltChartReadable() {
        daemon.pose(350, 0, 1.5).send("tilt_sigma", 1.25, "heading_sigma", 180);
        open(1200, 600);
        for (double value : new double[] {1.25, 1.5}) {
            String top = "return probe.plots.find((plot) => plot.data.slice(1).flat().includes(" + value
                    + "))?.scales.y.max";
            Await.until(() -> "a chart of " + value, () -> browser.script(top) != null);
            assertThat(browser.number(top)).isLessThan(5);
        }
    }

    private static void chase(int fieldOfView) {
        open(800, 600);
        browser.script("localStorage.view = true; localStorage.fov = " + fieldOfView);
        open(800, 600);
        awaitStill();
    }

    /** Waits until the camera has come to rest, and returns the pixels that it then shows. */
    private static int[] awaitStill() {
        List<int[]> seen = new ArrayList<>(List.of(new int[0]));
        Await.until(() -> "a still picture", () -> {
            awaitFrames();
            BufferedImage picture = browser.canvas("#scene");
            seen.add(0, picture.getRGB(0, 0, picture.getWidth(), picture.getHeight(), null, 0, picture.getWidth()));
            return difference(seen.get(0), seen.get(1)) == 0;
        });
        return seen.get(0);
    }

    private static long difference(int[] a, int[] b) {
        return a.length != b.length
                ? Long.MAX_VALUE
                : IntStream.range(0, a.length).filter(i -> a[i] != b[i]).count();
    }

    private static void touch(String type, int... xs) {
        List<Map<String, Integer>> fingers = IntStream.range(0, xs.length)
                .mapToObj(i -> Map.of("id", i, "x", xs[i], "y", 300))
                .toList();
        browser.command("Input.dispatchTouchEvent", Map.of("type", type, "touchPoints", fingers));
    }

    /** Azimuth, elevation and zoom. */
    private static List<Double> orbit() {
        return Stream.of(String.valueOf(browser.script("return localStorage.orbit"))
                        .split(" "))
                .map(Double::valueOf)
                .toList();
    }

    @Test
    void theOrbitTakesKeysAndPinchesAndIsRemembered() {
        chase(60);
        int[] behind = awaitStill();
        browser.find("body").sendKeys(Keys.ARROW_LEFT, Keys.ARROW_LEFT, Keys.ARROW_UP);
        int[] moved = awaitStill();
        assertThat(difference(moved, behind)).isGreaterThan(10_000);
        open(800, 600);
        assertThat(difference(awaitStill(), moved)).isLessThan(1000);

        List<Double> before = orbit();
        touch("touchStart", 300, 500);
        touch("touchMove", 280, 520);
        touch("touchMove", 250, 550);
        touch("touchEnd");
        Await.until(() -> "a zoom of 1.5 in " + orbit(), () -> Math.abs(orbit().get(2) - 1.5) < 0.01);
        assertThat(orbit().subList(0, 2)).isEqualTo(before.subList(0, 2));
        browser.find("body").sendKeys(Keys.HOME);
        assertThat(difference(awaitStill(), behind)).isLessThan(1000);
    }

    private static boolean isSky(Color colour) {
        return colour.getBlue() > 170 && colour.getRed() < 80;
    }

    @Test
    void theNarrowestViewHasAHorizonAndTheCarHasAShape() {
        daemon.report("motion", "ground");
        chase(30);
        assertThat(pixels(PageFacesIT::isSky).size()).isGreaterThan(800 * 60);
        Predicate<Color> lamp = colour -> colour.getRed() > 130 && colour.getGreen() < 25;
        Predicate<Color> tyre = colour -> colour.getBlue() < 29 && colour.getRed() > 11 && colour.getRed() < 23;
        for (Predicate<Color> part : List.of(lamp, tyre)) {
            List<int[]> found = pixels(part);
            for (int side : new int[] {-1, 1}) {
                assertThat(found.stream()
                                .filter(at -> side * at[0] > 25 && Math.abs(at[1]) < 150)
                                .count())
                        .isGreaterThan(100);
            }
        }

        int[] car = awaitStill();
        daemon.cutReportsShort();
        daemon.send("reasons", List.of("news_that_prompts_a_report"));
        browser.awaitText("#health", "Reportnot received");
        assertThat(difference(awaitStill(), car))
                .as("the vehicle outlasts the reports")
                .isZero();

        press("#view");
        daemon.pose(0, -50, 0);
        browser.awaitWords("50° DN", "50");
        awaitStill();
        assertThat(pixels(PageFacesIT::isSky).size()).as("a strip of sky").isGreaterThan(800 * 5);
    }

    @Test
    void itCanBeInstalledAndAsksForTheScreenToStayOn() {
        browser.prepare(
                "navigator.wakeLock.request = async (kind) => (window.locks ??= []).push({ kind }) && locks.at(-1)");
        open(800, 600);
        assertThat(browser.command("Page.getInstallabilityErrors", Map.of()))
                .containsEntry("installabilityErrors", List.of());
        browser.awaitText("#awake", "stays on");
        browser.script("locks[0].onrelease()");
        browser.awaitText("#awake", "not keeping");
        browser.find("#scene").click();
        browser.awaitText("#awake", "stays on");
        assertThat(browser.strings("return locks.map((lock) => lock.kind)")).containsExactly("screen", "screen");
    }
}

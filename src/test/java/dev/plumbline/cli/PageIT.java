package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.input.Channel;
import dev.plumbline.output.file.LogEncoder;
import dev.plumbline.output.file.Output;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.testing.Await;
import dev.plumbline.testing.Browser;
import dev.plumbline.testing.Display;
import dev.plumbline.testing.Poses;
import dev.plumbline.testing.Product;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The instrument page in Chromium, judged by its pixels. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PageIT {
    private Browser browser;

    @TempDir
    Path folder;

    @BeforeAll
    void start() throws IOException {
        browser = newBrowser();
    }

    Browser newBrowser() throws IOException {
        return new Browser();
    }

    @AfterAll
    void stop() {
        if (browser != null) {
            browser.close();
        }
    }

    /** Replays a board that rests in that pose, under a file name that would be markup. */
    private Product resting(double pitch, double roll, double hertz, int port) throws IOException {
        SimulatedBoard board =
                new SimulatedBoard(t -> Poses.degrees(0, pitch, roll), SimulatedChip.perfect(Chip.MPU_6050), hertz, 1);
        Path log = folder.resolve("<img src=x>.csv");
        Files.deleteIfExists(log);
        try (Output out = Output.open(log)) {
            LogEncoder encoder = new LogEncoder(Channel.ALL);
            for (int i = 0; i < 200 * hertz; i++) {
                out.write(encoder.encode(board.next()));
            }
            out.commit();
        }
        return Product.start("replay", log, "--http", port, "--speed", 2);
    }

    private static boolean isSky(BufferedImage picture, int x, int y) {
        return Browser.colour(picture, x, y).getBlue()
                > Browser.colour(picture, x, y).getRed();
    }

    /** Where sky meets ground in the column that far from the middle, in pixels below the middle. */
    private static double horizon(BufferedImage picture, int right) {
        int x = picture.getWidth() / 2 + right;
        int top = picture.getHeight() / 10;
        int y = top;
        while (isSky(picture, x, y) == isSky(picture, x, top)) {
            y++;
        }
        return y - picture.getHeight() / 2.0;
    }

    private boolean showsRedX() {
        BufferedImage picture = browser.picture("#instrument");
        int x = picture.getWidth() / 8;
        int y = picture.getHeight() / 8;
        return Stream.of(Browser.colour(picture, x, y), Browser.colour(picture, picture.getWidth() - x, y))
                .allMatch(colour -> colour.getRed() > 200 && colour.getGreen() < 60 && colour.getBlue() < 60);
    }

    /** A busy machine can stall the stream, which the page rightly shows; so this waits for a picture with a horizon. */
    private BufferedImage live() {
        AtomicReference<BufferedImage> picture = new AtomicReference<>();
        Await.until(() -> "a horizon" + browser.errors(), () -> {
            picture.set(browser.picture("#instrument"));
            Color edge = Browser.colour(picture.get(), 20, picture.get().getHeight() / 2);
            return !edge.equals(new Color(0x111111));
        });
        return picture.get();
    }

    @ParameterizedTest
    @CsvSource({"0, 20", "10, 0", "-5, -15", "5, 170"})
    void theHorizonLiesWhereThePoseSays(double pitch, double roll) throws Exception {
        try (Product daemon = resting(pitch, roll, 50, 0)) {
            browser.open(daemon.address(), 900, 600);
            browser.awaitText("#status", "ok");
            for (int width : new int[] {900, 1080}) {
                browser.resize(width, 600);
                BufferedImage picture = live();
                double left = horizon(picture, -260);
                double right = horizon(picture, 260);
                double focal = picture.getHeight() / 2.0 / Math.tan(Math.toRadians(30));
                // Banked to the right, the ground rises on the right.
                assertThat((left - right) / 520).isCloseTo(Math.tan(Math.toRadians(roll)), within(0.015));
                assertThat((left + right) / 2)
                        .isCloseTo(
                                focal * Math.tan(Math.toRadians(pitch)) / Math.cos(Math.toRadians(roll)), within(5.0));
                assertThat(isSky(picture, 40, picture.getHeight() / 9)).isEqualTo(Math.abs(roll) < 90);
            }
        }
    }

    @Test
    void aRedXCoversItWhileTheDaemonIsFrozenOrGoneAndItReconnects() throws Exception {
        int port;
        try (Product daemon = resting(0, 0, 50, 0)) {
            port = URI.create(daemon.address()).getPort();
            browser.open(daemon.address(), 900, 600);
            Await.until(() -> "a horizon", () -> !showsRedX());
            new ProcessBuilder("sh", "-c", "kill -STOP " + daemon.pid()).start().waitFor();
            Await.until(() -> "a red X", this::showsRedX);
            browser.awaitText("#failure-title", "NO CONNECTION");
        }
        try (Product daemon = resting(0, 0, 50, port)) {
            browser.awaitText("#status", "ok");
            daemon.stop();
            Await.until(() -> "a red X", this::showsRedX);
        }
    }

    @Test
    void degradedIsAmber() throws Exception {
        try (Product daemon = resting(0, 0, 7, 0)) {
            browser.open(daemon.address(), 900, 600);
            browser.awaitText("#caution", "low rate");
            Await.until(
                    () -> "an amber frame",
                    () -> Browser.colour(browser.picture("#instrument"), 3, 200).equals(new Color(0xFFB000)));
        }
    }

    @Test
    void aPhoneShowsEachAnswerInItsOwnColourAndThenClearsIt() throws Exception {
        try (Display json = new Display();
                Product daemon = Product.start("demo", "--http", 0, "--udp", json.url("json"))) {
            browser.open(daemon.address(), 340, 680);
            browser.script("document.body.classList.add('details')");
            Await.until(
                    daemon::err,
                    () -> browser.script("return document.querySelector('#adjust').checkVisibility()")
                            .equals(true));
            String colour = "return getComputedStyle(document.querySelector('#answer')).backgroundColor";
            browser.script("document.querySelector('[data-action=\"compass/finish\"]').click()");
            browser.awaitText("#answer", "No compass calibration");
            assertThat(browser.script(colour)).isEqualTo("rgb(255, 176, 0)");
            assertThat(browser.script("const box = document.querySelector('#answer').getBoundingClientRect();"
                            + " return box.top > 0 && box.bottom <= innerHeight"))
                    .isEqualTo(true);
            browser.script("document.querySelector('[data-action=\"compass/cancel\"]').click()");
            Await.until(daemon::err, () -> browser.script(colour).equals("rgb(23, 105, 63)"));
            Await.until(
                    () -> "the answer to clear",
                    () -> browser.script("return document.querySelector('#answer').textContent")
                            .equals(""));
        }
    }

    @Test
    void aPhoneShowsEverythingWithoutScrollingSideways() throws Exception {
        try (Product daemon = resting(0, 20, 50, 0)) {
            browser.open("about:blank", 340, 680);
            browser.errors();
            browser.open(daemon.address(), 340, 680);
            browser.awaitText("#status", "ok");
            browser.find("#details").click();
            browser.find("#view").click();
            browser.awaitText("#health", "<img src=x>.csv");
            browser.awaitText("#numbers", "0.98");
            Await.until(() -> "the vehicle", () -> {
                BufferedImage picture = live();
                Color middle = Browser.colour(picture, picture.getWidth() / 2, picture.getHeight() / 2);
                return Math.abs(middle.getRed() - middle.getBlue()) < 12 && middle.getGreen() > 120;
            });
            assertThat(browser.script("return document.documentElement.scrollWidth <= innerWidth"
                            + " && document.querySelector('#details').getBoundingClientRect().right <= innerWidth"))
                    .isEqualTo(true);
            assertThat(browser.errors()).isEmpty();
        }
    }
}

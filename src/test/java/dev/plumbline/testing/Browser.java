package dev.plumbline.testing;

import dev.plumbline.support.Resources;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** Headless Chromium, or WebKit. Only Chromium takes {@link #command}s, and so fingers. */
public final class Browser implements AutoCloseable {
    private final RemoteWebDriver driver;
    private final WebKit webKit;

    private Browser(WebKit webKit) {
        this.webKit = webKit;
        driver = webKit.driver;
    }

    public static Browser webKit() throws IOException {
        return new Browser(new WebKit());
    }

    public Browser() {
        webKit = null;
        ChromeOptions options =
                new ChromeOptions().setBinary(Extras.program("chromium").toFile());
        options.addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync");
        options.addArguments(
                "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage");
        options.addArguments("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        options.setCapability("goog:loggingPrefs", Map.of("browser", "SEVERE"));
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        File executable = Extras.program("chromedriver").toFile();
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(executable)
                        .build(),
                options);
    }

    public void open(String address, int width, int height) {
        resize(width, height);
        driver.get(address);
        if (webKit != null) {
            // Its driver keeps no log.
            script("window.errors = []; onerror = (words) => errors.push(words);"
                    + " onunhandledrejection = ({ reason }) => errors.push(String(reason))");
            // And it returns before the page's modules have run.
            Await.until(
                    () -> "the page to load",
                    () -> script("return document.readyState").equals("complete"));
        }
    }

    public void resize(int width, int height) {
        if (webKit != null) {
            webKit.resize(width, height);
            return;
        }
        command(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    /** Sends a command of Chromium's DevTools protocol to the present tab. */
    public Map<String, Object> command(String name, Map<String, Object> parameters) {
        return ((ChromeDriver) driver).executeCdpCommand(name, parameters);
    }

    /** Has the present tab run that script before those of each page that it opens. */
    public void prepare(String script) {
        command("Page.addScriptToEvaluateOnNewDocument", Map.of("source", script));
    }

    /** Gives the present tab's pages the {@code probe} of {@code probe.js}, which {@link #words} needs. */
    public void probe() {
        prepare(Resources.text("/dev/plumbline/testing/probe.js"));
    }

    /** Adds the probe to a page that is open already, in either engine. */
    public void probeNow() {
        script(Resources.text("/dev/plumbline/testing/probe.js"));
    }

    /** What the instrument's canvas said in its last frame. */
    public List<String> words() {
        return strings("return probe.words()");
    }

    public void awaitWords(String... wanted) {
        Await.until(() -> List.of(wanted) + " in " + words() + errors(), () -> words().containsAll(List.of(wanted)));
    }

    /** Picks an option of a drop-down list, whether or not it is in view. */
    public void choose(String selector, String option) {
        driver.executeScript(
                "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('change'))",
                find(selector),
                option);
    }

    /** Opens a tab, which becomes the present one. */
    public void newTab() {
        driver.switchTo().newWindow(WindowType.TAB);
    }

    /** Leaves one new and empty tab. */
    public void closeTabs() {
        Set<String> old = driver.getWindowHandles();
        String fresh = driver.switchTo().newWindow(WindowType.TAB).getWindowHandle();
        old.forEach(tab -> driver.switchTo().window(tab).close());
        driver.switchTo().window(fresh);
    }

    public List<String> strings(String body) {
        return ((List<?>) script(body)).stream().map(String::valueOf).toList();
    }

    public double number(String body) {
        return ((Number) script(body)).doubleValue();
    }

    public WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    public Object script(String body) {
        return driver.executeScript(body);
    }

    public void awaitText(String selector, String part) {
        Supplier<String> text =
                () -> String.valueOf(script("return document.querySelector('" + selector + "')?.textContent"));
        Await.until(
                () -> part + " in " + selector + ": " + text.get() + errors(),
                () -> text.get().contains(part));
    }

    /** Puts fingers down at x, y, x, y and so on in the window, slides them to the second places, and lifts them. */
    public void touch(List<Double> from, List<Double> to) {
        int steps = from.equals(to) ? 0 : 4;
        for (int step = 0; step <= steps; step++) {
            double share = step / 4.0;
            IntToDoubleFunction at = i -> from.get(i) + share * (to.get(i) - from.get(i));
            List<Map<String, Double>> fingers = IntStream.range(0, from.size() / 2)
                    .mapToObj(i -> Map.of("x", at.applyAsDouble(2 * i), "y", at.applyAsDouble(2 * i + 1)))
                    .toList();
            command(
                    "Input.dispatchTouchEvent",
                    Map.of("type", step == 0 ? "touchStart" : "touchMove", "touchPoints", fingers));
        }
        command("Input.dispatchTouchEvent", Map.of("type", "touchEnd", "touchPoints", List.of()));
    }

    public Actions mouse() {
        return new Actions(driver);
    }

    public List<String> errors() {
        if (webKit != null) {
            return strings("return errors");
        }
        return driver.manage().logs().get("browser").getAll().stream()
                .map(Object::toString)
                .toList();
    }

    /** What the user sees of that element. */
    public BufferedImage picture(String selector) {
        // WebKit's driver spoils a picture of one element, so this cuts it from the whole.
        Rectangle box = find(selector).getRect();
        return decode(driver.getScreenshotAs(OutputType.BYTES)).getSubimage(box.x, box.y, box.width, box.height);
    }

    /** What that canvas last drew, whatever lies over it. */
    public BufferedImage canvas(String selector) {
        String url = String.valueOf(driver.executeScript("return arguments[0].toDataURL()", find(selector)));
        return decode(Base64.getDecoder().decode(url.substring(url.indexOf(',') + 1)));
    }

    private static BufferedImage decode(byte[] png) {
        try {
            return ImageIO.read(new ByteArrayInputStream(png));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Color colour(BufferedImage picture, int x, int y) {
        return new Color(picture.getRGB(x, y));
    }

    @Override
    public void close() {
        if (webKit == null) {
            driver.quit();
        } else {
            webKit.close();
        }
    }
}

package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.daemon.web.AttitudeStream;
import dev.plumbline.testing.Await;
import dev.plumbline.testing.Browser;
import dev.plumbline.testing.Display;
import dev.plumbline.testing.Product;
import dev.plumbline.testing.SlowLink;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The page in Chromium and one real daemon, with slow links and many viewers between them. */
class PageLinkIT {
    private static Browser browser;
    private static Display display;
    private static Product daemon;
    private static int port;

    /** Ten minutes of level flight at 100 kt and 5000 ft, with a little noise so that the board is not stuck. */
    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        browser = new Browser();
        List<String> log = new ArrayList<>(
                List.of("t,gx,gy,gz,ax,ay,az,airspeed,ground_speed,track,latitude,longitude,altitude,vertical_speed"));
        for (int i = 0; i < 600 * 20; i++) {
            log.add(i / 20.0 + "," + (i % 3 - 1) * 0.001 + ",0,0,0," + (i % 5 - 2) * 0.01
                    + ",9.81,51.44,61.73,20,47,8,1524,0");
        }
        display = new Display();
        Path file = Files.write(folder.resolve("level.csv"), log);
        daemon = Product.start("replay", file, "--motion", "aircraft", "--http", 0, "--udp", display.url("gdl90"));
        port = URI.create(daemon.address()).getPort();
    }

    @AfterEach
    void leave() {
        browser.closeTabs();
        awaitStreams(0);
    }

    @AfterAll
    static void stop() throws IOException {
        if (browser != null) {
            browser.close();
            display.close();
            daemon.close();
        }
    }

    private static void awaitStreams(int count) {
        Await.until(
                () -> count + " streams",
                () -> daemon.get("/metrics").body().contains("plumbline_streams " + count + ".0"));
    }

    private static void awaitHorizon() {
        Await.until(
                () -> "a horizon" + browser.errors(),
                () -> !browser.find("#failure").isDisplayed());
    }

    @Test
    void aSlowLinkNeverShowsAHorizonEvenAfterReconnecting() throws IOException {
        try (SlowLink link = new SlowLink(port)) {
            browser.probe();
            browser.open(link.address(), 800, 600);
            browser.awaitWords("TAS kt", "100", "GS 120", "TK 020°T", "GPS ft", "5000");
            link.delay(1100);
            browser.awaitText("#failure-title", "LINK TOO SLOW");
            double frames = browser.number("return probe.frames()");
            link.cut();
            link.delay(1500);
            browser.awaitText("#failure-words", "1.5 s late");
            assertThat(browser.number("return probe.frames()")).isEqualTo(frames);
            assertThat(browser.find("#failure").isDisplayed()).isTrue();
            link.delay(0);
            awaitHorizon();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void sevenTabsHoldOneStreamAndStillGetReports(boolean sharedWorkers) {
        for (int i = 0; i < 7; i++) {
            browser.newTab();
            if (!sharedWorkers) {
                browser.prepare("delete window.SharedWorker");
            }
            browser.open(daemon.address(), 320, 240);
            awaitHorizon();
            if (!sharedWorkers && i < 6) {
                // The driver keeps every tab visible, so each is told that the next has covered it.
                browser.script("Object.defineProperty(document, 'hidden', { value: true });"
                        + " document.dispatchEvent(new Event('visibilitychange'))");
            }
        }
        browser.awaitText("#health", "level.csv");
        awaitStreams(1);
    }

    @Test
    void aViewerTooManyIsToldWhyAndLetInLater() throws IOException {
        List<Socket> viewers = new ArrayList<>();
        try {
            for (int i = 0; i < AttitudeStream.MOST; i++) {
                viewers.add(new Socket(InetAddress.getLoopbackAddress(), port));
                viewers.get(i)
                        .getOutputStream()
                        .write("GET /api/stream HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(StandardCharsets.UTF_8));
            }
            awaitStreams(AttitudeStream.MOST);
            browser.probe();
            browser.open(daemon.address(), 320, 150);
            browser.awaitText("#failure-words", "already 8 streams. Close another page");
            assertThat(browser.strings("return probe.faults()")).isEmpty();
        } finally {
            for (Socket viewer : viewers) {
                viewer.close();
            }
        }
        awaitHorizon();
    }

    @Test
    void aSelectionSurvivesWhileTheAgeOfWhatItHoldsCountsOn() {
        browser.open(daemon.address(), 1200, 600);
        browser.awaitText("#targets", "pitch");
        String selected = "return getSelection().toString()";
        browser.script("getSelection().selectAllChildren(document.querySelector('#targets dd'))");
        Object before = browser.script(selected);
        assertThat(String.valueOf(before)).contains("datagrams sent");
        // Reports come every 3 s, so by now a newer one has been passed over.
        browser.awaitText("#targets", "sent 4.");
        assertThat(browser.script(selected)).isEqualTo(before);
        browser.script("getSelection().removeAllRanges()");
        Await.until(
                () -> "a newer report",
                () -> !browser.find("#targets dd").getText().equals(before));
    }
}

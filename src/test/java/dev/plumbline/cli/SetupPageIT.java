package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.testing.Await;
import dev.plumbline.testing.Bridge;
import dev.plumbline.testing.Browser;
import dev.plumbline.testing.Product;
import dev.plumbline.testing.Sender;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** The page's Setup and Flights, in Chromium. */
class SetupPageIT extends ApplianceRig {
    Browser newBrowser() throws IOException {
        return new Browser();
    }

    /** Phones and tablets, upright and sideways, by night and by day. */
    private static void checkEachScreen(Browser browser) {
        browser.probeNow();
        for (int[] size : new int[][] {{340, 680}, {680, 340}, {768, 1024}, {1024, 768}}) {
            browser.resize(size[0], size[1]);
            for (String light : List.of("night", "day")) {
                browser.script("document.querySelector('#night').click()");
                Await.until(
                        () -> size[0] + " wide by " + light + ": " + browser.strings("return probe.faults()"),
                        () -> browser.strings("return probe.faults()").isEmpty());
                assertThat(browser.number("return probe.leastContrast('#appliance *')"))
                        .isGreaterThan(4.5);
                assertThat(
                                browser.number(
                                        "return Math.min(...[...document.querySelectorAll('#appliance :is(button, select, a)')]"
                                                + ".filter((e) => e.checkVisibility()).map((e) => e.getBoundingClientRect().height))"))
                        .as("the lowest thing to tap")
                        .isGreaterThanOrEqualTo(36);
            }
        }
    }

    @Test
    void thePageSetsUpRecordsDebriefsAndShutsDown() throws Exception {
        try (Bridge bridge = new Bridge(0);
                Sender board = new Sender(30, 1, bridge::send);
                Product daemon =
                        run(List.of("env", "PLUMBLINE_POWER_OFF=" + standIn("systemctl") + " poweroff"), bridge);
                Browser browser = newBrowser()) {
            Supplier<String> flights = () -> call(daemon, "GET", "flights", "").body();
            browser.open(daemon.address(), 1200, 800);
            // A token that is added to an open tab is remembered.
            browser.script("location.hash = 'token=" + TOKEN + "'");
            Await.until(() -> "the token", () -> TOKEN.equals(browser.script("return localStorage.token")));
            browser.script("location.hash = ''");
            browser.awaitText("#status", "ok");
            browser.awaitText("#health", "smooth: the mount is good");
            browser.find("#setup summary").click();
            browser.awaitText("#setup-form", "the default");
            browser.find("[data-setting=record]").click();
            browser.awaitText("#setup-form", "set here");
            Await.until(flights, () -> flights.get().matches("(?s).*\"bytes\":\\d{5}.*"));
            String name = flights.get().replaceFirst("(?s).*\"name\":\"([^\"]+).*", "$1");
            assertThat(call(daemon, "DELETE", "flights/" + name, "").body()).contains("still being recorded");
            browser.find("[data-setting=record]").click();
            browser.find("#flights summary").click();
            Await.until(flights, () -> flights.get().contains("Bank"));
            browser.script("document.querySelector('#flights').ontoggle()");
            browser.awaitText("#flight-list", "Bank");
            browser.choose("#app-north select", "magnetic");
            browser.find("#send-here").click();
            browser.awaitText("#udp", "gdl90://127.0.0.1?magnetic");
            browser.find("#find-mounting").click();
            checkEachScreen(browser);
            assertThat(call(daemon, "GET", "flights/" + name + ".html", "").body())
                    .contains("The horizon ", "Bank");
            assertThat(call(daemon, "GET", "flights/" + name + ".zip", "").body())
                    .startsWith("PK")
                    .contains(".rec");
            assertThat(daemon.get("/api/flights/" + name + ".csv?token=" + TOKEN)
                            .body())
                    .contains(",ok,");
            assertThat(daemon.get("/api/flights/" + name + ".csv?token=wrong").statusCode())
                    .isEqualTo(403);
            assertThat(call(daemon, "GET", "flights/..%2Fsettings.toml", "").statusCode())
                    .isEqualTo(404);
            assertThat(daemon.err()).doesNotContain("aligning again");

            browser.script("window.confirm = () => true");
            browser.find("#flight-list button").click();
            browser.awaitText("#flight-list", "None yet");
            browser.find("#shut-down").click();
            browser.awaitText("#answer", "Shutting down");
            assertThat(folder.resolve("calls")).hasContent("systemctl poweroff");
            assertThat(browser.errors()).isEmpty();
        }
    }
}

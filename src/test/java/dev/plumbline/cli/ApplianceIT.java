package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.testing.Await;
import dev.plumbline.testing.Bridge;
import dev.plumbline.testing.Display;
import dev.plumbline.testing.Json;
import dev.plumbline.testing.Product;
import dev.plumbline.testing.Sender;
import dev.plumbline.testing.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the page can set and fetch, against a running daemon. */
class ApplianceIT extends ApplianceRig {

    @Test
    void settingsAreCheckedTakeEffectAndOutlastARestart() throws Exception {
        Path config = Files.writeString(folder.resolve("config.toml"), "motion = \"aircraft\"\n");
        Path rows = folder.resolve("live.csv");
        try (Bridge bridge = new Bridge(0);
                Sender board = new Sender(30, 1, bridge::send);
                Display display = new Display()) {
            try (Product daemon =
                    run(List.of(), bridge, "--config", config, "--cruise-speed", "9kt", "--output", rows)) {
                assertThat(daemon.get("/api/settings").statusCode()).isEqualTo(403);
                assertThat(call(daemon, "GET", "settings", "").body())
                        .contains(
                                "\"motion\":{\"value\":\"aircraft\",\"from\":\"configuration\"}",
                                "\"9kt\",\"from\":\"flag\"");
                Map.of(
                                "{'motion':'boat','mount':'fff'}",
                                "mount",
                                "{'cruise-speed':'5kt'}",
                                "flag",
                                "{'gnss':'/etc/passwd'}",
                                "auto",
                                "{'record':'/tmp'}",
                                "true or false",
                                "{'port':'-'}",
                                "cannot be set",
                                "[1",
                                "JSON")
                        .forEach((body, words) -> assertThat(call(daemon, "PUT", "settings", body))
                                .matches(
                                        answer -> answer.statusCode() == 400
                                                && answer.body().contains(words),
                                        words));
                assertThat(folder.resolve("state/settings.toml")).doesNotExist();

                call(daemon, "PUT", "settings", "{'udp':['" + display.url("json") + "']}");
                display.awaitLast("\"ok\"");
                assertThat(daemon.err()).doesNotContain("aligning again");
                assertThat(Json.parse(display.last()).number("roll")).isCloseTo(30, within(1.0));

                // With x pointing back, the right wing is the left.
                call(daemon, "PUT", "settings", "{'mount':'bru'}");
                Await.until(
                        daemon::err,
                        () -> display.last().contains("\"ok\"")
                                && display.last().contains("\"roll\":-"));
                Await.until(daemon::err, () -> rows.toFile().length() > 10_000);
                daemon.stop();
                assertThat(Files.readString(rows))
                        .startsWith("t,")
                        .contains(",ok,")
                        .endsWith("\n");
            }
            try (Product daemon = run(List.of(), bridge)) {
                Await.until(
                        daemon::err,
                        () -> display.last().contains("\"ok\"")
                                && display.last().contains("\"roll\":-"));
                call(daemon, "PUT", "settings", "{'udp':[]}");
                display.awaitLast("no_data");
            }
        }
    }

    @Test
    void theAltimeterSettingIsRecorded() throws Exception {
        Path recordings = folder.resolve("recordings");
        try (Bridge bridge = new Bridge(0);
                Display display = new Display();
                Product daemon = run(List.of(), bridge, "--udp", display.url("json"), "--record", recordings)) {
            int[] row = {0};
            Function<String, Boolean> shows = words -> {
                try {
                    String header = row[0] == 0 ? "t,gx,gy,gz,ax,ay,az,pressure\n" : "";
                    bridge.send((header + row[0]++ / 50.0 + ",0,0," + row[0] % 7 * 1e-4 + ",0," + row[0] % 5 * 1e-3
                                    + ",9.8,100000\n")
                            .getBytes(StandardCharsets.UTF_8));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                return !display.texts().isEmpty() && display.last().contains(words);
            };
            daemon.awaitErr("connected");
            Await.until(daemon::err, () -> shows.apply("\"pressure_altitude\":110.8"));
            assertThat(call(daemon, "PUT", "settings", "{'qnh':'30.42hPa'}").statusCode())
                    .isEqualTo(400);
            call(daemon, "PUT", "settings", "{'qnh':'30.42inHg'}");
            // By the standard atmosphere's table, 1030.1 hPa is 139.6 m below 1013.25.
            Await.until(daemon::err, () -> shows.apply("\"indicated_altitude\":250."));
            daemon.stop();
        }
        Table rows = Table.parse(Product.run("replay", recordings).out());
        assertThat(rows.number(0, "indicated_altitude")).isNaN();
        assertThat(rows.number(rows.size() - 1, "indicated_altitude")).isCloseTo(250.5, within(0.3));
    }

    @Test
    void theFirstVersionOfThePagesSettingsOpens() throws Exception {
        Files.copy(
                Path.of("test-data/settings-v1.toml"),
                Files.createDirectory(folder.resolve("state")).resolve("settings.toml"));
        try (Bridge bridge = new Bridge(0);
                Product daemon = run(List.of(), bridge)) {
            assertThat(call(daemon, "GET", "settings", "").body())
                    .contains("\"boat\"", "\"frd\"", "\"1030\"", "json://127.0.0.1:9", "\"record\":{\"value\":true");
        }
    }

    @Test
    void setupKeepsWhatIsConfiguredAndStartsTheService() throws Exception {
        standIn("systemctl");
        standIn("nmcli");
        Path config = Files.writeString(
                folder.resolve("config.toml"),
                Files.readString(Path.of("packaging/plumbline.toml")) + "mount = \"frd\"\n");
        Function<List<String>, Product.Result> setup = more -> {
            List<String> args = Stream.concat(
                            Stream.of("setup", "--config", config.toString(), "--gnss", "auto", "--hotspot"),
                            more.stream())
                    .toList();
            try (Product product = Product.startBehind(List.of("env", "PATH=" + folder), args.toArray())) {
                return product.result();
            } catch (IOException | InterruptedException e) {
                throw new AssertionError(e);
            }
        };
        String address = setup.apply(List.of("--port", "tcp://127.0.0.1:9", "--motion", "boat"))
                .out();
        assertThat(address).containsPattern("http://10.42.0.1:8750/#token=\\w{16}");
        assertThat(Files.readString(folder.resolve("calls")))
                .contains("systemctl enable plumbline", "systemctl restart plumbline", "wifi.mode ap");
        String written = Files.readString(config);
        assertThat(written).contains("mount = \"frd\"", "motion = \"boat\"", "port = \"tcp://127.0.0.1:9\"");
        assertThat(setup.apply(List.of("--port", "nonsense://")).status()).isEqualTo(2);
        assertThat(config).hasContent(written);
        assertThat(setup.apply(List.of()).out()).isEqualTo(address);
    }
}

package dev.plumbline.output.display;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.output.DisplayEncoder;
import dev.plumbline.testing.Extras;
import dev.plumbline.testing.Json;
import dev.plumbline.testing.Poses;
import dev.plumbline.testing.Sent;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SignalKEncoderTest {
    private static final String NOTE = "notifications.plumbline.attitude";
    private static final Path SCHEMA = Path.of("src", "test", "signalk");

    /**
     * Prints a verdict for each line. The schema of a delta takes any path and value, so each is also applied to a
     * vessel, whose schema knows them. That one has no room for null, which only deltas carry.
     */
    private static final String VALIDATE = """
            const schema = require('@signalk/signalk-schema');
            for (const line of require('fs').readFileSync(0, 'utf8').trim().split('\\n')) {
              const delta = JSON.parse(line);
              const wellFormed = schema.validateDelta(delta).valid;
              delta.context = 'vessels.urn:mrn:imo:mmsi:230099999';
              for (const update of delta.updates) {
                update.timestamp = '2026-03-15T12:35:19Z';
                update.values = update.values.filter(entry => entry.value !== null);
              }
              // The library adds an empty "meta" to notifications, which its own schema refuses.
              const withoutMeta = (key, value) => key === 'meta' ? undefined : value;
              const full = JSON.parse(JSON.stringify(schema.deltaToFull(delta), withoutMeta));
              console.log(wellFormed && schema.validateFull(full).valid ? 'valid' : 'invalid');
            }
            """;

    private final DisplayEncoder encoder = Sent.encoder("signalk://h");
    private final Sent everything = new Sent();

    private Json attitude(Estimate estimate) {
        int before = everything.datagrams.size();
        encoder.attitude(estimate, everything);
        return byPath(before);
    }

    private Json heartbeat(Estimate estimate) {
        int before = everything.datagrams.size();
        encoder.heartbeat(estimate, everything);
        return byPath(before);
    }

    /** The values of the deltas from that one on, each under its path. */
    private Json byPath(int first) {
        Map<String, Object> values = new LinkedHashMap<>();
        for (String line : everything.texts().subList(first, everything.datagrams.size())) {
            Json delta = Json.parse(line);
            delta.values().forEach((key, value) -> {
                String[] parts = key.split("(?<=])\\.value(?!s)", -1);
                if (parts.length == 2) {
                    values.put(delta.text(parts[0] + ".path") + parts[1], value);
                }
            });
        }
        return new Json(values);
    }

    private static Estimate failed() {
        Estimate estimate = Poses.flying();
        estimate.flag(Reason.STUCK, true);
        return estimate;
    }

    @Test
    void valuesAreInRadiansAndMetres() {
        Estimate estimate = Poses.flying();
        estimate.dampedRate.set(0, 0, -0.05).rotateBack(estimate.nedFromBody);
        Json sent = attitude(estimate);
        Map.of(
                        "navigation.attitude.roll", 0.5236,
                        "navigation.attitude.pitch", -0.1745,
                        "navigation.attitude.yaw", -1.5708,
                        "navigation.headingTrue", 4.7124,
                        "navigation.headingMagnetic", 4.4506,
                        "navigation.magneticVariation", 0.2618,
                        "navigation.rateOfTurn", -0.05,
                        "environment.heave", 0.42)
                .forEach((path, value) -> assertThat(sent.number(path)).as(path).isCloseTo(value, within(1e-4)));
    }

    @Test
    void headingsWrapAtNorth() {
        Estimate estimate = Poses.estimate(359.9999, 0, 0, HeadingReference.TRUE);
        estimate.declination = Math.toRadians(-10);
        Json sent = attitude(estimate);
        assertThat(sent.number("navigation.headingTrue")).isZero();
        assertThat(sent.number("navigation.headingMagnetic")).isCloseTo(0.1745, within(1e-4));
    }

    @ParameterizedTest
    @EnumSource(names = {"RELATIVE", "TRACK", "MAGNETIC"})
    void whatWasNeverKnownIsNeverMentioned(HeadingReference reference) {
        Estimate estimate = Poses.estimate(90, 0, 0, reference);
        attitude(estimate);
        estimate.flag(Reason.STUCK, true);
        attitude(estimate);
        heartbeat(estimate);
        String all = String.join("", everything.texts());
        assertThat(all).contains("roll").doesNotContain("yaw", "headingTrue", "Variation", "heave");
        assertThat(all.contains("headingMagnetic")).isEqualTo(reference == HeadingReference.MAGNETIC);
    }

    @Test
    void aLostValueIsWithdrawnThreeTimesAndThenLeftToOthers() {
        attitude(Poses.flying());
        for (Json sent : List.of(attitude(failed()), heartbeat(failed()), heartbeat(failed()))) {
            assertThat(sent.values().keySet())
                    .filteredOn(path -> sent.values().get(path) == null)
                    .containsExactly(
                            "navigation.attitude",
                            "navigation.headingTrue",
                            "navigation.headingMagnetic",
                            "navigation.rateOfTurn",
                            "environment.heave");
        }
        assertThat(heartbeat(failed()).values()).isEmpty();
        assertThat(attitude(failed()).values()).containsOnlyKeys("navigation.magneticVariation");
    }

    @Test
    void aValueThatComesBackIsNotWithdrawnAgain() {
        attitude(Poses.flying());
        attitude(failed());
        attitude(Poses.flying());
        assertThat(heartbeat(Poses.flying()).values()).doesNotContainKey("navigation.attitude");
    }

    @Test
    void theAlarmIsRaisedRepeatedQuietlyAndCleared() {
        assertThat(attitude(failed()).values())
                .containsEntry(NOTE + ".state", "alarm")
                .containsEntry(NOTE + ".message", "Attitude invalid (stuck): no heel, pitch or heading")
                .containsValue("sound");
        List<Json> seconds =
                IntStream.range(0, 20).mapToObj(i -> heartbeat(failed())).toList();
        assertThat(IntStream.rangeClosed(1, 20)
                        .filter(second -> !seconds.get(second - 1).values().isEmpty()))
                .containsExactly(1, 2, 10, 20);
        assertThat(seconds.get(9).values()).containsValue("visual").doesNotContainValue("sound");
        assertThat(attitude(Poses.flying()).values())
                .containsEntry(NOTE + ".state", "normal")
                .doesNotContainValue("visual");
    }

    @Test
    void signalKsOwnSchemaAcceptsEveryKindOfDelta() throws Exception {
        Path node = Extras.program("node");
        Extras.require(
                Files.isDirectory(SCHEMA.resolve("node_modules/@signalk/signalk-schema")),
                "the Signal K schema: npm ci --prefix " + SCHEMA);
        Estimate aligning = Poses.flying();
        aligning.aligned = false;
        Estimate degraded = Poses.estimate(10, 20, 30, HeadingReference.MAGNETIC);
        degraded.flag(Reason.GAP, true);
        degraded.flag(Reason.TILT_UNCERTAIN, true);
        for (Estimate estimate : List.of(Poses.flying(), degraded, failed(), aligning)) {
            attitude(estimate);
            heartbeat(estimate);
        }
        String good = everything.texts().get(0);
        // Spoilt copies show that the check can fail.
        String spoilt = good.replace("rateOfTurn", "turnRate")
                + good.replace("\"roll\"", "\"heel\"")
                + good.replace("\"normal\"", "\"fine\"")
                + good.replace("\"values\"", "\"extra\":1,\"values\"");

        Process process = new ProcessBuilder(node.toString(), "-e", VALIDATE)
                .directory(SCHEMA.toFile())
                .redirectErrorStream(true)
                .start();
        try (OutputStream in = process.getOutputStream()) {
            in.write((String.join("", everything.texts()) + spoilt).getBytes(StandardCharsets.UTF_8));
        }
        assertThat(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .isEqualTo("valid\n".repeat(8) + "invalid\n".repeat(4));
    }
}

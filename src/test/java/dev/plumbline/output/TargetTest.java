package dev.plumbline.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.support.Notices;
import dev.plumbline.testing.Await;
import dev.plumbline.testing.Display;
import dev.plumbline.testing.Json;
import dev.plumbline.testing.Poses;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TargetTest {
    @ParameterizedTest
    @CsvSource({"?magnetic, 15, 355, magnetic", "?magnetic, NaN, 10, true", "'', 15, 10, true"})
    void aMagneticTargetHasTheDeclinationTakenOffIfItIsKnown(String query, double east, double yaw, String north)
            throws Exception {
        Estimate estimate = Poses.estimate(10, 5, 30, HeadingReference.TRUE);
        estimate.declination = Math.toRadians(east);
        try (Display display = new Display();
                Target target = new Target(
                        TargetSettings.parse(display.url("json") + query), Reporting.AVIATION, Notices.NONE)) {
            Await.until(() -> "a datagram", () -> {
                target.send(estimate);
                return !display.last().isEmpty();
            });
            assertThat(display.last()).contains("\"heading_reference\":\"" + north + "\"");
            assertThat(Json.parse(display.last()).number("yaw")).isCloseTo(yaw, within(1e-3));
            assertThat(Json.parse(display.last()).number("roll")).isCloseTo(30, within(1e-3));
        }
        assertThat(estimate.yawDegrees()).as("what other targets get").isCloseTo(10, within(1e-9));
    }
}

package dev.plumbline.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.testing.Poses;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No display shows a heading's sigma, so a doubtful north is sent as none. */
class DoubtfulHeadingTest {
    @ParameterizedTest
    @ValueSource(strings = {"gdl90", "nmea", "signalk", "xcsoar"})
    void itIsLeftOutAndTheCureIsSaid(String format) {
        Estimate estimate = Poses.estimate(60, 0, 0, HeadingReference.TRUE);
        estimate.headingSigma = Math.toRadians(9.9);
        assertThat(DisplayFormats.named(format).withheld(estimate)).isEmpty();
        estimate.headingSigma = Math.toRadians(10.1);
        assertThat(DisplayFormats.named(format).withheld(estimate)).contains("left out", "calibrate the compass");
    }
}

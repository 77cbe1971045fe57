package dev.plumbline.output.display;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.output.DisplayFormats;
import dev.plumbline.testing.Poses;
import dev.plumbline.testing.Sent;
import java.util.List;
import net.sf.marineapi.nmea.sentence.Checksum;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The fields and scales are those in the source of XCSoar's Levil and Larus drivers. */
class XcsoarEncoderTest {
    private final Estimate estimate = Poses.flying();

    /** The sentences without their checksums, which the Java Marine API checks. */
    private List<String> sentences() {
        List<String> lines = Sent.of("xcsoar://h", estimate).texts();
        List<String> bodies =
                lines.stream().map(line -> line.substring(0, line.indexOf('*'))).toList();
        assertThat(lines)
                .isEqualTo(
                        bodies.stream().map(body -> Checksum.add(body) + "\r\n").toList());
        return bodies;
    }

    /** Tables of the standard atmosphere give a density ratio of 0.9151 at 3000 ft: 100 kt true is 95.7 indicated. */
    @Test
    void everythingKnown() {
        estimate.dampedRate.set(0, 0, Math.toRadians(-3)).rotateBack(estimate.nedFromBody);
        estimate.dampedForce.scale(1.2);
        assertThat(sentences())
                .containsExactly(
                        "$PLARA,30.0,-10.0,270.0",
                        "$RPYL,300,-100,2700,0,-30,1200,0",
                        "$PLARV,,,914.4,185.2",
                        "$APENV1,96,3000,0,0,0,-500");
        assertThat(DisplayFormats.named("xcsoar").withheld(estimate)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"RELATIVE", "TRACK", "MAGNETIC"})
    void onlyATrueHeadingIsSent(HeadingReference reference) {
        estimate.headingReference = reference;
        estimate.instruments.clear();
        assertThat(sentences()).containsExactly("$PLARA,30.0,-10.0,");
        assertThat(DisplayFormats.named("xcsoar").withheld(estimate)).contains("not a true heading");
    }

    @Test
    void norIsADoubtfulOne() {
        estimate.headingSigma = Math.toRadians(11);
        estimate.instruments.clear();
        assertThat(sentences()).containsExactly("$PLARA,30.0,-10.0,");
    }

    @Test
    void airDataOutlastsTheAttitudeAndIsNeverFilledIn() {
        estimate.aligned = false;
        assertThat(sentences()).containsExactly("$PLARV,,,914.4,185.2", "$APENV1,96,3000,0,0,0,-500");
        estimate.instruments.airspeed = Double.NaN;
        assertThat(sentences()).containsExactly("$PLARV,,,914.4,");
        estimate.instruments.airspeed = 30;
        estimate.instruments.pressureAltitude = Double.NaN;
        assertThat(sentences()).isEmpty();
    }
}

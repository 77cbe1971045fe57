package dev.plumbline.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.testing.Extras;
import dev.plumbline.testing.Poses;
import dev.plumbline.testing.Sent;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import net.sf.marineapi.nmea.parser.SentenceFactory;
import net.sf.marineapi.nmea.sentence.HDMSentence;
import net.sf.marineapi.nmea.sentence.ROTSentence;
import net.sf.marineapi.nmea.sentence.XDRSentence;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The formats that are text or plain numbers. The expected datagrams were checked with other projects' software. */
class DisplayFormatsTest {
    private static Estimate westward(HeadingReference reference) {
        Estimate estimate = Poses.estimate(270, -10, 30, reference);
        estimate.dampedRate.set(0, 0, Math.toRadians(-3)).rotateBack(estimate.nedFromBody);
        return estimate;
    }

    @Test
    void flightGearXattAndOpentrack() {
        Estimate estimate = westward(HeadingReference.RELATIVE);
        assertThat(Sent.of("flightgear://h", estimate).texts()).containsExactly("30.00,-10.00,270.00\n");
        assertThat(Sent.of("xatt://h", estimate).texts()).containsExactly("XATTPlumbline,270.0,-10.0,30.0");
        assertThat(Sent.of("xatt://h?padded", estimate).texts().get(0).split(",", -1))
                .hasSize(13);
        assertThat(doubles(Sent.of("opentrack://h", estimate)))
                .containsExactly(new double[] {0, 0, 0, -90, -10, 30}, within(1e-9));
    }

    @Test
    void xgpsGoesOutWholeOrNotAtAll() {
        Estimate estimate = Poses.flying();
        Sent sent = new Sent();
        Sent.encoder("xatt://h").heartbeat(estimate, sent);
        estimate.instruments.fix.altitude(Double.NaN);
        Sent.encoder("xatt://h").heartbeat(estimate, sent);
        assertThat(sent.texts()).containsExactly("XGPSPlumbline,-122.250000,47.500000,304.8,270.00,25.0");
    }

    @Test
    void opentrackRecentres() {
        DisplayEncoder encoder = Sent.encoder("opentrack://h");
        Sent sent = new Sent();
        assertThat(encoder.recentre()).isTrue();
        encoder.attitude(Poses.estimate(350, 0, 0, HeadingReference.RELATIVE), sent);
        encoder.attitude(Poses.estimate(20, 5, 0, HeadingReference.RELATIVE), sent);
        assertThat(doubles(sent)).containsExactly(new double[] {0, 0, 0, 30, 5, 0}, within(1e-9));
    }

    private static double[] doubles(Sent sent) {
        byte[] last = sent.datagrams.get(sent.datagrams.size() - 1);
        double[] values = new double[last.length / 8];
        ByteBuffer.wrap(last).order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer().get(values);
        return values;
    }

    @Test
    void nmeaAsMarineApiReadsIt() {
        List<String> lines =
                Sent.of("nmea://h", westward(HeadingReference.MAGNETIC)).texts();
        assertThat(lines)
                .startsWith(
                        "$HCHDM,270.0,M*2C\r\n",
                        "$HCHDG,270.0,,,,*47\r\n",
                        "$TIROT,-180.0,A*1F\r\n",
                        "$IIXDR,A,-10.0,D,PTCH,A,30.0,D,ROLL*73\r\n");
        SentenceFactory parsers = SentenceFactory.getInstance();
        assertThat(((HDMSentence) parsers.createParser(lines.get(0).strip())).getHeading())
                .isEqualTo(270);
        assertThat(((ROTSentence) parsers.createParser(lines.get(2).strip())).getRateOfTurn())
                .isEqualTo(-180);
        assertThat(((XDRSentence) parsers.createParser(lines.get(3).strip()))
                        .getMeasurements()
                        .get(1)
                        .getValue())
                .isEqualTo(30);
    }

    @Test
    void nmeaAsPynmea2ReadsIt() throws Exception {
        Extras.require(
                Files.isExecutable(Path.of("/usr/bin/python3"))
                        && new ProcessBuilder("/usr/bin/python3", "-c", "import pynmea2")
                                        .start()
                                        .waitFor()
                                == 0,
                "Debian's python3-nmea2");
        List<String> command = new ArrayList<>(List.of(
                "/usr/bin/python3",
                "-c",
                "import sys, pynmea2; s = [pynmea2.parse(a, check=True) for a in sys.argv[1:]];"
                        + "print(s[0].heading, s[1].heading, s[2].heading, s[2].variation, s[2].var_dir,"
                        + " s[5].timestamp.hour, s[5].true_heading, s[5].roll, s[5].pitch, s[5].data[6])"));
        command.addAll(Sent.of("nmea://h", Poses.flying()).texts());
        byte[] answer = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .start()
                .getInputStream()
                .readAllBytes();
        assertThat(new String(answer, StandardCharsets.UTF_8))
                .isEqualTo("270.0 255.0 255.0 15.0 E 12 270.0 30.0 -10.0 +0.42\n");
    }

    @Test
    void pashrHeaveIsDownUnlessAskedAndEmptyWhenUnknown() {
        Estimate estimate = Poses.flying();
        assertThat(Sent.of("nmea://h", estimate).texts().get(5)).contains(",-10.00,+0.42,");
        assertThat(Sent.of("nmea://h?heave-down", estimate).texts().get(5)).contains(",-10.00,-0.42,");
        estimate.instruments.clear();
        assertThat(Sent.of("nmea://h", estimate).texts().get(5)).contains(",-10.00,,");
    }

    @ParameterizedTest
    @EnumSource(names = {"RELATIVE", "TRACK"})
    void nmeaLeavesOutAHeadingThatIsNotOne(HeadingReference reference) {
        assertThat(Sent.of("nmea://h", westward(reference)).texts()).hasSize(3).noneMatch(line -> line.contains("270"));
    }

    @Test
    void noFormatSendsAnythingOfAnUnusableAttitude() {
        for (DisplayFormat format : DisplayFormats.ALL) {
            Estimate one = westward(HeadingReference.TRUE);
            Estimate other = Poses.estimate(12, 34, -56, HeadingReference.TRUE);
            String url = format.name() + "://h";
            assertThat(Sent.of(url, one).hex()).isNotEqualTo(Sent.of(url, other).hex());
            one.aligned = other.aligned = false;
            assertThat(Sent.of(url, one).hex()).isEqualTo(Sent.of(url, other).hex());
            assertThat(format.withheld(one)).contains("aligning");
        }
    }

    @Test
    void addressesAreCheckedAndGetTheirDefaults() {
        assertThat(TargetSettings.parse("mavlink://[::1]")).hasToString("mavlink://[::1]:14550");
        assertThatThrownBy(() -> TargetSettings.parse("nmea://h?quaternion"))
                .hasMessageContaining("rate, smooth, limit, predict");
        assertThatThrownBy(() -> TargetSettings.parse("nmea://::1")).hasMessageContaining("brackets");
        assertThatThrownBy(() -> TargetSettings.parse("nmea://h?rate=0")).hasMessageContaining("0.1 to 1000");
    }
}

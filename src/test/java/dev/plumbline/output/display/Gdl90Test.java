package dev.plumbline.output.display;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.estimation.result.Instruments;
import dev.plumbline.framing.Datagrams;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.output.DisplayEncoder;
import dev.plumbline.testing.Poses;
import dev.plumbline.testing.Sent;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected frames were checked with other projects' decoders; the first is the specification's own example. */
class Gdl90Test {
    private final List<String> sent = new ArrayList<>();
    private final Datagrams out = (bytes, length) ->
            sent.add(HexFormat.ofDelimiter(" ").withUpperCase().formatHex(bytes, 0, length));

    @Test
    void heartbeatAndId() {
        Gdl90Messages messages = new Gdl90Messages();
        messages.heartbeat(0x81, 0x41, 53_467, 0x0802, out);
        messages.heartbeat(0x01, 0x01, 86_399, 0, out);
        messages.foreFlightId("AHRS", "Attitude daemon", false, out);
        assertThat(sent)
                .containsExactly(
                        "7E 00 81 41 DB D0 08 02 B3 8B 7E",
                        "7E 00 01 81 7F 51 00 00 6D 28 7E",
                        "7E 65 00 01 FF FF FF FF FF FF FF FF 41 48 52 53 00 00 00 00 41 74 74 69 74 75 64 65 20 64 61 65 "
                                + "6D 6F 6E 00 00 00 00 00 1C FA 7E");
    }

    @ParameterizedTest
    @CsvSource({
        "270, -10, 30, TRUE, 7E 65 01 01 2C FF 9C 0A 8C FF FF FF FF 74 24 7E",
        "90, 12.5, 12.6, MAGNETIC, 7E 65 01 00 7D 5E 00 7D 5D 83 84 FF FF FF FF DF AB 7E",
        "359.99, 0, 4, TRUE, 7E 65 01 00 28 00 00 00 00 FF FF FF FF EF 7D 5D 7E"
    })
    void attitude(double yaw, double pitch, double roll, HeadingReference reference, String frame) {
        Sent.encoder("gdl90://h").attitude(Poses.estimate(yaw, pitch, roll, reference), out);
        assertThat(sent).contains(frame);
    }

    @Test
    void stratuxMessages() {
        Gdl90Messages messages = new Gdl90Messages();
        messages.stratuxAhrs(30, -10, 270, 2.5, 3, 1.2, new Instruments(), out);
        messages.stratuxAhrs(0, 0, 0, 0, 0, 0, new Instruments(), out);
        messages.stratuxHeartbeat(true, false, out);
        assertThat(sent)
                .containsExactly(
                        "7E 4C 45 01 01 01 2C FF 9C 0A 8C 00 19 00 1E 00 0C 7F FF FF FF 7F FF 7F FF C8 84 7E",
                        "7E 4C 45 01 01 00 00 00 00 00 00 00 00 00 00 00 00 7F FF FF FF 7F FF 7F FF B7 49 7E",
                        "7E CC 05 05 CC 7E");
    }

    /** The specification's example of a traffic report, whose layout ownship shares; identity and integrity are ours. */
    @Test
    void ownship() {
        GnssFix fix = new GnssFix()
                .position(Math.toRadians(44.90708), Math.toRadians(-122.99488))
                .groundSpeed(123 * 1852.0 / 3600)
                .track(Math.toRadians(45))
                .hdop(2);
        new Gdl90Messages().ownship(fix, 5000 * 0.3048, 64 * 0.3048 / 60, out);
        new Gdl90Messages().ownship(fix.groundSpeed(Double.NaN).track(Double.NaN), Double.NaN, Double.NaN, out);
        assertThat(sent.get(0))
                .startsWith("7E 0A 01 F0 00 00 1F EF 15 A8 89 78 0F 09 89 07 B0 01 20 00 20 20 20 20 20 20 20 20 00");
        assertThat(sent.get(1)).contains("A8 89 78 FF F8 89 FF F8 00 00 00 20");
    }

    @Test
    void aFixAndAirDataReachEveryMessageThatHasRoomForThem() {
        Estimate estimate = Poses.flying();
        DisplayEncoder encoder = Sent.encoder("gdl90://h");
        encoder.heartbeat(estimate, out);
        encoder.attitude(estimate, out);
        // 12:35:19; 1000 ft above the sea; 100 kt true and 95.7 indicated, 3000 ft of pressure altitude, and 500 ft a
        // minute down.
        assertThat(String.join(" ", sent))
                .contains("7E 00 81 01 07 B1 00 00", "7E CC 07", "7E 0A", "7E 0B 00 C8 7F FF", "00 00 00 01 ")
                .contains("03 BD 1F 40 FE 0C 7F FF", "0A 8C FF FF 00 64");

        sent.clear();
        estimate.instruments.clear();
        encoder.heartbeat(estimate, out);
        assertThat(sent)
                .extracting(frame -> frame.substring(3, 11))
                .containsExactly("00 01 00", "65 00 01", "CC 05 05");
        assertThat(sent.get(1)).as("still declares altitude above sea level").matches(".* 00 00 00 01 .. .. 7E");
    }

    @Test
    void withNoBarometerTheOwnshipReportHasTheReceiversAltitude() {
        Estimate estimate = Poses.flying();
        estimate.instruments.pressureAltitude = Double.NaN;
        Sent.encoder("gdl90://h").heartbeat(estimate, out);
        // 1000 ft is 80 steps of 25 above -1000.
        assertThat(sent).anyMatch(frame -> frame.startsWith("7E 0A 01 F0 00 00 21 C7 1C A9 11 12 05 09"));
    }

    @Test
    void heightAboveTheEllipsoidIsSentOnlyWhenItIsKnown() {
        Estimate estimate = Poses.flying();
        DisplayEncoder encoder = Sent.encoder("gdl90://h?ellipsoid");
        encoder.heartbeat(estimate, out);
        estimate.instruments.fix.geoid(45.72);
        encoder.heartbeat(estimate, out);
        assertThat(sent)
                .filteredOn(frame -> frame.startsWith("7E 0B"))
                .singleElement()
                .asString()
                .startsWith("7E 0B 00 E6");
        assertThat(sent.get(1)).matches("7E 65 00 .* 00 00 00 00 .. .. 7E");
    }

    @Test
    void attitudeOnlyLeavesTheRestToAnotherReceiver() {
        DisplayEncoder encoder = Sent.encoder("gdl90://h?attitude-only");
        encoder.heartbeat(Poses.flying(), out);
        encoder.attitude(Poses.flying(), out);
        assertThat(sent).extracting(frame -> frame.substring(3, 8)).containsExactly("4C 45", "65 01");
    }

    @Test
    void byDefaultForeFlightGetsEveryFourth() {
        DisplayEncoder encoder = Sent.encoder("gdl90://h");
        for (int i = 0; i < 20; i++) {
            encoder.attitude(Poses.estimate(0, 0, 0, HeadingReference.TRUE), out);
        }
        assertThat(sent).filteredOn(frame -> frame.startsWith("7E 65")).hasSize(5);
        assertThat(sent).filteredOn(frame -> frame.startsWith("7E 4C")).hasSize(20);
    }

    @Test
    void aRelativeHeadingIsMarkedInvalid() {
        Sent.encoder("gdl90://h").attitude(Poses.estimate(270, -10, 30, HeadingReference.RELATIVE), out);
        assertThat(sent).anyMatch(frame -> frame.startsWith("7E 65 01 01 2C FF 9C FF FF"));
    }

    @Test
    void anUnusableAttitudeIsAllFailureMarks() {
        Estimate estimate = Poses.estimate(270, -10, 30, HeadingReference.TRUE);
        estimate.aligned = false;
        Sent.encoder("gdl90://h").attitude(estimate, out);
        assertThat(sent)
                .containsExactly(
                        "7E 4C 45 01 01 7F FF 7F FF 7F FF 7F FF 7F FF 7F FF 7F FF FF FF 7F FF 7F FF 86 90 7E",
                        "7E 65 01 7F FF 7F FF FF FF FF FF FF FF FB 12 7E");
    }
}

package dev.plumbline.input.gnss;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.framing.Decoder;
import dev.plumbline.imu.event.FixQuality;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.event.TrueHeading;
import dev.plumbline.input.text.LineSplitter;
import dev.plumbline.support.Words;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class GnssDecoderTest {
    private static final String RMC = "$GNRMC,123519.00,A,4730.0000,N,12215.0000,W,48.6,270.0,150324,15.0,E,A*3B\r\n";
    private static final String VTG = "$GNVTG,270.0,T,255.0,M,48.6,N,90.0,K,A*39\r\n";

    private static List<String> fixes(byte[] bytes) {
        List<String> fixes = new ArrayList<>();
        Decoder lines = new LineSplitter(new GnssDecoder(event -> fixes.add(
                event instanceof GnssFix fix
                        ? Words.format(
                                "%.1f %.0f %.0f",
                                fix.groundSpeed(), Math.toDegrees(fix.track()), Math.toDegrees(fix.variation()))
                        : Words.format("heading %.1f", Math.toDegrees(((TrueHeading) event).radians())))));
        IntStream.range(0, bytes.length).forEach(i -> lines.accept(bytes, i, 1));
        return fixes;
    }

    private static List<String> fixes(String text) {
        return fixes(text.getBytes(StandardCharsets.UTF_8));
    }

    @Test
    void eachFixCountsOnce() {
        String next = RMC.replace("123519.00", "123519.11");
        assertThat(fixes("junk" + RMC + VTG + next + VTG)).containsExactly("25.0 270 15", "25.0 270 15");
        assertThat(fixes(VTG + VTG)).containsExactly("25.0 270 NaN", "25.0 270 NaN");
    }

    private static GnssFix merged(String... bodies) {
        GnssFix whole = new GnssFix();
        byte[] bytes = Stream.of(bodies)
                .map(body -> Words.format("$%s*%02X\r\n", body, body.chars().reduce(0, (a, b) -> a ^ b)))
                .collect(Collectors.joining())
                .getBytes(StandardCharsets.UTF_8);
        new LineSplitter(new GnssDecoder(whole::updateFrom)).accept(bytes, 0, bytes.length);
        return whole;
    }

    @Test
    void rmcAndGgaMakeOneFixInEitherOrder() {
        String rmc = "GNRMC,123519.25,A,3354.6000,S,01824.0000,E,0.0,,150326,,,A";
        String gga = "GNGGA,123519.25,3354.6000,S,01824.0000,E,2,10,0.9,-12.5,M,31.0,M,,";
        for (GnssFix fix : List.of(merged(rmc, gga), merged(gga, rmc))) {
            assertThat(new double[] {
                        Math.toDegrees(fix.latitude()),
                        Math.toDegrees(fix.longitude()),
                        fix.altitude(),
                        fix.groundSpeed(),
                        fix.satellites(),
                        fix.hdop()
                    })
                    .containsExactly(new double[] {-33.91, 18.4, -12.5, 0, 10, 0.9}, within(1e-9));
            assertThat(fix.utc())
                    .isEqualTo(Instant.parse("2026-03-15T12:35:19.25Z").toEpochMilli() / 1e3);
            assertThat(fix.quality()).isEqualTo(FixQuality.DIFFERENTIAL);
        }
        assertThat(merged(
                                gga,
                                "GNGSA,A,2,01,02,03,,,,,,,,,,2.0,1.7,1.0",
                                gga.replace("19.25", "20.25").replace(",2,10,", ",2,04,"))
                        .altitude())
                .isNaN();
        assertThat(merged("GNGSA,A,2,01,02,03,04,05,06,07,,,,,,2.0,1.7,1.0", gga)
                        .altitude())
                .isEqualTo(-12.5);
        assertThat(merged(gga.replace(",2,10,", ",0,00,"), gga.replace(",2,10,", ",6,00,"))
                        .hasPosition())
                .isFalse();
    }

    @Test
    void aVariationOfExactlyZeroIsUnknown() {
        assertThat(fixes("$GNRMC,123519.00,A,4730.0000,N,12215.0000,W,48.6,270.0,150324,0.0,E,A*0F\r\n"))
                .containsExactly("25.0 270 NaN");
        assertThat(fixes("$GNRMC,123519.00,A,4730.0000,N,12215.0000,W,48.6,270.0,150324,000.0,W,A*1D\r\n"))
                .containsExactly("25.0 270 NaN");
        assertThat(fixes("$GNRMC,123519.00,A,4730.0000,N,12215.0000,W,48.6,270.0,150324,0.6,W,A*1B\r\n"))
                .containsExactly("25.0 270 -1");
    }

    @Test
    void noFixAndBadChecksumsGiveNothing() {
        assertThat(fixes("$GNRMC,123520.00,V,,,,,,,150324,,,N*65\r\n" + RMC.replace("48.6", "98.6")
                        + RMC.substring(0, 50) + "\n"))
                .isEmpty();
    }

    @Property(seed = "1", tries = 300)
    void readsOnAfterAnyBytes(@ForAll byte[] noise) {
        byte[] good = ("\n" + RMC).getBytes(StandardCharsets.UTF_8);
        assertThat(fixes(ByteBuffer.allocate(noise.length + good.length)
                        .put(noise)
                        .put(good)
                        .array()))
                .endsWith("25.0 270 15");
    }

    @Test
    void aTrueHeadingCountsOnlyIfItWasMeasured() {
        String sentences = Stream.of(
                        "GPHDT,274.1,T",
                        "HEHDT,,T",
                        "GNTHS,12.5,A",
                        "GNTHS,13.5,V",
                        "GNTHS,14.5,E",
                        "HCHDM,15.5,M",
                        "GPHDT,999.9,T")
                .map(body -> Words.format("$%s*%02X\r\n", body, body.chars().reduce(0, (a, b) -> a ^ b)))
                .collect(Collectors.joining());
        assertThat(fixes(sentences)).containsExactly("heading 274.1", "heading 12.5");
    }

    @Test
    void aFixIsFreshOnlyIfItsTimeAdvances() {
        String next = RMC.replace("123519.00", "123519.11");
        assertThat(fixes(RMC + (RMC + VTG + VTG + VTG).repeat(5))).hasSize(1);
        assertThat(fixes((RMC + next).repeat(5))).hasSize(2);
    }
}

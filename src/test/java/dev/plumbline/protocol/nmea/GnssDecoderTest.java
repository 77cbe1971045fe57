package dev.plumbline.protocol.nmea;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.protocol.Decoder;
import dev.plumbline.protocol.text.LineSplitter;
import dev.plumbline.support.Words;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class GnssDecoderTest {
    private static final String RMC = "$GNRMC,123519.00,A,4730.0000,N,12215.0000,W,48.6,270.0,150324,15.0,E,A*3B\r\n";
    private static final String VTG = "$GNVTG,270.0,T,255.0,M,48.6,N,90.0,K,A*39\r\n";

    private static List<String> fixes(byte[] bytes) {
        List<String> fixes = new ArrayList<>();
        Decoder lines = new LineSplitter(new GnssDecoder(fix -> fixes.add(Words.format(
                "%.1f %.0f %.0f", fix.groundSpeed(), Math.toDegrees(fix.track()), Math.toDegrees(fix.variation())))));
        IntStream.range(0, bytes.length).forEach(i -> lines.accept(bytes, i, 1));
        return fixes;
    }

    private static List<String> fixes(String text) {
        return fixes(text.getBytes(StandardCharsets.UTF_8));
    }

    @Test
    void eachFixCountsOnce() {
        assertThat(fixes("junk" + RMC + VTG + RMC + VTG)).containsExactly("25.0 270 15", "25.0 270 15");
        assertThat(fixes(VTG + VTG)).containsExactly("25.0 270 NaN", "25.0 270 NaN");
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
}

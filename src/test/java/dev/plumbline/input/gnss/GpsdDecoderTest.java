package dev.plumbline.input.gnss;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.input.text.LineSplitter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class GpsdDecoderTest {
    private static List<GnssFix> fixes(String... lines) {
        List<GnssFix> fixes = new ArrayList<>();
        byte[] bytes = (String.join("\r\n", lines).replace('\'', '"') + "\r\n").getBytes(StandardCharsets.UTF_8);
        new LineSplitter(new GpsdDecoder(fix -> fixes.add(new GnssFix().copyFrom(fix)))).accept(bytes, 0, bytes.length);
        return fixes;
    }

    private static String report(String device, int second, String more) {
        return "{'class':'TPV','device':'%s','time':'2026-01-02T03:04:%02d.000Z',%s}".formatted(device, second, more);
    }

    @Test
    void onlyMeasuredFixesCountAndEachOnce() {
        assertThat(fixes(
                        "{'class':'DEVICES','devices':[{'class':'TPV','mode':3,'speed':9}]}",
                        "[1,2",
                        "{'class':'TPV','mode':",
                        report("a", 1, "'mode':1,'speed':1"),
                        report("a", 2, "'mode':3,'status':5,'speed':2"),
                        report("a", 3, "'mode':3,'speed':3"),
                        report("a", 3, "'mode':3,'speed':3"),
                        report("a", 4, "'mode':2,'speed':4,'altMSL':100,'climb':1")))
                .extracting(fix -> fix.groundSpeed() + " " + fix.altitude() + " " + fix.quality())
                .containsExactly("3.0 NaN FIX_3D", "4.0 NaN FIX_2D");
    }

    @Test
    void aLaterReportOfTheSameMomentAddsItsParts() {
        String all = "'mode':3,'speed':3,'altMSL':100,'climb':1,'track':90";
        assertThat(fixes(
                        report("a", 1, "'mode':2,'speed':3"),
                        report("a", 1, "'mode':3,'speed':3,'altMSL':100,'climb':1"),
                        report("a", 1, all),
                        report("a", 1, all)))
                .extracting(fix -> fix.groundSpeed() + " " + Math.toDegrees(fix.track()) + " " + fix.verticalSpeed())
                .containsExactly("3.0 NaN NaN", "NaN NaN 1.0", "3.0 90.0 NaN");
    }

    @Test
    void aSecondReceiverTakesOverOnlyWhenTheFirstHasStopped() {
        assertThat(fixes(
                        report("a", 1, "'mode':3,'speed':1"),
                        report("b", 2, "'mode':3,'speed':2"),
                        report("a", 2, "'mode':3,'speed':3"),
                        report("b", 6, "'mode':3,'speed':4")))
                .extracting(GnssFix::groundSpeed)
                .containsExactly(1.0, 3.0, 4.0);
    }
}

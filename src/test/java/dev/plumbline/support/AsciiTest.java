package dev.plumbline.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class AsciiTest {
    @Property(seed = "1")
    void numbersReadBackToTheirLastDecimal(
            @ForAll @DoubleRange(min = -1e6, max = 1e6) double value, @ForAll @IntRange(max = 9) int decimals) {
        BigDecimal written =
                new BigDecimal(new Ascii(1).fixed(value / 7, decimals).toString());
        assertThat(written.scale()).isEqualTo(decimals);
        assertThat(written.doubleValue()).isCloseTo(value / 7, within(0.55 * Math.pow(10, -decimals)));
    }

    @Test
    void formsArePlain() {
        assertThat(new Ascii(8).fixed(-0.00001, 3)).hasToString("0.000");
        assertThat(new Ascii(8).trimmed(100, 3)).hasToString("100");
        assertThat(new Ascii(8).seconds(1_499_816_607.26)).hasToString("1499816607.26");
        assertThat(new Ascii(8).seconds(0.000125)).hasToString("0.000125");
        assertThat(new Ascii(8).trimmed(1e30, 3)).hasToString("1.0E30");
    }
}

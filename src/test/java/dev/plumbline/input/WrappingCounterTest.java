package dev.plumbline.input;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WrappingCounterTest {
    @Test
    void sixteenBitsOfMicrosecondsWrapThoughTheFallIsBrief() {
        WrappingCounter counter = new WrappingCounter(1e6, 1, 65_536, 0x1p32);
        for (int micros = 0; micros < 1_000_000; micros += 1000) {
            assertThat(counter.extend(micros % 65_536)).isEqualTo(micros);
        }
    }
}

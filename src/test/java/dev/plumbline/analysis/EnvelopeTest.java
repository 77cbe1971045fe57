package dev.plumbline.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class EnvelopeTest {
    @Test
    void aLongSeriesShrinksAndKeepsItsPeaks() {
        Envelope envelope = new Envelope(1);
        for (int i = 0; i < 1_000_000; i++) {
            envelope.add(i, new double[] {i == 123_457 ? 9 : i == 999_999 ? -7 : i % 3 == 0 ? Double.NaN : 0});
        }
        assertThat(envelope.times()).hasSizeLessThanOrEqualTo(32_000).isSorted();
        assertThat(envelope.values(0)).contains(9.0, -7.0).doesNotContain(Double.NaN);
    }
}

package dev.plumbline.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.geometry.mutable.Vec3;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SpectrumTest {
    @Test
    void aToneLateInALongLogStandsAtItsFrequencyAboveTheNoisesDensity() {
        Spectrum spectrum = new Spectrum();
        Random random = new Random(1);
        for (int i = 0; i < 200_000; i++) {
            double tone = i > 150_000 ? Math.sin(2 * Math.PI * 40 * i / 200) : 0;
            spectrum.add(new Vec3(), new Vec3().set(0, 0, 9.8 + tone + 0.1 * random.nextGaussian()));
        }
        List<Double> density = spectrum.density(5, 200);
        assertThat(Spectrum.frequencies(200).get(density.indexOf(Collections.max(density))))
                .isCloseTo(40, within(0.4));
        assertThat(density.subList(0, 40))
                .allSatisfy(value -> assertThat(value).isCloseTo(0.1 / Math.sqrt(200), within(0.0015)));
    }
}

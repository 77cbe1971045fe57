package dev.plumbline.estimation.strapdown;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.plumbline.estimation.EstimatorSettings;
import org.junit.jupiter.api.Test;

class RoundingTest {
    /** Of a gyro that changes by that step at one sample in so many. */
    private static double variance(double step, int every) {
        Rounding rounding = new Rounding();
        Reading reading = new Reading(EstimatorSettings.defaults());
        for (int i = 0; i < 100; i++) {
            reading.rateChangeSquared = i % every == 0 ? step * step : 0;
            rounding.add(reading);
        }
        return rounding.takeVariance();
    }

    @Test
    void onlyACoarseGyroThatRepeatsItselfHidesItsBias() {
        double degree = Math.toRadians(1);
        assertThat(variance(degree, 50)).isCloseTo(degree * degree / 12, withinPercentage(3));
        assertThat(variance(degree, 1)).isZero();
        assertThat(variance(degree / 16, 50)).isZero();
    }
}

package dev.plumbline.estimation.integrity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.estimation.Estimator;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Reason;
import dev.plumbline.imu.ImuSample;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A board at rest that reports whole mg and mrad/s, as ArduPilot does. Noise is in those counts. */
class QuietBoardTest {
    private static final double MG = ImuSample.GRAVITY / 1000;

    private final Estimator estimator = Estimator.create(EstimatorSettings.defaults());
    private final Random random = new Random(1);
    private final ImuSample sample = new ImuSample();
    private double time;

    private double counts(double value, double noise) {
        return Math.rint(value + noise * random.nextGaussian());
    }

    private void read(double noise) {
        sample.gyro(1e-3 * counts(1.1, noise), 1e-3 * counts(-0.2, noise), 1e-3 * counts(0, noise))
                .accel(MG * counts(12.2, noise), MG * counts(-7, noise), MG * counts(999.9, noise));
    }

    private boolean isStuckAfter(double step) {
        time += step;
        return estimator.update(sample.time(time)).has(Reason.STUCK);
    }

    /** Each reading is sent {@code times} times. Returns how many samples were stuck. */
    private int live(double hertz, double noise, double seconds, int times) {
        int stuck = 0;
        for (int i = 0; i < seconds * hertz; i++) {
            if (i % times == 0) {
                read(noise);
            }
            stuck += isStuckAfter(1 / hertz) ? 1 : 0;
        }
        return stuck;
    }

    private double secondsToCatchAFreeze(double hertz) {
        double start = time;
        while (!isStuckAfter(1 / hertz)) {
            assertThat(time - start).isLessThan(20);
        }
        return time - start;
    }

    @ParameterizedTest
    @CsvSource({"10, 0.15", "10, 0.2", "10, 0.3", "10, 0.5", "25, 0.2", "50, 0.15", "50, 0.3"})
    void aQuietBoardIsNotStuckUntilItReallyFreezes(double hertz, double noise) {
        live(hertz, noise, 5, 1);
        assertThat(live(hertz, noise, 300, 1)).isZero();
        assertThat(secondsToCatchAFreeze(hertz)).isLessThan(10.2);
    }

    @ParameterizedTest
    @CsvSource({"10, 2, 1", "50, 2, 1", "50, 20, 1", "100, 4, 3"})
    void aNoisyBoardThatFreezesIsCaughtAtOnce(double hertz, double noise, int times) {
        assertThat(live(hertz, noise, 20, times)).isZero();
        assertThat(secondsToCatchAFreeze(hertz)).isLessThan(0.25 + 2 / hertz);
    }

    @Test
    void soIsAQuietOneThatFreezesOnceItShakes() {
        live(50, 0.2, 20, 1);
        live(50, 10, 0.1, 1);
        assertThat(secondsToCatchAFreeze(50)).isLessThan(0.25);
    }
}

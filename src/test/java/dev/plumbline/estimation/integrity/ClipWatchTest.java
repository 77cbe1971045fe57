package dev.plumbline.estimation.integrity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClipWatchTest {
    private static final double STEP = 0.01;

    private int spells;
    private double restored;

    private void watch(DoubleUnaryOperator signal, double seconds) {
        Axis axis = new Axis(Scale.GYRO);
        ClipWatch watch = axis.clip;
        for (double t = 0; t < seconds; t += STEP) {
            axis.add(signal.applyAsDouble(t), STEP);
            axis.study(STEP);
            watch.watch(axis, STEP, false, false, false);
            spells += watch.restored != 0 ? 1 : 0;
            restored += Math.abs(watch.restored) * STEP;
        }
    }

    /** Swings of 4 Hz that grow to half as much again as the range, with and without a calibration's leak. */
    @ParameterizedTest
    @CsvSource({"2.2, 0", "5.1, 0", "7.3, 0.005", "30, 0.02"})
    void anyRangeIsNoticedAndMostOfThePeakRestored(double range, double leak) {
        Random random = new Random(1);
        double[] cutOff = {0};
        watch(
                t -> {
                    double value = 1.5 * range * (t < 1 ? 0.001 : 1) * Math.sin(8 * Math.PI * t + 0.3);
                    cutOff[0] += Math.max(0, Math.abs(value) - range) * STEP;
                    return Math.max(-range, Math.min(range, value)) + leak * random.nextGaussian();
                },
                6);
        assertThat(spells).isBetween(38, 40);
        assertThat(restored / cutOff[0]).isCloseTo(1, within(0.4));
    }

    @Test
    void roundedPeaksAndATurntableAreNotClipping() {
        Random random = new Random(1);
        DoubleUnaryOperator counts = value -> Math.rint(value * 940 + random.nextGaussian()) / 940;
        watch(t -> counts.applyAsDouble(6 * Math.sin(3 * t)), 300);
        watch(t -> counts.applyAsDouble(t < 1 ? 0 : 6), 300);
        assertThat(spells).isZero();
    }
}

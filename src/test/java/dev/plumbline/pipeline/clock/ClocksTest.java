package dev.plumbline.pipeline.clock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.estimation.Attitude;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Filter;
import dev.plumbline.estimation.tracking.Tracker;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.input.WrappingCounter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClocksTest {
    /** When USB, which delivers every 16 ms, and a host that is sometimes busy would hand over a sample. */
    private static double arrival(double sent, Random random) {
        long burst = (long) Math.ceil(sent / 0.016);
        double stall = burst % 400 > 385 ? (400 - burst % 400) * 0.016 : 0;
        return 1000 + burst * 0.016 + stall + new Random(burst).nextDouble() * 0.002 + random.nextDouble() * 1e-9;
    }

    private static List<Double> evened(DoubleStream sent) {
        List<Double> times = new ArrayList<>();
        EvenClock clock = new EvenClock(1, sample -> times.add(sample.time()));
        Random random = new Random(1);
        double[] last = {0};
        sent.forEach(t -> {
            last[0] = Math.max(last[0], arrival(t, random));
            SampleWithEvents next = new SampleWithEvents();
            next.sample.at(last[0]);
            clock.accept(next);
        });
        clock.finish();
        return times;
    }

    @ParameterizedTest
    @ValueSource(doubles = {9.3, 62.4, 103.7, 987})
    void burstsAndStallsGiveAnEvenClockToATenthOfAPerCent(double hertz) {
        int count = (int) (40 * hertz);
        List<Double> times = evened(IntStream.range(0, count).mapToDouble(i -> i / hertz));
        assertThat(times).hasSize(count);
        for (int i = (int) (30 * hertz); i < count; i++) {
            assertThat((times.get(i) - times.get(i - 1)) * hertz).isCloseTo(1, within(0.001));
        }
    }

    @Test
    void samplesOutOfOrderKeepTheirPlaceAcrossAWrap() {
        WrappingCounter counter = new WrappingCounter(1e6, 60, 0x1p32);
        for (double seconds : new double[] {-0.3, -0.1, 0.1, -0.2, 0.2, 0.9, 0.5, 1}) {
            double micros = 0x1p32 + Math.rint(seconds * 1e6);
            assertThat(counter.extend(micros % 0x1p32)).isEqualTo(micros);
        }
    }

    @Test
    void aRealPauseIsAGap() {
        List<Double> times = evened(IntStream.range(0, 1000).mapToDouble(i -> i / 100.0 + (i < 300 ? 0 : 1.5)));
        assertThat(times.get(300) - times.get(299)).isCloseTo(1.51, within(0.03));
        assertThat(times.get(999) - times.get(998)).isCloseTo(0.01, within(1e-4));
    }

    @Test
    void theScaleReachesTheIntegratorButNotTheReportedTime() {
        Tracker tracker = new Tracker(
                EstimatorSettings.defaults().withFilter(Filter.CLASSIC).withNoiseless(true));
        tracker.scaleTime(1.05);
        Attitude last = null;
        for (int i = 0; i <= 1000; i++) {
            last = tracker.update(new ImuSample()
                    .at(i / 100.0)
                    .gyro(0, 0, Math.toRadians(-10))
                    .accel(0, 0, 9.8));
        }
        assertThat(last.yawDegrees()).isCloseTo(105, within(1e-6));
        assertThat(last.time()).isEqualTo(10);
    }
}

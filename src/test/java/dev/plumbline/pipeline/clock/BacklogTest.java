package dev.plumbline.pipeline.clock;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BacklogTest {
    /** The times, of samples at 100 Hz for 20 s, that are taken as late when each arrives as given. */
    private static double[] late(DoubleUnaryOperator arrival, boolean crowded) {
        Backlog backlog = new Backlog(1);
        return IntStream.range(0, 2000)
                .mapToDouble(i -> i / 100.0)
                .filter(time -> {
                    backlog.update(time, 1000 + arrival.applyAsDouble(time), crowded);
                    return backlog.isLate();
                })
                .toArray();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e6, 10, 1.6, 1.3})
    void aBacklogIsLateForJustAsLongAsItIsOld(double drainSpeed) {
        DoubleUnaryOperator arrival = t -> t < 2 ? t : Math.max(t, 5 + (t - 2) / drainSpeed);
        double[] old = IntStream.range(0, 2000)
                .mapToDouble(i -> i / 100.0)
                .filter(t -> arrival.applyAsDouble(t) - t > 0.25 + 1e-9)
                .toArray();
        assertThat(late(arrival, false)).contains(old).hasSizeLessThanOrEqualTo(old.length + 1);
    }

    @Test
    void burstsAndAClockThatIsOffAreNotLate() {
        assertThat(late(t -> Math.ceil(t * 5) / 5, false)).isEmpty();
        assertThat(late(t -> t * 1.3, false)).isEmpty();
        assertThat(late(t -> t / 50, true)).isEmpty();
    }

    @Test
    void aSenderThatPausedIsBelievedAfterASecond() {
        assertThat(late(t -> t < 2 ? t : t + 7, false)).startsWith(2).hasSizeBetween(100, 102);
    }

    @Test
    void aHostThatCannotKeepUpStaysLate() {
        assertThat(late(t -> Math.min(t * 1.5, t + 3), true)).endsWith(19.99).hasSizeGreaterThan(1940);
    }
}

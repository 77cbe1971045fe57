package dev.plumbline.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.support.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HandoffTest {
    private static void feed(Handoff handoff, int from, int to) {
        Estimate estimate = new Estimate();
        for (int i = from; i < to; i++) {
            estimate.time = i;
            handoff.accept(estimate);
        }
        handoff.drain();
    }

    @Test
    void everyEstimateArrivesInOrderByEachDrain() {
        List<Integer> times = new ArrayList<>();
        try (Handoff handoff = new Handoff(estimate -> times.add((int) estimate.time))) {
            for (int end : new int[] {5, 10_000, 10_256, 10_257, 50_000}) {
                feed(handoff, times.size(), end);
                assertThat(times).isEqualTo(IntStream.range(0, end).boxed().toList());
            }
        }
    }

    @Test
    void theSinksFailureReachesTheCaller() {
        try (Handoff handoff = new Handoff(estimate -> {
            if (estimate.time == 20_000) {
                throw Failure.of("the disk is full");
            }
        })) {
            assertThatThrownBy(() -> feed(handoff, 0, 20_001)).hasMessage("the disk is full");
        }
    }
}

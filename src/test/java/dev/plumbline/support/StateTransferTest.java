package dev.plumbline.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.DayOfWeek;
import java.time.Month;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class StateTransferTest {
    private static final class Everything implements Stateful {
        double real;
        long large;
        int small;
        boolean flag;
        DayOfWeek day = DayOfWeek.MONDAY;
        String text = "";
        final double[] reals = new double[2];
        final byte[] buffer = new byte[4];
        int filled;

        @Override
        public void transfer(StateTransfer state) {
            real = state.value("real", real);
            large = state.value("large", large);
            small = state.value("small", small);
            flag = state.value("flag", flag);
            day = state.value("day", day);
            text = state.value("text", text);
            state.part("arrays", inner -> {
                inner.values("reals", reals);
                filled = inner.bytes("buffer", buffer, filled);
            });
        }
    }

    @Test
    void everyTypeComesBackExactly() {
        Everything saved = new Everything();
        saved.real = Math.PI;
        saved.large = Long.MIN_VALUE + 1;
        saved.small = -2;
        saved.flag = true;
        saved.day = DayOfWeek.FRIDAY;
        saved.text = "µT";
        saved.reals[1] = Double.MIN_VALUE;
        saved.buffer[0] = -7;
        saved.filled = 1;
        Everything restored = new Everything();
        assertThat(StateReader.restore(restored, StateWriter.save(saved))).isEqualTo(StateReader.Agreement.EXACT);
        assertThat(restored).usingRecursiveComparison().isEqualTo(saved);
    }

    @Test
    void stateCutAtAnyByteIsRefused() {
        byte[] whole = StateWriter.save(new Everything());
        for (int length = 0; length < whole.length; length++) {
            assertThat(StateReader.restore(new Everything(), Arrays.copyOf(whole, length)))
                    .isNotEqualTo(StateReader.Agreement.EXACT);
        }
    }

    private static Stateful labelled(String... labels) {
        return state -> List.of(labels).forEach(label -> state.value(label, 0.0));
    }

    @Test
    void eachLayoutFitsOnlyItself() {
        List<Stateful> layouts = List.of(
                labelled("a"),
                labelled("b"),
                labelled("a", "b"),
                labelled("b", "a"),
                state -> state.value("a", 0L),
                state -> state.value("a", DayOfWeek.MONDAY),
                state -> state.value("a", Month.MAY),
                state -> state.values("a", new double[2]),
                state -> state.values("a", new double[3]),
                state -> state.part("p", labelled("a", "b")),
                state -> {
                    state.part("p", labelled("a"));
                    state.value("b", 0.0);
                });
        for (int saved = 0; saved < layouts.size(); saved++) {
            for (int asked = 0; asked < layouts.size(); asked++) {
                assertThat(StateReader.restore(layouts.get(asked), StateWriter.save(layouts.get(saved)))
                                == StateReader.Agreement.EXACT)
                        .as("layout %d into %d", saved, asked)
                        .isEqualTo(saved == asked);
            }
        }
    }

    @Test
    void moreThanThereIsRoomForIsRefused() {
        assertThat(StateReader.restore(s -> s.count("n", 0, 4), StateWriter.save(s -> s.count("n", 5, 8))))
                .isEqualTo(StateReader.Agreement.NONE);
        assertThat(StateReader.restore(
                        s -> s.bytes("b", new byte[4], 0), StateWriter.save(s -> s.bytes("b", new byte[8], 5))))
                .isEqualTo(StateReader.Agreement.NONE);
    }

    @Test
    void anotherReleasesLayoutGivesTheValuesThatBothHave() {
        byte[] saved = StateWriter.save(state -> {
            state.value("gone", 1.0);
            state.value("small", 7);
            state.value("real", 2.5);
        });
        Everything restored = new Everything();
        restored.large = 9;
        assertThat(StateReader.restore(restored, saved)).isEqualTo(StateReader.Agreement.PARTIAL);
        assertThat(List.of(restored.real, restored.small, restored.large)).isEqualTo(List.of(2.5, 7, 9L));
    }
}

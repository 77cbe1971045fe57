package dev.plumbline.estimation.smoothing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.estimation.filter.Kalman;
import dev.plumbline.geometry.mutable.Quat;
import java.util.List;
import java.util.Random;
import org.hipparchus.linear.LUDecomposition;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.junit.jupiter.api.Test;

class RetraceTest {
    private static final int SIZE = 5;
    private static final int STEPS = 12;

    /** The dense smoother solves for every state of every step at once, by weighted least squares. */
    @Test
    void itEqualsADenseSmoother() {
        Random random = new Random(1);
        Lineage lineage = new Lineage(new Lineage.Tree());
        Kalman kalman = new Kalman(new Kalman.Workspace(SIZE), lineage);
        RealMatrix information = MatrixUtils.createRealMatrix(SIZE * STEPS, SIZE * STEPS);
        RealMatrix pull = MatrixUtils.createRealMatrix(SIZE * STEPS, 1);
        for (int step = 0; step < STEPS; step++) {
            int at = SIZE * step;
            int to = random.nextInt(SIZE);
            int from = (to + 1 + random.nextInt(SIZE - 1)) % SIZE;
            double factor = random.nextGaussian();
            kalman.couple(to, from, factor);
            kalman.x[to] += factor * kalman.x[from];
            kalman.addNoise(0, SIZE, 0.4);
            for (int i = 0; i < SIZE; i++) {
                RealMatrix row = MatrixUtils.createRealMatrix(1, SIZE * STEPS);
                row.setEntry(0, at + i, 1);
                if (step > 0) {
                    row.setEntry(0, at - SIZE + i, -1);
                    row.addToEntry(0, at - SIZE + from, i == to ? -factor : 0);
                }
                information = information.add(row.transposeMultiply(row).scalarMultiply(1 / 0.4));
            }
            for (int k = 0; k < 2; k++) {
                int first = random.nextInt(SIZE);
                int second = (first + 1) % SIZE;
                double reading = 3 * random.nextGaussian();
                double predicted = 1.5 * kalman.x[first] - 0.5 * kalman.x[second];
                kalman.update(kalman.row().plus(first, 1.5).plus(second, -0.5), reading - predicted, 0.3, null);
                RealMatrix row = MatrixUtils.createRealMatrix(1, SIZE * STEPS);
                row.setEntry(0, at + first, 1.5);
                row.setEntry(0, at + second, -0.5);
                information = information.add(row.transposeMultiply(row).scalarMultiply(1 / 0.3));
                pull = pull.add(row.transpose().scalarMultiply(reading / 0.3));
            }
            kalman.commit();
            kalman.mark(new Quat());
        }
        RealMatrix covariance = new LUDecomposition(information).getSolver().getInverse();
        RealMatrix states = covariance.multiply(pull);

        List<Lineage.Mark> marks = Retrace.runBack(lineage.last, 0);
        assertThat(marks).hasSize(STEPS);
        for (int step = 0; step < STEPS; step++) {
            Lineage.Mark mark = marks.get(step);
            for (int i = 0; i < Lineage.KEPT; i++) {
                assertThat(mark.filtered.get(i) + mark.correction.get(i))
                        .isCloseTo(states.getEntry(SIZE * step + i, 0), within(1e-9));
                for (int j = 0; j < Lineage.KEPT; j++) {
                    assertThat(mark.covariance[i][j])
                            .isCloseTo(covariance.getEntry(SIZE * step + i, SIZE * step + j), within(1e-9));
                }
            }
        }
    }
}

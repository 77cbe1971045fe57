package dev.plumbline.estimation.adaptive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KalmanTest {
    @Test
    void sparseStepsEqualTheTextbooksDenseOnes() {
        Random random = new Random(1);
        Kalman kalman = new Kalman(6, 3, Journal.NONE);
        kalman.loosen(0, 6, 2);
        RealMatrix p = MatrixUtils.createRealIdentityMatrix(6).scalarMultiply(2);
        RealMatrix x = MatrixUtils.createRealMatrix(6, 1);
        for (int round = 0; round < 20; round++) {
            for (int k = 0; k < 5; k++) {
                RealMatrix step = MatrixUtils.createRealIdentityMatrix(6);
                int to = random.nextInt(3);
                int from = random.nextInt(6);
                double factor = random.nextGaussian() / 3;
                step.addToEntry(to, from, factor);
                p = step.multiply(p).multiplyTransposed(step);
                kalman.couple(to, from, factor);
            }
            kalman.propagate();

            RealMatrix h = MatrixUtils.createRealMatrix(1, 6);
            int state = random.nextInt(5);
            h.setEntry(0, state, 1.5);
            h.setEntry(0, 5, -0.5);
            double innovation = random.nextGaussian();
            RealMatrix gain = p.multiplyTransposed(h)
                    .scalarMultiply(1 / (h.multiply(p).multiplyTransposed(h).getEntry(0, 0) + 0.3));
            x = x.add(gain.scalarMultiply(innovation));
            p = p.subtract(gain.multiply(h).multiply(p));
            kalman.row().plus(state, 1.5).plus(5, -0.5).update(innovation, 0.3);

            assertThat(kalman.x).containsExactly(x.getColumn(0), within(1e-9));
            for (int i = 0; i < 6; i++) {
                assertThat(kalman.variance(i)).isCloseTo(p.getEntry(i, i), within(1e-9));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.3, -2, Math.PI})
    void rotationTurnsAPairOfStates(double angle) {
        Kalman kalman = new Kalman(2, 2, Journal.NONE);
        kalman.x[0] = 1;
        kalman.loosen(0, 1, 1);
        kalman.rotate(0, angle);
        assertThat(kalman.x).containsExactly(new double[] {Math.cos(angle), Math.sin(angle)}, within(1e-12));
        assertThat(kalman.variance(1)).isCloseTo(Math.sin(angle) * Math.sin(angle), within(1e-12));
    }
}

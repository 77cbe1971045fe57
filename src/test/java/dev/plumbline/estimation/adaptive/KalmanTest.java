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
    /** Several measurements pile up between transitions, with learning on, off and partly held, as in the filter. */
    @Test
    void itsShortCutsEqualTheTextbooksDenseSteps() {
        Random random = new Random(1);
        Kalman kalman = new Kalman(6, 3, Journal.NONE);
        kalman.loosen(0, 6, 2);
        RealMatrix identity = MatrixUtils.createRealIdentityMatrix(6);
        RealMatrix p = identity.scalarMultiply(2);
        RealMatrix x = MatrixUtils.createRealMatrix(6, 1);
        int learned = 6;
        for (int round = 0; round < 2000; round++) {
            RealMatrix f = identity.copy();
            int to = random.nextInt(3);
            int from = (to + 1 + random.nextInt(5)) % 6;
            switch (random.nextInt(16)) {
                case 0 -> {
                    for (int k = 0; k < 18; k++) {
                        f.addToEntry(k / 6, k % 6, random.nextGaussian() / 5);
                    }
                    kalman.propagate(errors -> System.arraycopy(f.operate(errors), 0, errors, 0, 6));
                    p = f.multiply(p).multiplyTransposed(f);
                }
                case 1, 2 -> {
                    f.setEntry(to, from, random.nextGaussian() / 3);
                    kalman.couple(to, from, f.getEntry(to, from));
                    p = f.multiply(p).multiplyTransposed(f);
                }
                case 3 -> {
                    f.setEntry(from, from, 0);
                    p = f.multiply(p).multiplyTransposed(f);
                    p.setEntry(from, from, 3);
                    kalman.forget(from, 1, 3);
                }
                case 4 -> {
                    learned = 3 + random.nextInt(4);
                    kalman.learn(true);
                    kalman.holdFrom(learned);
                }
                default -> {
                    RealMatrix h = MatrixUtils.createRealMatrix(1, 6);
                    h.setEntry(0, to, 1.5);
                    h.setEntry(0, from, -0.5);
                    double doubt = h.multiply(p).multiplyTransposed(h).getEntry(0, 0);
                    assertThat(kalman.row().plus(to, 1.5).plus(from, -0.5).rowVariance())
                            .isCloseTo(doubt, within(1e-9));
                    RealMatrix gain = p.multiplyTransposed(h).scalarMultiply(1 / (doubt + 0.3));
                    for (int held = learned; held < 6; held++) {
                        gain.setEntry(held, 0, 0);
                    }
                    double innovation = random.nextGaussian();
                    x = x.add(gain.scalarMultiply(innovation));
                    // Joseph's form holds for any gain.
                    RealMatrix kept = identity.subtract(gain.multiply(h));
                    p = kept.multiply(p)
                            .multiplyTransposed(kept)
                            .add(gain.multiplyTransposed(gain).scalarMultiply(0.3));
                    kalman.update(innovation, 0.3);
                }
            }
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

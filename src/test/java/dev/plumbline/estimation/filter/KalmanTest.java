package dev.plumbline.estimation.filter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.geometry.mutable.Quat;
import java.util.Random;
import org.hipparchus.linear.LUDecomposition;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KalmanTest {
    private record Dense(RealMatrix f) implements Transition {
        @Override
        public void apply(double[] errors) {
            System.arraycopy(f.operate(errors), 0, errors, 0, errors.length);
        }

        @Override
        public Transition copy() {
            return this;
        }
    }

    /** Several measurements pile up between commits, as in the filter. */
    @Test
    void itsShortCutsEqualTheTextbooksDenseSteps() {
        Random random = new Random(1);
        Kalman kalman = new Kalman(new Kalman.Workspace(6), Journal.NONE);
        kalman.addNoise(0, 6, 2);
        RealMatrix identity = MatrixUtils.createRealIdentityMatrix(6);
        RealMatrix p = identity.scalarMultiply(2);
        RealMatrix x = MatrixUtils.createRealMatrix(6, 1);
        for (int round = 0; round < 1000; round++) {
            RealMatrix f = identity.copy();
            int to = random.nextInt(3);
            int from = (to + 1 + random.nextInt(5)) % 6;
            switch (random.nextInt(5)) {
                case 0 -> {
                    for (int k = 0; k < 18; k++) {
                        f.addToEntry(k / 6, k % 6, random.nextGaussian() / 5);
                    }
                    kalman.propagate(new Dense(f), 3);
                    p = f.multiply(p).multiplyTransposed(f);
                }
                case 1 -> {
                    f.setEntry(to, from, random.nextGaussian() / 3);
                    kalman.couple(to, from, f.getEntry(to, from));
                    p = f.multiply(p).multiplyTransposed(f);
                }
                case 2 -> {
                    f.setEntry(from, from, 0);
                    p = f.multiply(p).multiplyTransposed(f);
                    p.setEntry(from, from, 3);
                    x.setEntry(from, 0, 1);
                    kalman.reset(from, 1, 1, 3);
                }
                default -> {
                    int count = 1 + random.nextInt(6);
                    RealMatrix h = MatrixUtils.createRealMatrix(count, 6);
                    RealMatrix y = MatrixUtils.createRealMatrix(count, 1);
                    Innovations fit = new Innovations();
                    for (int k = 0; k < count; k++) {
                        h.setEntry(k, (to + k) % 6, 1.5);
                        h.setEntry(k, (from + k) % 6, -0.5);
                        y.setEntry(k, 0, random.nextGaussian());
                        Jacobian row = kalman.row().plus((to + k) % 6, 1.5).plus((from + k) % 6, -0.5);
                        kalman.update(row, y.getEntry(k, 0), 0.3, fit);
                    }
                    kalman.commit();
                    RealMatrix noise =
                            MatrixUtils.createRealIdentityMatrix(count).scalarMultiply(0.3);
                    LUDecomposition s = new LUDecomposition(
                            h.multiply(p).multiplyTransposed(h).add(noise));
                    RealMatrix inverse = s.getSolver().getInverse();
                    double ratio = y.transposeMultiply(inverse).multiply(y).getEntry(0, 0);
                    assertThat(fit.logLikelihood())
                            .isCloseTo(-(ratio + Math.log(s.getDeterminant())) / 2, within(1e-9));
                    RealMatrix gain = p.multiplyTransposed(h).multiply(inverse);
                    x = x.add(gain.multiply(y));
                    RealMatrix kept = identity.subtract(gain.multiply(h));
                    p = kept.multiply(p)
                            .multiplyTransposed(kept)
                            .add(gain.multiply(noise).multiplyTransposed(gain));
                }
            }
            assertThat(kalman.x).containsExactly(x.getColumn(0), within(1e-9));
            for (int i = 0; i < 6; i++) {
                assertThat(kalman.variance(i, 1)).isCloseTo(p.getEntry(i, i), within(1e-9));
            }
        }
    }

    @Test
    void aSeventeenthPendingUpdateIsRefused() {
        Kalman kalman = new Kalman(new Kalman.Workspace(2), Journal.NONE);
        for (int i = 0; i < 16; i++) {
            kalman.observe(0, 1, 1, null);
        }
        assertThatIllegalStateException()
                .isThrownBy(() -> kalman.observe(0, 1, 1, null))
                .withMessageContaining("16");
    }

    @Test
    void aResetWipesOutWhatIsNotANumber() {
        Kalman kalman = new Kalman(new Kalman.Workspace(2), Journal.NONE);
        kalman.addNoise(kalman.row().plus(0, 1).plus(1, 1), Double.NaN);
        assertThat(kalman.isFinite()).isFalse();
        kalman.reset(0, 2, 0, 1);
        assertThat(kalman.variance(kalman.row().plus(0, 1).plus(1, 1))).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.3, -2, Math.PI})
    void rotationTurnsAPairOfStates(double angle) {
        Kalman kalman = new Kalman(new Kalman.Workspace(2), Journal.NONE);
        kalman.x[0] = 1;
        kalman.addNoise(0, 1, 1);
        kalman.rotate(0, new Quat().setRotationVector(0, 0, angle));
        assertThat(kalman.x).containsExactly(new double[] {Math.cos(angle), Math.sin(angle)}, within(1e-12));
        assertThat(kalman.variance(1, 1)).isCloseTo(Math.sin(angle) * Math.sin(angle), within(1e-12));
    }
}

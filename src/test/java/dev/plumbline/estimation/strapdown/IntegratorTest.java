package dev.plumbline.estimation.strapdown;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.testing.Poses;
import java.util.Random;
import org.hipparchus.ode.ODEState;
import org.hipparchus.ode.OrdinaryDifferentialEquation;
import org.hipparchus.ode.nonstiff.DormandPrince853Integrator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Coning at 2 Hz, for ten seconds. The body rate is (A cos Ωt, A sin Ωt, 0). */
class IntegratorTest {
    private static final double AMPLITUDE = 2;
    private static final double OMEGA = 4 * Math.PI;
    private static final double SECONDS = 10.1;

    private static Quaternion solvedByHipparchus() {
        OrdinaryDifferentialEquation equation = new OrdinaryDifferentialEquation() {
            @Override
            public int getDimension() {
                return 4;
            }

            @Override
            public double[] computeDerivatives(double t, double[] q) {
                double x = AMPLITUDE * Math.cos(OMEGA * t) / 2;
                double y = AMPLITUDE * Math.sin(OMEGA * t) / 2;
                return new double[] {-q[1] * x - q[2] * y, q[0] * x - q[3] * y, q[0] * y + q[3] * x, q[1] * y - q[2] * x
                };
            }
        };
        double[] q = new DormandPrince853Integrator(1e-8, 0.1, 1e-13, 1e-13)
                .integrate(equation, new ODEState(0, new double[] {1, 0, 0, 0}), SECONDS)
                .getPrimaryState();
        return new Quaternion(q[0], q[1], q[2], q[3]);
    }

    private static double errorDegrees(double jitter, boolean coning) {
        Random random = new Random(1);
        Integrator integrator = new Integrator();
        Quat attitude = new Quat();
        for (double t = 0; t < SECONDS; ) {
            double next = Math.min(SECONDS, t + 0.005 * (1 + jitter * (2 * random.nextDouble() - 1)));
            Vec3 mean = new Vec3()
                    .set(Math.sin(OMEGA * next) - Math.sin(OMEGA * t), Math.cos(OMEGA * t) - Math.cos(OMEGA * next), 0)
                    .scale(AMPLITUDE / OMEGA / (next - t));
            if (!coning) {
                integrator.restart();
            }
            integrator.advance(attitude, mean, next - t);
            t = next;
        }
        assertThat(attitude.dot(attitude)).isCloseTo(1, within(1e-12));
        return Poses.totalError(attitude.toQuaternion(), solvedByHipparchus());
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.6})
    void followsConingWithEvenOrUnevenSteps(double jitter) {
        assertThat(errorDegrees(jitter, true)).isLessThan(0.001);
        assertThat(errorDegrees(jitter, false)).isGreaterThan(0.05);
    }
}

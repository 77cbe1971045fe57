package dev.plumbline.estimation.filter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.aiding.PastVelocity;
import dev.plumbline.estimation.bank.Regime;
import dev.plumbline.estimation.strapdown.Epoch;
import dev.plumbline.estimation.strapdown.Reading;
import dev.plumbline.estimation.strapdown.Strapdown;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.SensorModel;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The linear model of the errors, against finite differences of the filter's own dead reckoning. */
class JacobiansTest {
    private static final double STEP = 1e-6;

    private final List<Transition> transitions = new ArrayList<>();
    private final Epoch epoch = manoeuvre();

    private static Quat start() {
        return new Quat().setRotationVector(0.3, -0.1, 1);
    }

    private static Vec3 travel() {
        return new Vec3().set(20, 1, -2);
    }

    /** A second of a climbing turn that tightens, on a chip that warms. */
    private static Epoch manoeuvre() {
        Strapdown strapdown = new Strapdown();
        Reading reading = new Reading(EstimatorSettings.defaults());
        Quat attitude = start();
        for (int i = 1; !strapdown.closeEpoch(1, i / 100.0); i++) {
            double t = i / 100.0;
            Vec3 rate = new Vec3().set(0.05, 0.04, 0.1 + 0.02 * t);
            attitude.multiply(new Quat().setRotationVector(rate.x / 100, rate.y / 100, rate.z / 100));
            Vec3 force = new Vec3()
                    .set(0, 0, -ImuSample.GRAVITY)
                    .rotateBack(attitude)
                    .add(new Vec3().setCross(rate, travel()));
            reading.set(
                    new ImuSample()
                            .at(t)
                            .gyro(rate.x, -rate.y, -rate.z)
                            .accel(force.x, -force.y, -force.z)
                            .temperature(20 + t),
                    0.01);
            if (strapdown.add(reading)) {
                strapdown.finishStep();
            }
        }
        return strapdown.epoch;
    }

    /** The filter, with that error in one state. A turn takes velocity and excursion along, as {@link States} has it. */
    private NavigationFilter filter(int state, double error) {
        NavigationFilter filter =
                new NavigationFilter(SensorModel.UNKNOWN, NavigationFilter.workspace(), new Journal() {
                    @Override
                    public void onTransition(Transition transition) {
                        transitions.add(transition.copy());
                    }
                });
        Quat turn =
                new Quat().setRotationVector(state == 0 ? error : 0, state == 1 ? error : 0, state == 2 ? error : 0);
        filter.resetMotion(start().premultiply(turn), travel());
        filter.kalman.x[state] += state < States.VELOCITY ? 0 : error;
        transitions.clear();
        return filter;
    }

    private static double[] errors(NavigationFilter truth, NavigationFilter estimate) {
        double[] errors = new double[States.COUNT];
        Quat turn = new Quat().set(estimate.attitude).invert().premultiply(truth.attitude);
        Kalman turned = estimate.kalman;
        for (int i = 0; i < errors.length; i++) {
            boolean turns = i >= States.VELOCITY && i < States.GYRO_BIAS;
            errors[i] = i < States.VELOCITY
                    ? turn.rotationVector(new Vec3()).get(i)
                    : truth.kalman.x[i]
                            - (turns
                                    ? turned.read(i / 3 * 3, new Vec3())
                                            .rotate(turn)
                                            .get(i % 3)
                                    : turned.x[i]);
        }
        return errors;
    }

    /** The model takes means over the epoch, so it is good to a few per cent of each column's largest element. */
    @Test
    void errorsGrowAsTheTransitionSays() {
        NavigationFilter estimate = filter(0, 0);
        estimate.predict(epoch, Regime.CRUISE);
        Transition transition = transitions.get(0);
        for (int state = 0; state < States.COUNT; state++) {
            NavigationFilter truth = filter(state, STEP);
            truth.predict(epoch, Regime.CRUISE);
            double[] measured = errors(truth, estimate);
            double[] predicted = new double[States.COUNT];
            predicted[state] = 1;
            transition.apply(predicted);
            for (int block = 0; block < States.MOVING; block += 3) {
                double size =
                        Math.abs(predicted[block]) + Math.abs(predicted[block + 1]) + Math.abs(predicted[block + 2]);
                boolean slope = state >= States.GYRO_SLOPE && state < States.WIND && block < States.GYRO_BIAS;
                for (int i = block; i < block + 3 && !slope; i++) {
                    assertThat(measured[i] / STEP)
                            .as("state %d by state %d", i, state)
                            .isCloseTo(predicted[i], within(0.07 * size + 0.002));
                }
            }
        }
    }

    @Test
    void aLateVelocityDependsOnTheErrorsAsItsRowSays() {
        Vec3 along = new Vec3().set(0.6, -0.8, 0);
        NavigationFilter estimate = filter(0, 0);
        PastVelocity past = new PastVelocity().at(estimate, epoch, 0.6);
        double[] predicted = new double[States.COUNT];
        Jacobian row = past.gainedRow(estimate, along).plus(States.VELOCITY, along);
        for (int term = 0; term < row.terms(); term++) {
            predicted[row.state(term)] += row.weight(term);
        }
        for (int state = 0; state < States.EXCURSION; state++) {
            NavigationFilter truth = filter(state, STEP);
            Quat back = new Quat().set(truth.attitude).invert().premultiply(estimate.attitude);
            double change = new PastVelocity()
                            .at(truth, epoch, 0.6)
                            .velocity
                            .rotate(back)
                            .dot(along)
                    - past.velocity.dot(along);
            assertThat(change / STEP).as("state %d", state).isCloseTo(predicted[state], within(1e-3));
        }
    }
}

package dev.plumbline.estimation.adaptive;

import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import java.util.Arrays;

/**
 * A state and its covariance, with scalar updates that allocate nothing.
 *
 * <p>The first states are the moving ones; the rest are parameters, which only noise and measurements change. A
 * measurement, or a direction of noise, is spelled out as {@code row().plus(state, weight)...}.
 */
final class Kalman {

    /** The owner propagates these itself; updates correct them in place. */
    final double[] x;

    private final Covariance p;
    private final int size;
    private final int moving;
    private final Journal journal;
    private final Mix mix = new Mix();
    private final Quat turn = new Quat();

    private final int[] states;
    private final double[] weights;
    private int terms;

    private final double[] spread;
    private final double[] gain;

    Kalman(int size, int moving, Journal journal) {
        this.size = size;
        this.moving = moving;
        this.journal = journal;
        x = new double[size];
        p = new Covariance(size);
        states = new int[size];
        weights = new double[size];
        spread = new double[size];
        gain = new double[size];
    }

    /** While off, parameters keep their values, but their uncertainty still counts (Schmidt's consider filter). */
    void learn(boolean on) {
        p.learnBefore(on ? size : moving);
    }

    /** Turns learning off for the parameters from that one on. */
    void holdFrom(int state) {
        p.learnBefore(Math.min(p.learned(), state));
    }

    Vec3 read(int first, Vec3 out) {
        return out.set(x[first], x[first + 1], x[first + 2]);
    }

    void write(int first, Vec3 value) {
        x[first] = value.x;
        x[first + 1] = value.y;
        x[first + 2] = value.z;
    }

    double variance(int state) {
        return p.get(state, state);
    }

    /** Adds that variance to each of {@code count} states. */
    void loosen(int first, int count, double variance) {
        for (int i = first; i < first + count; i++) {
            p.add(i, i, variance);
        }
    }

    /** Gives each of {@code count} states that variance, and no tie to any other. */
    void forget(int first, int count, double variance) {
        for (int i = first; i < first + count; i++) {
            // It is a transition that wipes the error out.
            propagate(mix.set(i, i, 0, 0, 0, 0));
            p.add(i, i, variance);
        }
    }

    /** P ← F P Fᵀ. */
    void propagate(Transition transition) {
        p.transform(transition, moving);
        journal.onTransition(transition, size);
    }

    private void propagate(Mix transition) {
        p.transform(transition);
        journal.onTransition(transition, size);
    }

    /** The error of a moving state gains a multiple of another state's. */
    void couple(int target, int source, double factor) {
        propagate(mix.set(target, source, 1, factor, 0, 1));
    }

    /** Turns a pair of moving states, and their errors, by an angle. */
    void rotate(int first, double radians) {
        // A quaternion holds the cosine and sine of half its angle.
        turn.setRotationVector(0, 0, 2 * radians);
        propagate(mix.set(first, first + 1, turn.w, -turn.z, turn.z, turn.w));
        mix.apply(x);
    }

    Kalman row() {
        terms = 0;
        return this;
    }

    Kalman plus(int state, double weight) {
        states[terms] = state;
        weights[terms++] = weight;
        return this;
    }

    Kalman plus(int first, double wx, double wy, double wz) {
        return plus(first, wx).plus(first + 1, wy).plus(first + 2, wz);
    }

    /** The variance of the row's weighted sum. */
    double rowVariance() {
        double sum = 0;
        for (int a = 0; a < terms; a++) {
            sum += weights[a] * weights[a] * p.get(states[a], states[a]);
            for (int b = 0; b < a; b++) {
                sum += 2 * weights[a] * weights[b] * p.get(states[a], states[b]);
            }
        }
        return sum;
    }

    /** Adds noise that moves all of the row's states together, each by its weight. */
    void loosenAlongRow(double variance) {
        for (int a = 0; a < terms; a++) {
            for (int b = 0; b < terms; b++) {
                p.add(states[a], states[b], weights[a] * weights[b] * variance);
            }
        }
    }

    /** Fuses a measurement of the row. The innovation is what was measured less what the state predicts. */
    void update(double innovation, double noiseVariance) {
        p.times(states, weights, terms, spread);
        double variance = noiseVariance;
        for (int k = 0; k < terms; k++) {
            variance += weights[k] * spread[states[k]];
        }
        double inverse = 1 / variance;
        int learned = p.learned();
        for (int i = 0; i < learned; i++) {
            gain[i] = spread[i] * inverse;
            x[i] += gain[i] * innovation;
        }
        Arrays.fill(gain, learned, size, 0);
        p.subtractSquare(spread, inverse);
        journal.onUpdate(states, weights, terms, gain, innovation, variance);
    }

    /** Measures one state directly. */
    void observe(int state, double value, double noiseVariance) {
        row().plus(state, 1).update(value - x[state], noiseVariance);
    }

    void endEpoch() {
        if (p.learned() < size) {
            // The gains were not the best ones, which a smoother relies on.
            journal.onRestart();
        }
        journal.onEpoch(x, p.settle());
    }

    void restart() {
        journal.onRestart();
    }
}
